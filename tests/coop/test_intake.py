from types import SimpleNamespace

from minehive_coop.intake import draft_goal
from minehive_proto.agents import Member, Observation, Roster
from minehive_proto.basics import Position
from minehive_proto.faults import Fault
from minehive_proto.goals import AskedGoal, NewGoal
from minehive_proto.profiles import Profile


async def test_a_bot_that_leaves_does_not_fail_the_reading_of_another_bots_goal():
    async def observe(_subject, survey):
        if survey.agent.name == "Gone":
            raise Fault("not_found", "Gone is not hosted here.")
        here = Position(x=0, y=64, z=0)
        return Observation.model_construct(position=here, players={"sam": here})

    members = [Member(name=name, epoch=1, profile=Profile(), runtime="one", state="online") for name in ("Gone", "Ada")]
    asked = AskedGoal(goal=NewGoal(text="2 stick for sam", agents=["Ada"]))
    draft = await draft_goal(asked, Roster(members, "1.21.4"), set(), SimpleNamespace(call=observe))
    assert (draft.wanted, draft.terms.player) == ({"stick": 2}, "sam")
