"""Chooses stand-ins that the land around the bots gives, and says which."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from minehive_game.block_states import item_for
from minehive_game.buildings.alterations import in_block
from minehive_game.buildings.stand_ins import WOODS, alike
from minehive_game.data import GameData
from minehive_planner.availability import made_from
from minehive_proto.agents.messages import Observation
from minehive_proto.basics import Items
from minehive_proto.world.blueprints import Blueprint
from minehive_proto.world.surroundings import Surroundings

# There is stone under any land, and iron in that.
UNDERFOOT = ("stone", "iron_ore", "coal_ore")
ALL_PLANKS = {f"{wood}_planks": 1 for wood in WOODS}
NEAR_BLOCKS = 32


def candidates(blocks: Iterable[str], game: GameData) -> Items:
    """The items whose sources are worth a look."""
    return {item_for(other): 1 for block in blocks for other in alike(block, game)}


def chosen(
    blocks: Iterable[str], barred: Collection[str], known: Surroundings, game: GameData, dimension: str
) -> dict[str, str]:
    """By block. One for which there is none is left out."""
    sighted = {each.block for each in known.deposits} | {each.animal for each in known.herds}
    at_hand = made_from({*sighted, *UNDERFOOT}, game, dimension).difference(barred)
    nearest = {b: next((other for other in alike(b, game) if item_for(other) in at_hand), None) for b in blocks}
    return {block: other for block, other in nearest.items() if other}


def in_wood_at_hand(
    blueprint: Blueprint, views: Collection[Observation], known: Surroundings, game: GameData
) -> Blueprint:
    """With its oak swapped for the wood of which the bots hold or see most, the nearer the better."""
    amounts = dict.fromkeys(WOODS, 0.0)
    for wood in WOODS:
        stores = [*(view.inventory for view in views), *(chest.contents or {} for chest in known.chests)]
        amounts[wood] += sum(held.get(f"{wood}_log", 0) + held.get(f"{wood}_planks", 0) / 4 for held in stores)
        for tree in (deposit for deposit in known.deposits if deposit.block == f"{wood}_log"):
            distance = min(view.position.distance_to(tree.position) for view in views)
            amounts[wood] += tree.count / (1 + distance / NEAR_BLOCKS) ** 2
    if any(view.is_creative for view in views):
        return blueprint
    best = max(WOODS, key=amounts.__getitem__)
    palette = [in_block(state, re.sub("^oak_", f"{best}_", state.name), game) for state in blueprint.palette]
    return blueprint.model_copy(update={"palette": palette})


def told(counts: Counter[str], stand_ins: Mapping[str, str], reasons: Mapping[str, str]) -> list[str]:
    return [
        f"Stand-in: {stand_ins[block]} for {count} {block}, since {reasons[item_for(block)]}."
        for block, count in counts.most_common()
    ]
