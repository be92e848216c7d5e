"""Requests outlive the broker, and an outage counts against nobody."""

from tests.cli.user import eventually
from tests.support.asking import answered, ask, job_ending, post, request_heard, shown, standing, visitor


def test_requests_end_once_across_a_broker_restart(game):
    al, bob, cy = game.spawn("Ali", "Bob", "Cyd")
    game.give(bob, bread=12)
    following = ask(game, al, cy, "follow", "600 seconds")
    with visitor(game, "Guest", al) as guest:
        question = post(game, al, guest.name, "status")
        request_heard(guest, al, question)
        gift = post(game, al, bob, "give", "5 bread")
        eventually(lambda: game.agent(bob)["action"] or game.count(bob, "bread") < 12)
        game.stack.kill("coop")
        eventually(lambda: game.count(al, "bread") == 5)
        game.stack.start("coop", **game.stack.settings)
        game.stack.wait_until_ready()
        guest.say(f'@{al} RES:{question["id"]} {{"success":true,"result":"fine"}}')
        # On a slow machine, the 30 s may be over by now.
        assert answered(game, question)["status"] in ("done", "timed_out")
    assert job_ending(game, gift)["delivered"] == {"bread": 5}
    assert game.count(bob, "bread") == 7
    assert shown(game, following)["job"]["status"] == "running"

    game.api.delete(f"/v1/agents/{cy}")
    assert job_ending(game, following)["status"] == "interrupted"
    last = ask(game, al, bob, "status")
    events = game.events(lambda event: event["type"] == "request.ended" and event["data"]["request"] == last["id"])
    ended = [event["data"]["request"] for event in events if event["type"] == "request.ended"]
    assert [ended.count(request["id"]) for request in (following, question, gift)] == [1, 1, 1]
    eventually(lambda: standing(game, bob)[1] == 1)
    assert standing(game, cy)[1] == 0
