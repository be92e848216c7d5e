"""Which items the hive can ever get from empty hands, given the right land, and why not the others."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache

from minehive_game.data import GameData
from minehive_game.families import members
from minehive_game.habitats import is_within_reach, occurs_in
from minehive_game.provenance import UNGATHERED, provenance
from minehive_game.recipes import Choices
from minehive_game.words.names import either
from minehive_planner.catalogue import possible, ways_to_get
from minehive_planner.nether import is_in_nether
from minehive_planner.way import Way
from minehive_proto.basics import NETHER, OVERWORLD, Items

_DIMENSIONS = {OVERWORLD: "the overworld", NETHER: "the Nether", "the_end": "the End"}
_MOST_CHOICES_TOLD = 2


@dataclass(frozen=True)
class Availability:
    """An item has either a `way` or a `reason`."""

    item: str
    way: Way | None = None
    reason: str = ""
    lacking: tuple[str, ...] = ()
    """The raw items without a way that it comes down to. That may be the item itself."""


@cache
def availability(game: GameData, dimension: str = OVERWORLD) -> dict[str, Availability]:
    """Of every item of the game, so not of each kind of potion, for bots that start in that dimension."""
    started, reached = possible(ways_within_reach(game, dimension), ())
    ways: dict[str, Way] = {}
    for way in sorted(started, key=lambda way: (is_in_nether(way) and dimension != NETHER, not way.is_reliable)):
        for item in way.makes:
            ways.setdefault(item, way)
    items = [item for item in game.items if item not in game.potions]
    raw = {item: why for item in items if item not in reached and (why := _own_reason(item, game, dimension))}
    lacks = _traced({item: frozenset([item]) for item in raw}, ways_within_reach(game, dimension), reached)

    def without_way(item: str) -> Availability:
        lacking = tuple(sorted(lacks.get(item, [item])))
        if lacking == (item,):
            return Availability(item, reason=raw.get(item, UNGATHERED), lacking=lacking)
        causes = "; and ".join(f"{each}: {raw[each]}" for each in lacking)
        return Availability(item, reason=f"it needs {causes}", lacking=lacking)

    return {item: Availability(item, ways[item]) if item in ways else without_way(item) for item in items}


def without_a_way(goal: Items, game: GameData, dimension: str = OVERWORLD) -> Items:
    """The parts that only what is in stock could give."""
    reached = _reached(game, dimension)
    return {name: count for name, count in goal.items() if not members(name, reached)}


def hard_to_get(items: Iterable[str], game: GameData, dimension: str = OVERWORLD) -> dict[str, str]:
    """Those that the hive cannot get, or only with an hour's preparation, and why."""
    found = availability(game, dimension)
    plain, at_home = (_within(game, dimension, has_silk_touch=silk_touch) for silk_touch in (False, True))
    return {
        item: found[item].reason or ("it takes Silk Touch" if item in at_home else "it takes a trip to the Nether")
        for item in items
        if item in found and item not in plain
    }


def made_from(origins: Collection[str], game: GameData, dimension: str = OVERWORLD) -> set[str]:
    """What can be had, with no Silk Touch, from these blocks and animals."""
    ways = (way for way in ways_within_reach(game, dimension) if not way.origin or way.origin.name in origins)
    return possible((way for way in ways if not way.skill.needs_silk_touch), ())[1]


@cache
def _within(game: GameData, dimension: str, *, has_silk_touch: bool) -> set[str]:
    ways = (way for way in ways_within_reach(game, dimension) if dimension == NETHER or not is_in_nether(way))
    return possible((way for way in ways if has_silk_touch or not way.skill.needs_silk_touch), ())[1]


@cache
def _reached(game: GameData, dimension: str) -> set[str]:
    brews = [way for potion in game.potions for way in ways_to_get(game).get(potion, ())]
    return possible([*ways_within_reach(game, dimension), *brews], ())[1]


@cache
def ways_within_reach(game: GameData, dimension: str) -> list[Way]:
    """Those whose origin the bots can get to from that dimension. The kinds of potion are left out."""
    offers = (way for each in ways_to_get(game).values() for way in each if not way.is_cultivated)
    offers = (way for way in offers if way.result not in game.potions)
    return [way for way in offers if not way.origin or is_within_reach(way.origin.name, dimension)]


def name_of(way: Way) -> str:
    """The name of its module, such as "digging"."""
    return type(way).__module__.rpartition(".")[2].replace("_", " ")


def describe(way: Way) -> str:
    """Such as "stone, with wooden_pickaxe" or "3 oak_planks or the like, 2 stick"."""
    parts = [way.origin.name + " in the Nether" * is_in_nether(way)] if way.origin else []
    parts += [f"{count} {_told(choices)}" for choices, count in way.needs.items()]
    parts += dict(way.shared)
    return ", ".join([*parts, *([f"with {way.tool}"] if way.tool else [])])


def _told(choices: Choices) -> str:
    return either(choices) if len(choices) <= _MOST_CHOICES_TOLD else f"{choices[0]} or the like"


def _own_reason(item: str, game: GameData, dimension: str) -> str | None:
    """None if it lacks only its ingredients."""
    offers = [way for way in ways_to_get(game).get(item, []) if not way.is_cultivated]
    origins = {way.origin.name for way in offers if way.origin}
    homes = [each for each in _DIMENSIONS if any(occurs_in(origin, each) for origin in origins)]
    if homes and not any(is_within_reach(origin, dimension) for origin in origins):
        return f"it is found only in {either([_DIMENSIONS[home] for home in homes])}"
    if not offers:
        return provenance(item) or UNGATHERED
    return provenance(item) if _is_circular(item, game) else None


def _is_circular(item: str, game: GameData) -> bool:
    """It is made only from itself, as a template is copied, or from its own block."""
    offers = ways_to_get(game)

    def comes_from_it(other: str) -> bool:
        return other == item or any((item,) in way.needs for way in offers.get(other, ()))

    return all(any(all(map(comes_from_it, choices)) for choices in way.needs) for way in offers[item])


def _traced(raw: dict[str, frozenset[str]], ways: Iterable[Way], reached: set[str]) -> dict[str, frozenset[str]]:
    """For each item that is made from the raw ones, the fewest of those that it takes."""
    lacks = dict(raw)
    ways = [way for way in ways if way.result not in reached and way.result not in raw]
    has_changed = True
    while has_changed:
        has_changed = False
        for way in ways:
            gaps = [[lacks[i] for i in each if i in lacks] for each in way.inputs if reached.isdisjoint(each)]
            if all(gaps):
                lack = frozenset[str]().union(*(min(gap, key=len) for gap in gaps))
                if way.result not in lacks or len(lack) < len(lacks[way.result]):
                    lacks[way.result], has_changed = lack, True
    return lacks
