"""A deal across outages, with a user's policy, and an offer to anyone."""

import pytest

from tests.cli.user import eventually
from tests.support.asking import ask, standing, visitor
from tests.support.game import Game
from tests.support.trading import ending, offer, offer_in_chat, reply, shown

POLICY = """
from minehive_proto.policies import Answer, Terms

def negotiate(offer):
    if "apple" in offer.give.items:
        return Answer("accept")
    if "emerald" in offer.want.items and offer.round == 1:
        return Answer("counter", want=Terms({"emerald": 2}))
    raise ValueError("a fault in the policy")
"""


@pytest.mark.long
def test_a_deal_outlives_the_broker_and_the_runtime(own_stack, tmp_path):
    (tmp_path / "policy.py").write_text(POLICY)
    settings = {"MINEHIVE_POLICIES": str(tmp_path / "policy.py")}
    own_stack.start_all(**settings)
    game = Game(own_stack)
    buyer, idle, proven = game.spawn("Buyer", "Idle", "Proven", profile={"coop_level": 4})
    game.give(buyer, emerald=2, apple=1)
    game.give(idle, diamond=3)
    game.give(proven, diamond=3, stick=1)
    assert ask(game, idle, proven, "give", "1 stick")["status"] == "done"
    eventually(lambda: standing(game, proven)[0] > 0.5)

    deal = offer(game, buyer, "anyone", "1 emerald", "3 diamond")
    assert deal["target"] == proven
    eventually(lambda: any(each["status"] == "due" for each in shown(game, deal)["obligations"]))
    own_stack.kill("coop")
    own_stack.start("coop", **settings)
    ended = ending(game, deal)
    assert (ended["status"], ended["rounds"][-1]["want"]) == ("kept", "2 emerald"), ended
    assert (game.count(buyer, "diamond"), game.count(proven, "emerald")) == (3, 2)
    eventually(lambda: (standing(game, buyer)[1], standing(game, proven)[1]) == (1, 2))

    with visitor(game, "Guest", buyer) as guest:
        assert offer_in_chat(guest, buyer, "a1", give="nothing", want="1 apple")[0] == "REJECT"
        assert offer_in_chat(guest, buyer, "a2", give="1 bread", want="1 apple")[0] == "ACCEPT"
        reply(guest, buyer, "a2", "DUE")
        (second, *_) = game.api.get("/v1/deals").json()
        own_stack.kill("runtime")
        own_stack.start("runtime")
        assert (ended := ending(game, second))["status"] == "interrupted", ended
        events = game.events(
            until=lambda event: event["type"] == "deal.ended" and event["data"]["deal"] == second["id"]
        )
    assert [event["data"]["status"] for event in events if event["type"] == "deal.ended"] == [
        "kept",
        "refused",
        "interrupted",
    ]
    assert standing(game, guest.name) == (0.5, 0)
