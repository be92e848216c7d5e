"""Every way of getting items that could serve a goal. A new kind of work, such as smelting, starts here."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

from minehive_game.data import GameData
from minehive_game.recipes import Choices, Recipe
from minehive_proto.basics import Items

TABLE = "crafting_table"
# Not an item of the game: what 3x3 recipes use, as digs use a tool.
STANDING_TABLE = "a standing table"
TOOL_TIERS = ("wooden", "stone", "copper", "iron", "golden", "diamond", "netherite", "shears")
RAREST_DROP = 0.1
NEARLY_SURE = 0.9


@dataclass(frozen=True)
class Dig:
    """One run digs `blocks` blocks for `count` of `item`."""

    block: str
    blocks: int
    item: str
    count: int


@dataclass(frozen=True, eq=False)
class Operation:
    """One run takes `needs` and gives `makes`; `uses` must be at hand and stays. With no `how`, it places a table."""

    result: str
    needs: dict[Choices, int]
    makes: Items
    uses: str | None = None
    how: Recipe | Dig | None = None

    @property
    def inputs(self) -> list[Choices]:
        return [*self.needs, (self.uses,)] if self.uses else list(self.needs)


PLACE_TABLE = Operation(STANDING_TABLE, {(TABLE,): 1}, {STANDING_TABLE: 1})


def useful_blocks(goal: Items, game: GameData) -> list[str]:
    """Natural blocks worth surveying: for the goal, a table, and the simplest tool that digs each block."""
    return sorted(set().union(*(blocks_for(item, game) for item in goal)))


@cache
def blocks_for(item: str, game: GameData) -> tuple[str, ...]:
    def simplest(operation: Operation) -> bool:
        return not isinstance(operation.how, Dig) or operation.uses == tools_for(operation.how.block, game)[0]

    operations = leading_to([item], game, simplest)
    return tuple(sorted({operation.how.block for operation in operations if isinstance(operation.how, Dig)}))


def leading_to(
    goal: Iterable[str],
    game: GameData,
    allowed: Callable[[Operation], bool] = lambda _: True,
    narrow: Callable[[Choices], Iterable[str]] = lambda choices: choices,
) -> list[Operation]:
    """The allowed operations that the goal can come from, following only the choices that `narrow` leaves."""
    wanted = list(goal)
    seen = set(wanted)
    found = []
    for item in wanted:
        for operation in filter(allowed, ways_to_get(game).get(item, ())):
            found.append(operation)
            for choices in operation.inputs:
                fresh = [choice for choice in narrow(choices) if choice not in seen]
                seen.update(fresh)
                wanted += fresh
    return found


@cache
def tools_for(block: str, game: GameData) -> tuple[str | None, ...]:
    """What can harvest the block, simplest first; None is the hand."""
    return tuple(sorted(game.harvest_tools(block), key=lambda tool: TOOL_TIERS.index(tool.split("_")[0]))) or (None,)


@cache
def ways_to_get(game: GameData) -> dict[str, list[Operation]]:
    ways = {STANDING_TABLE: [PLACE_TABLE]}
    for block in game.natural:
        for drop in game.drops[block]:
            if drop.chance >= RAREST_DROP:
                blocks = 1 if drop.chance >= NEARLY_SURE else math.ceil(1 / drop.chance)
                dig = Dig(block, blocks, drop.item, drop.min)
                digs = [Operation(dig.item, {}, {dig.item: dig.count}, tool, dig) for tool in tools_for(block, game)]
                ways.setdefault(dig.item, []).extend(digs)
    for item, recipes in game.recipes.items():
        for recipe in recipes:
            left = {game.remainders[c[0]]: cells for c, cells in recipe.needs.items() if c[0] in game.remainders}
            uses = STANDING_TABLE if recipe.needs_table else None
            ways.setdefault(item, []).append(Operation(item, recipe.needs, {item: recipe.count, **left}, uses, recipe))
    return ways
