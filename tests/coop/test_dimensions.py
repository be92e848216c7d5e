"""Goals with bots in several dimensions. The runtime is made up, since the practice world has only the overworld."""

from datetime import UTC, datetime

import pytest
from pydantic import ValidationError

from minehive_coop.crew import Crew
from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.execution.goal_world import OtherWorld
from minehive_coop.hive.intake.drafting import draft_goal
from minehive_coop.hive.records.goal_rows import LeasedGoal
from minehive_coop.social.jobs.promises import BotStock
from minehive_proto.agents.messages import AgentReport, Heartbeat, Member, Observation, Roster, SurveyOrder, Vitals
from minehive_proto.basics import Place, Position
from minehive_proto.cooperation.jobs import Situation
from minehive_proto.faults import Fault
from minehive_proto.hive.goals import AskedGoal, NewGoal, Terms
from minehive_proto.profiles.profile import Profile

NETHER = "the_nether"
CHEST = {"x": 1, "y": 64, "z": 2}


class Swarm:
    """Stands in for the bus. Bob sees the player Sam."""

    def __init__(self, crossing=(), **dimensions):
        self.crossing = crossing
        self.places = {bot: Place(x=0, y=64, z=0, dimension=dimension) for bot, dimension in dimensions.items()}
        members = [Member(name=bot, epoch=1, profile=Profile(), runtime="one", state="online") for bot in dimensions]
        self.roster = Roster(members, "1.21.4")

    async def call(self, _subject, message):
        if isinstance(message, SurveyOrder):
            players = {"Sam": Position(x=5, y=64, z=0)} if message.agent.name == "Bob" else {}
            position = self.places[message.agent.name]
            return Observation(position=position, players=players, inventory={}, deposits=[], tables=[])
        vitals = {bot: Vitals(position=place) for bot, place in self.places.items()}
        agents = [
            AgentReport(name=bot, epoch=1, state="online", vitals=each, is_crossing=bot in self.crossing)
            for bot, each in vitals.items()
        ]
        return Heartbeat(runtime="one", pid=1, capacity=9, agents=agents)

    async def draft(self, text, speaker=None, listener=None, **fields):
        asked = AskedGoal(goal=NewGoal(text=text, **fields), speaker=speaker, listener=listener)
        return await draft_goal(asked, self.roster, set(), self)

    async def muster(self, holder=None, **terms):
        async def roster():
            return self.roster

        crew = Crew(self)
        crew.roster = roster
        facts = {"id": "g", "executor": "e", "wanted": {}, "revision": 0, "trace": "", "accepted_at": datetime.now(UTC)}
        goal = LeasedGoal(**facts, team=list(self.places), holder=holder, terms=Terms(**terms))
        return [member.name for member in (await GoalRun(goal, None, crew, None, None).muster()).members]


SPLIT = Swarm(Ada="overworld", Bob=NETHER, Cat=NETHER)


@pytest.mark.parametrize(
    ("text", "more", "dimension"),
    [
        ("2 stick", {}, "overworld"),
        ("2 stick", {"dimension": "minecraft:the_nether"}, NETHER),
        ("2 stick", {"chest": CHEST}, "overworld"),
        ("2 stick", {"chest": CHEST | {"dimension": NETHER}}, NETHER),
        ("2 stick", {"holder": "Cat"}, NETHER),
        ("2 stick", {"agents": ["Bob", "Cat"]}, NETHER),
        ("2 stick", {"speaker": "Sam", "listener": "Ada"}, "overworld"),
        ("give me 2 stick", {"speaker": "Sam", "listener": "Ada"}, NETHER),
        ("2 stick in the chest at 1 64 2", {"speaker": "Sam", "listener": "Ada"}, NETHER),
        ("a 5 by 5 hut", {"speaker": "Sam", "listener": "Ada"}, NETHER),
        ("a 5 by 5 hut", {"dimension": NETHER}, NETHER),
    ],
)
async def test_a_goal_gets_the_bots_of_one_dimension(text, more, dimension):
    draft = await SPLIT.draft(text, **more)
    assert (draft.terms.dimension, draft.team) == (dimension, ["Bob", "Cat"] if dimension == NETHER else ["Ada"])


@pytest.mark.parametrize(
    ("more", "told"),
    [
        ({"dimension": "the_end"}, "The goal is in the_end, and Ada is in overworld"),
        ({"agents": ["Ada", "Bob"]}, "The goal is in overworld, and Bob is in the_nether"),
        ({"holder": "Ada", "dimension": NETHER}, "The goal is in the_nether, and Ada is in overworld"),
    ],
)
async def test_a_goal_that_needs_a_bot_of_another_dimension_is_rejected(more, told):
    with pytest.raises(Fault, match=told):
        await SPLIT.draft("2 stick", **more)


def test_a_goals_places_are_in_one_dimension():
    with pytest.raises(ValidationError, match="in one dimension"):
        NewGoal(text="2 stick", dimension="overworld", sources=[CHEST | {"dimension": NETHER}])


async def test_a_goal_goes_on_without_the_bots_that_have_left_its_dimension_if_it_can():
    assert await SPLIT.muster() == ["Ada"]
    assert await SPLIT.muster(dimension=NETHER) == ["Bob", "Cat"]
    assert await SPLIT.muster(dimension="the_end", keep=True) == []
    for lost in ({"dimension": "the_end"}, {"dimension": NETHER, "holder": "Ada"}):
        with pytest.raises(OtherWorld, match="Ada is in overworld"):
            await SPLIT.muster(**lost)


def test_bots_of_two_dimensions_cannot_meet():
    nothing = {"inventory": {}, "in_use": {}, "order": None, "players": [], "in_view": {}}
    ada, bob, cat = (BotStock(bot, Situation(position=at, **nothing), None, None) for bot, at in SPLIT.places.items())
    assert "Bob is in the_nether, and Ada is in overworld" in ada.against_meeting(bob)
    assert bob.against_meeting(cat) is None


async def test_a_bot_that_has_only_just_come_to_the_nether_counts_as_a_visitor():
    draft = await Swarm(crossing=["Bob"], Ada="overworld", Bob=NETHER).draft("2 stick", agents=["Ada", "Bob"])
    assert (draft.terms.dimension, draft.team) == ("overworld", ["Ada", "Bob"])
