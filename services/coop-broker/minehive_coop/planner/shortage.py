"""Name the fewest raw items that would make an impossible goal possible, and why the hive cannot get them."""

from minehive_coop.planner.bill import Programme, Supplies
from minehive_coop.planner.ordering import possible
from minehive_coop.planner.problem import Impossible
from minehive_coop.planner.sources import STANDING_TABLE, Dig, Operation, leading_to, tools_for, ways_to_get
from minehive_game.data import GameData
from minehive_game.names import either
from minehive_game.recipes import Choices
from minehive_proto.basics import Items

FEW_CHOICES = 4
_ORIGINS = {
    "smelting": "it comes from smelting, which the hive cannot do yet",
    "mobs": "it comes from mobs, which the hive cannot hunt or keep yet",
    "farming": "it comes from farming, which the hive cannot do yet",
    "exploring": "it is found by exploring, which the hive cannot do yet",
}


def explain(goal: Items, supplies: Supplies, game: GameData) -> Impossible:
    _, reached = possible(leading_to(goal, game, supplies.offers), supplies.at_hand)

    def narrow(choices: Choices) -> list[str]:
        """Any wood would do, so ask only for the usual kind and those the bots have some of."""
        return [item for item in choices if len(choices) <= FEW_CHOICES or item in reached or item == choices[0]]

    def sensible(operation: Operation) -> bool:
        if isinstance(operation.how, Dig):
            simplest = tools_for(operation.how.block, game)[0]
            return supplies.offers(operation) and (operation.uses == simplest or operation.uses in reached)
        return True

    operations = leading_to(goal, game, sensible, narrow)
    involved = dict.fromkeys([*goal, *(item for op in operations for choices in op.inputs for item in narrow(choices))])
    raw = tuple(item for item in involved if _is_raw(item, game))
    started, _ = possible(operations, {*supplies.at_hand, *raw})
    programme = Programme(goal, started, supplies, game, may_lack=raw)
    # Ties go to the item of the first listed recipe.
    weights = {item: _weight(item, reached, supplies, game) * len(raw) + rank for rank, item in enumerate(raw)}
    bill = programme.solve(sum(weights[item] * count for item, count in programme.lacking.items()))
    if bill is None or not bill.missing:
        return Impossible(missing={}, reason="The planner found no way to this goal in time. Try a smaller one.")
    causes = [_cause(item, count, goal, supplies, game) for item, count in bill.missing.items()]
    return Impossible(missing=bill.missing, reason=f"The hive needs {'; and '.join(causes)}.")


def _digs(item: str, game: GameData) -> list[Dig]:
    return [operation.how for operation in ways_to_get(game).get(item, ()) if isinstance(operation.how, Dig)]


def _in_sight(item: str, supplies: Supplies, game: GameData) -> bool:
    return any(deposit.block == dig.block for dig in _digs(item, game) for deposit in supplies.deposits)


def _is_raw(item: str, game: GameData) -> bool:
    """Dead bushes drop a stick now and then, but people think of sticks as crafted."""
    sure_drop = any(dig.blocks == 1 for dig in _digs(item, game))
    return item != STANDING_TABLE and (item not in game.recipes or item in game.origins or sure_drop)


def _weight(item: str, reached: set[str], supplies: Supplies, game: GameData) -> int:
    """Count items, but among equals prefer more of what the bots have, then the usual over the rare."""
    if item not in reached and _in_sight(item, supplies, game):
        # Only the tool is lacking, so name what the tool takes.
        return 10_000
    if item in reached:
        return 100
    return 101 if item in game.origins or _digs(item, game) else 150


def _cause(item: str, count: int, goal: Items, supplies: Supplies, game: GameData) -> str:
    blocks = list(dict.fromkeys(dig.block for dig in _digs(item, game)))
    # Only recipes for things named after a wood, such as oak_door, insist on that wood.
    if item.endswith("_log") and blocks and not any(wanted.startswith(item.removesuffix("log")) for wanted in goal):
        seen = any(deposit.block.endswith("_log") for deposit in supplies.deposits)
        return f"{count} more of any log: {'too few logs' if seen else 'no log'} in sight"
    if item in game.origins:
        why = _ORIGINS[game.origins[item]]
    elif blocks:
        why = f"{'too little' if _in_sight(item, supplies, game) else 'no'} {either(blocks[:3])} in sight"
    else:
        why = "it has no recipe, and the hive cannot gather it"
    return f"{count} more {item}: {why}"
