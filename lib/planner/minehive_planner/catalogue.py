"""All the ways, found by their folder, and those of them that could serve a goal."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from importlib import import_module
from itertools import chain
from pkgutil import iter_modules

from minehive_game.data import GameData
from minehive_game.habitats import may_lie_deep
from minehive_game.recipes import Choices
from minehive_planner import ways
from minehive_planner.patience import Patience
from minehive_planner.way import Way
from minehive_proto.basics import Items
from minehive_proto.skills.skill import AnySkill
from minehive_proto.world.surroundings import Surroundings

Allowed = Callable[[Way], bool]
Narrow = Callable[[Choices], Iterable[str]]


@cache
def ways_to_get(game: GameData) -> dict[str, list[Way]]:
    """By result. Ties go to the first, so what the land gives comes first, and what has to be waited for last."""
    for module in iter_modules(ways.__path__):
        import_module(f"{ways.__name__}.{module.name}")
    offers = [way for each in sorted(Way.__subclasses__(), key=lambda each: each.__name__) for way in each.offers(game)]
    found: dict[str, list[Way]] = {}
    for way in sorted(offers, key=lambda way: (bool(way.growth), not way.origin, bool(way.waits))):
        found.setdefault(way.result, []).extend([replace(way, tool=tool) for tool in way.tools] or [way])
    return found


@cache
def recipes_taking(game: GameData) -> Counter[str]:
    """For each item, how many others it goes into."""
    uses = {(item, way.result) for each in ways_to_get(game).values() for way in each for c in way.needs for item in c}
    return Counter(item for item, _ in uses)


def sighted_ways(game: GameData, known: Surroundings) -> list[Way]:
    ways_to_get(game)  # finds the modules
    return [
        way
        for each in sorted(Way.__subclasses__(), key=lambda each: each.__name__)
        for way in each.sighted(game, known)
    ]


def shortcuts_for(goal: Items, at_hand: Collection[str], game: GameData) -> list[Way]:
    ways_to_get(game)  # finds the modules
    kinds = sorted(Way.__subclasses__(), key=lambda each: each.__name__)
    return [way for each in kinds for way in each.shortcuts(game, goal, at_hand)]


def useful_blocks(goal: Items, game: GameData, patience: Patience = Patience.CROPS) -> list[str]:
    """Blocks and crops worth surveying: for the goal, its stations and fuel, and the simplest tool for each block."""
    benches = {way.bench for way in shortcuts_for(goal, (), game) if way.bench}
    return sorted(set().union(*(_blocks_for(item, game, patience) for item in (*goal, *benches))))


@cache
def _blocks_for(item: str, game: GameData, patience: Patience) -> set[str]:
    offers = leading_to([item], game, lambda way: way.has_simplest_tool and way.patience <= patience)
    origins = (way.origin for way in offers)
    blocks = {origin.name for origin in origins if origin and not origin.is_animal}
    needs_shaft = "stone" not in blocks and any(map(may_lie_deep, blocks))
    return blocks | _blocks_for("stone_pickaxe", game, patience) if needs_shaft else blocks


def takes_silk_touch(item: str, game: GameData) -> bool:
    offers = ways_to_get(game).get(item, ())
    return bool(offers) and all(way.skill.needs_silk_touch for way in offers)


def tools_for(work: AnySkill, game: GameData) -> set[str]:
    """Those that a step may be counting on."""
    offers = (way for item in work.gains for way in ways_to_get(game).get(item, ()))
    fitting = (way for way in offers if way.skill is type(work))
    return {item for way in fitting for item in chain([way.tool], *way.gear) if item}


def leading_to(
    goal: Iterable[str], game: GameData, allowed: Allowed, narrow: Narrow = tuple, sighted: Sequence[Way] = ()
) -> list[Way]:
    """The allowed ways that the goal can come from, following only the choices that `narrow` leaves."""
    named = named_by(goal := tuple(goal), game)
    asked = set(goal)

    def is_wanted(way: Way) -> bool:
        return way.result in asked if way.is_precious else not way.by_name_only or way.result in named

    return _following(goal, game, lambda way: is_wanted(way) and allowed(way), narrow, sighted)


def named_by(goal: Iterable[str], game: GameData) -> set[str]:
    """The goal's items, and those that their recipes insist on."""
    return _named_by(tuple(goal), game)


@lru_cache(maxsize=64)
def _named_by(items: tuple[str, ...], game: GameData) -> set[str]:
    goal = dict.fromkeys(items)
    ways = _following(
        goal, game, lambda way: not way.is_precious or way.result in goal, lambda each: each if len(each) == 1 else ()
    )
    return {way.result for way in ways}


def _following(
    goal: Iterable[str], game: GameData, allowed: Allowed, narrow: Narrow, sighted: Sequence[Way] = ()
) -> list[Way]:
    wanted = list(dict.fromkeys(goal))
    seen = set(wanted)
    found = []
    extra: dict[str, list[Way]] = {}
    for way in sighted:
        extra.setdefault(way.result, []).append(way)
    for item in wanted:
        for way in filter(allowed, [*ways_to_get(game).get(item, ()), *extra.get(item, ())]):
            found.append(way)
            for choices in way.inputs:
                fresh = [choice for choice in narrow(choices) if choice not in seen]
                seen.update(fresh)
                wanted += fresh
    return found


def possible(offers: Iterable[Way], at_hand: Iterable[str]) -> tuple[list[Way], set[str]]:
    """The ways that can ever start, in the order they first can, and the items they lead to. Ignores counts."""
    reached = set(at_hand)
    waiting = list(offers)
    started: list[Way] = []
    while ready := [way for way in waiting if not any(reached.isdisjoint(choices) for choices in way.inputs)]:
        started += ready
        reached.update(item for way in ready for item in way.makes)
        begun = set(ready)
        waiting = [way for way in waiting if way not in begun]
    return started, reached
