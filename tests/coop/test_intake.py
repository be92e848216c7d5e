from types import SimpleNamespace

import pytest

from minehive_coop.hive.intake.drafting import draft_goal
from minehive_coop.hive.intake.terms import with_recipient_known
from minehive_game.words.destinations import parse_errand
from minehive_proto.agents.messages import Empty, Member, Observation, Roster
from minehive_proto.basics import Place
from minehive_proto.faults import Fault
from minehive_proto.hive.goals import AskedGoal, NewGoal
from minehive_proto.profiles.profile import Profile


async def test_a_bot_that_leaves_does_not_fail_the_reading_of_another_bots_goal():
    async def observe(_subject, survey):
        if isinstance(survey, Empty) or survey.agent.name == "Gone":
            raise Fault("not_found", "Gone is not hosted here.")
        here = Place(x=0, y=64, z=0)
        return Observation.model_construct(position=here, players={"sam": here})

    members = [Member(name=name, epoch=1, profile=Profile(), runtime="one", state="online") for name in ("Gone", "Ada")]
    asked = AskedGoal(goal=NewGoal(text="2 stick for sam", agents=["Ada"]))
    draft = await draft_goal(asked, Roster(members, "1.21.4"), set(), SimpleNamespace(call=observe))
    assert (draft.wanted, draft.terms.player) == ({"stick": 2}, "sam")


def recipient_of(text):
    return with_recipient_known(parse_errand(text), text, "Owner", ["Owner", "Sam"]).recipient


@pytest.mark.parametrize(
    ("text", "recipient"),
    [
        ("bring back 4 sticks", "Owner"),
        ("give sam 4 sticks", "Sam"),
        ("GIVE SAM 4 STICKS", "Sam"),
        ("Give Faraway 4 Sticks", "Faraway"),
        ("give @faraway 4 sticks", "faraway"),
        ("4 sticks for Everyone", None),
    ],
)
def test_the_recipient_is_a_real_player(text, recipient):
    assert recipient_of(text) == recipient


@pytest.mark.parametrize(
    "text",
    [
        "give him 4 sticks",
        "Give Her sticks",
        "bring another 4 sticks",
        "BRING ANOTHER 4 STICKS",
        "hand out 4 sticks",
        "bring 4 sticks to spawn",
    ],
)
def test_a_word_that_nobody_is_called_draws_a_question(text):
    with pytest.raises(Fault, match="Who should get it"):
        recipient_of(text)
