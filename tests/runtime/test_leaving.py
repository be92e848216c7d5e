"""When a bot tidies in the middle of a goal."""

from minehive_proto.basics import Position
from minehive_runtime.body_link.frames import Senses
from minehive_runtime.steps.leaving import Leaving
from tests.runtime.test_modes import HERE, seen

FAR = Position(x=40, y=2, z=3)


def seconds_to_tidy(*spells, toward=FAR, **senses):
    leaving = Leaving()
    for began, ended in spells:
        leaving.note_work(began, ended)
    chores = leaving.chores(Senses(position=HERE, untidy=True, **senses), toward)
    return chores and chores.seconds


def test_a_short_goal_is_not_slowed_but_one_after_another_is_by_a_fifth():
    assert seconds_to_tidy((0, 50)) is None
    assert seconds_to_tidy((0, 50), (60, 110)) == 20
    assert seconds_to_tidy((0, 50), (300, 350)) is None
    assert seconds_to_tidy((0, 900)) == 40


def test_a_bot_tidies_only_a_place_that_it_leaves_and_not_among_monsters():
    assert seconds_to_tidy((0, 100), toward=Position(x=5, y=2, z=3)) is None
    assert seconds_to_tidy((0, 100), monsters=[seen("zombie", 12)]) is None
