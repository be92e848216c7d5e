"""What a goal has to fetch from the Nether, and what a party takes there. A plan itself stays within one dimension."""

import math
from collections import Counter
from collections.abc import Mapping
from functools import cache

from minehive_game.data import GameData
from minehive_game.habitats import occurs_in
from minehive_game.recipes import Choices
from minehive_planner.catalogue import possible, ways_to_get
from minehive_planner.problem import Impossible
from minehive_planner.way import Way
from minehive_proto.basics import NETHER, OVERWORLD, Items
from minehive_proto.skills.portals import FRAME, LIGHTER

SMALLEST_PARTY = 4
# Each has to be armoured, and two kill blazes as fast as a spawner makes them.
FIGHTING_PARTY = 2
ITEMS_PER_BOT = 64
# What a bot can wall itself in with. It gets the first if it has too little of these.
COVER = ("cobblestone", "cobbled_deepslate", "netherrack", "granite", "diorite", "andesite", "tuff")
PICKAXE = "stone_pickaxe"
# In stone pickaxes. There is no wood for new ones in most of the Nether, and half their wear goes on the way.
PICKAXES = {PICKAXE: 1, "copper_pickaxe": 1, "iron_pickaxe": 2, "diamond_pickaxe": 12, "netherite_pickaxe": 15}
BLOCKS_PER_PICKAXE = 64


def is_in_nether(way: Way) -> bool:
    return way.origin is not None and _is_only_there(way.origin.name)


def is_needless(way: Way) -> bool:
    """Whether it would send bots to the Nether for what they can make at home, such as gold nuggets."""
    return is_in_nether(way) and way.result in _at_home(way.game)


def cargo_for(lack: Impossible) -> Items:
    """The missing items that only the Nether has."""
    sources = lack.sources.items()
    return {item: lack.missing[item] for item, names in sources if names and all(map(_is_only_there, names))}


def party_size(cargo: Items, game: GameData) -> int:
    if takes_a_fight(cargo, game):
        return FIGHTING_PARTY
    return max(SMALLEST_PARTY, sum(cargo.values()) // ITEMS_PER_BOT)


def kits(cargo: Items, party: Mapping[str, Items], game: GameData, *, with_frame: bool) -> dict[str, Items]:
    """What each bot must hold before it sets out. One has what lights a portal, since a ghast can put that out."""
    ways = [_usual_way(item, game) for item in cargo]
    blocks = sum(way.wear * math.ceil(cargo[way.result] / way.count) for way in ways if PICKAXE in way.tools)
    pickaxes = 1 + math.ceil(max(1, blocks) / len(party) / BLOCKS_PER_PICKAXE)
    shares = {bot: Counter(_pickaxes(held, pickaxes)) for bot, held in party.items()}
    for choices in dict.fromkeys(choices for way in ways for choices in way.gear):
        for bot, held in party.items():
            shares[bot][_held_or_first(choices, held)] = 1
    for tools in dict.fromkeys(way.tools for way in ways if way.tools and PICKAXE not in way.tools):
        bot = max(party, key=lambda bot: any(tool in party[bot] for tool in tools))
        shares[bot][_held_or_first(tools, party[bot])] = 1
    shares[keeper_of(party)].update({LIGHTER: 1} | (FRAME if with_frame else {}))
    return {bot: dict(share) for bot, share in shares.items()}


def still_to_pack(kits: Mapping[str, Items], party: Mapping[str, Items]) -> dict[str, Items]:
    """The kits without what every bot has. A plan pools all that it is asked for, even armour that is being worn."""
    short = {item for bot, kit in kits.items() for item in Counter(kit) - Counter(party[bot])}
    shares = {bot: {item: count for item, count in kit.items() if item in short} for bot, kit in kits.items()}
    return {bot: share for bot, share in shares.items() if share}


def cover_for(cargo: Items, party: Mapping[str, Items], game: GameData) -> dict[str, Items]:
    """For those that have too little rock. It is no part of the kits, since mining for those mostly yields enough."""
    blocks = max(_usual_way(item, game).cover_blocks for item in cargo)
    return {bot: {COVER[0]: blocks} for bot, held in party.items() if sum(held.get(rock, 0) for rock in COVER) < blocks}


def takes_a_fight(cargo: Items, game: GameData) -> bool:
    return any(_usual_way(item, game).cover_blocks for item in cargo)


def keeper_of(party: Mapping[str, Items]) -> str:
    """The bot that builds and lights the portal."""
    return max(party, key=lambda bot: [party[bot].get(item, 0) for item in ("obsidian", LIGHTER, "diamond_pickaxe")])


@cache
def _at_home(game: GameData) -> set[str]:
    offers = (way for ways in ways_to_get(game).values() for way in ways)
    return possible((way for way in offers if not (is_in_nether(way) or way.is_cultivated)), ())[1]


def _is_only_there(source: str) -> bool:
    return occurs_in(source, NETHER) and not occurs_in(source, OVERWORLD)


def _usual_way(item: str, game: GameData) -> Way:
    return max(filter(is_in_nether, ways_to_get(game)[item]), key=lambda way: way.is_reliable)


def _pickaxes(held: Items, worth: int) -> Items:
    better = {item: held[item] for item in PICKAXES if item in held and item != PICKAXE}
    lacking = worth - sum(PICKAXES[item] * count for item, count in better.items())
    return dict.fromkeys(better, 1) | ({PICKAXE: lacking} if lacking > 0 else {})


def _held_or_first(choices: Choices, held: Items) -> str:
    return next((item for item in choices if item in held), choices[0])
