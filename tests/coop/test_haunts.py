"""When a plan may count on monsters."""

import pytest

from minehive_coop.hive.execution.planning import with_hope_judged
from minehive_coop.hive.knowledge import haunts
from minehive_planner.problem import Impossible
from minehive_proto.agents.messages import Observation
from minehive_proto.basics import OVERWORLD, Place
from minehive_proto.world.circumstances import Conditions

LACK = Impossible(
    missing={"string": 3, "feather": 4},
    reason="",
    causes={"string": "3 more string: no spider in sight", "feather": "4 more feather: no chicken in sight"},
    animals=["spider", "chicken"],
    sources={"string": ["spider"], "feather": ["chicken"]},
)


def seen(**conditions):
    return {"Ada": Observation.model_construct(position=Place(x=1, y=64, z=1), conditions=Conditions(**conditions))}


@pytest.mark.parametrize(
    ("conditions", "waits"),
    [
        ({"time_of_day": 1000}, [600]),
        ({"time_of_day": 18000}, [0]),
        ({"time_of_day": 23000}, [700]),
        ({"time_of_day": 18000, "is_harmless": True}, []),
        ({"time_of_day": None}, []),
    ],
)
def test_spiders_come_with_the_next_night(conditions, waits):
    assert [herd.ripens_in for herd in haunts.presumed(LACK.animals, seen(**conditions))] == waits


def test_nobody_explores_for_what_the_night_brings():
    lack = with_hope_judged(haunts.judged(LACK, seen(time_of_day=0)), OVERWORLD)
    assert (lack.animals, lack.is_hopeless) == (["chicken"], False)


def test_on_peaceful_the_goal_is_hopeless_and_says_why():
    lack = with_hope_judged(haunts.judged(LACK, seen(is_harmless=True)), OVERWORLD)
    assert lack.is_hopeless and "peaceful" in lack.reason and "Put 3 string into a chest" in lack.reason
