"""Puts up the chests of a large order, in rows."""

from collections.abc import Iterator
from itertools import zip_longest

from minehive_coop.hive.execution.erecting import Layout, erect
from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.execution.item_goal import obtain
from minehive_coop.hive.progress.stores import CHEST
from minehive_coop.hive.progress.wants import Want
from minehive_proto.basics import Position
from minehive_proto.skills.building import PlaceBlock

MOST_AT_ONCE = 9
PER_ROW = 3
# Chests that touch would join, and bots could not walk between them.
SPACING = 2


async def put_up(goal_run: GoalRun, near: Position, for_order: int, for_spares: int) -> str:
    """Gives what went wrong, if anything."""
    are_for_user = batch(for_order, for_spares)
    made = await obtain(goal_run, Want({CHEST: len(are_for_user)}))
    if made.status != "done" or not made.holder:
        return made.reason
    return await set_down(goal_run, made.holder, near, are_for_user)


def batch(for_order: int, for_spares: int) -> list[bool]:
    """For each chest that goes up now, whether it is the user's. They alternate, since only the first may fit."""
    spares = min(for_spares, MOST_AT_ONCE // 2 if for_order else MOST_AT_ONCE)
    pairs = zip_longest([True] * min(for_order, MOST_AT_ONCE - spares), [False] * spares)
    return [each for pair in pairs for each in pair if each is not None]


async def set_down(goal_run: GoalRun, bot: str, near: Position, are_for_user: list[bool]) -> str:
    """The bot holds the chests."""
    return await erect(goal_run, bot, near, _layouts(are_for_user))


def _layouts(are_for_user: list[bool]) -> Iterator[Layout]:
    """Ever fewer, for land that has little level ground in one piece."""
    while are_for_user:
        chests = enumerate(PlaceBlock(item=CHEST, is_for_user=each) for each in are_for_user)
        yield [(number % PER_ROW * SPACING, number // PER_ROW * SPACING, work) for number, work in chests]
        are_for_user = are_for_user[: len(are_for_user) // 2]
