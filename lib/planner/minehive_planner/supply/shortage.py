"""Names the fewest raw items that would make an impossible goal possible, and what to look for to get them."""

from minehive_game.biomes import is_rare
from minehive_game.data import GameData
from minehive_game.habitats import occurs_in
from minehive_game.monsters import NIGHTLY
from minehive_game.provenance import UNGATHERED, provenance
from minehive_game.recipes import Choices
from minehive_game.words.names import either
from minehive_planner.catalogue import leading_to, named_by, possible, takes_silk_touch, ways_to_get
from minehive_planner.nether import is_in_nether, is_needless
from minehive_planner.problem import Impossible, Lead
from minehive_planner.scene import Scene
from minehive_planner.supply.integer_programme import Programme
from minehive_planner.way import Origin, Way
from minehive_proto.basics import OVERWORLD

FEW_CHOICES = 4
# Recipes list these before cobblestone, which is nearer.
_STAND_INS = ("cobbled_deepslate", "blackstone")


def explain(scene: Scene) -> Impossible:
    goal, game, reached = scene.problem.goal, scene.game, scene.reached

    def narrow(choices: Choices) -> list[str]:
        """Any wood would do, so ask only for the usual kind and those the bots have some of."""
        return [item for item in choices if len(choices) <= FEW_CHOICES or item in reached or item == choices[0]]

    def sensible(way: Way) -> bool:
        """People lack wheat, and not the means to grow it."""
        if way.is_cultivated and any(map(reached.isdisjoint, way.inputs)):
            return False
        return scene.offers(way) and (way.has_simplest_tool or way.tool in reached)

    ways = leading_to(goal, game, sensible, narrow)
    involved = dict.fromkeys([*goal, *(item for way in ways for choices in way.inputs for item in narrow(choices))])
    raw = tuple(sorted((item for item in involved if _is_raw(item, game)), key=_STAND_INS.__contains__))
    started, _ = possible(ways, {*scene.keepers, *scene.stations, *raw})
    programme = Programme(scene, started, may_lack=raw)
    # Ties go to the item of the first listed recipe.
    weights = {item: _weight(item, scene) * len(raw) + rank for rank, item in enumerate(raw)}
    solved = programme.solve(sum(weights[item] * count for item, count in programme.lacking.items()))
    if solved is None or not solved[1]:
        return Impossible(missing={}, reason="The planner found no way to this goal. Try a smaller one.")
    missing = solved[1]
    causes = {item: _cause(item, count, scene) for item, count in missing.items()}
    sought = _sought([kind for item in missing for kind in _kinds(item, scene)], scene)
    takers = [line.way.result for line in solved[0] if not missing.keys().isdisjoint(line.takes)]
    others = [origin for origin in _alternatives([*goal.keys() - reached, *takers], scene) if origin not in sought]
    return Impossible(
        missing=missing,
        reason=f"The hive needs {'; and '.join(causes.values())}.",
        causes=causes,
        blocks=[origin.name for origin in sought if not origin.is_animal],
        animals=[origin.name for origin in sought if origin.is_animal],
        other_blocks=[origin.name for origin in others if not origin.is_animal],
        other_animals=[origin.name for origin in others if origin.is_animal],
        sources={item: _sources(item, scene) for item in missing},
    )


def unseen_origins(scene: Scene) -> list[Origin]:
    """What the parts of the goal without a way in this scene would come from. Unlike `explain`, it counts nothing."""
    return _sought([item for item in scene.problem.goal if item not in scene.reached], scene)


def _alternatives(short: list[str], scene: Scene) -> list[Origin]:
    """What is not in sight and would give these items by any recipe, as poppies, roses and tulips give red dye."""
    wanted, found = sorted(set(short)), set[Origin]()
    for item in wanted:
        ways = (way for way in ways_to_get(scene.game).get(item, ()) if way.has_simplest_tool and not way.is_cultivated)
        for way in ways:
            if way.by_name_only or is_in_nether(way) or not (way.is_reliable or item in scene.problem.goal):
                continue
            if way.origin and way.origin not in scene.sites:
                found.add(way.origin)
            for choices in filter(scene.reached.isdisjoint, way.needs):
                wanted += [each for each in choices if each not in wanted and each not in way.recolours]
    return sorted(found)


def leads(scene: Scene) -> list[Lead]:
    """What a search of the overworld could find for the parts of the goal without a way in this scene."""
    kinds: dict[Origin, float] = {}
    for item in scene.problem.goal:
        sought = [] if item in scene.reached else [each for each in _sought([item], scene) if each not in scene.sites]
        if all(occurs_in(origin.name, OVERWORLD) for origin in sought):
            for origin in sought:
                kinds[origin] = kinds.get(origin, 0) + 1 / len(sought)
    found = (origin for origin in kinds if origin.name not in NIGHTLY)
    return [Lead(name=origin.name, is_animal=origin.is_animal, kinds=round(kinds[origin], 2)) for origin in found]


def _sources(item: str, scene: Scene) -> list[str]:
    return [way.origin.name for kind in _kinds(item, scene) for way in _yields(kind, scene.game) if way.origin]


def _yields(item: str, game: GameData) -> list[Way]:
    found = (way for way in ways_to_get(game).get(item, ()) if not way.is_cultivated)
    return [way for way in found if way.origin and way.has_simplest_tool and not is_needless(way)]


def _why_not_grown(item: str, scene: Scene) -> str:
    offers = ways_to_get(scene.game).get(item, ())
    seeds = [way.growth.seed for way in offers if way.growth and way.patience <= scene.problem.patience]
    if not (seed := next(filter(None, seeds), None)):
        return ""
    if seed not in scene.reached:
        return f", and no {seed} to sow"
    return ", and no hoe or no free ground by water to grow it"


def _in_sight(item: str, scene: Scene) -> bool:
    return any(way.origin in scene.sites for way in _yields(item, scene.game))


def _is_raw(item: str, game: GameData) -> bool:
    """Dead bushes drop a stick now and then, but people think of sticks as crafted."""
    is_made = any(not way.origin for way in ways_to_get(game).get(item, ()))
    is_found = any(way.is_reliable for way in _yields(item, game))
    return item in game.items and (not is_made or item in game.origins or is_found)


def _weight(item: str, scene: Scene) -> int:
    """Count items, but among equals prefer more of what the bots have, then the usual over the rare."""
    if item not in scene.reached and takes_silk_touch(item, scene.game):
        return 1_000
    if item not in scene.reached and _in_sight(item, scene):
        # Only the tool is lacking, so name what the tool takes.
        return 10_000
    if item in scene.reached:
        return 100
    if ways := _yields(item, scene.game):
        # Honey gives more sugar than cane does, but takes a campfire and a bottle.
        if all(way.needs for way in ways):
            return 400
        return 350 if all(way.origin and is_rare(way.origin.name) for way in ways) else 101
    return 500 if item in scene.game.origins else 1_000


def _kinds(item: str, scene: Scene) -> list[str]:
    """Only recipes for things named after a wood, such as oak_door, insist on that wood."""
    goal, wood = scene.problem.goal, item.removesuffix("log")
    if wood == item and (family := _family_of(item, scene)):
        return [kind for member in scene.game.families[family] for kind in _raw_forms(member, scene.game)] or [item]
    if wood == item or any(each.startswith(wood) for each in goal) or item in named_by(goal, scene.game):
        return [item]
    return [block for block in scene.game.natural if block.endswith("_log")]


def _family_of(item: str, scene: Scene) -> str | None:
    """The family of the goal that the raw item is missing for, and that other raw items would serve as well."""
    game = scene.game
    families = (name for name in scene.problem.goal if name in game.families)
    if item in named_by(scene.problem.goal, game):
        return None
    return next(
        (name for name in families if any(item in _raw_forms(each, game) for each in game.families[name])), None
    )


def _raw_forms(member: str, game: GameData) -> list[str]:
    """The member itself if it is gathered, or the one thing that it is made of, as bread is of wheat."""
    if _is_raw(member, game):
        return [member]
    ways = (way for way in _usual_way(member, game) if len(way.needs) == 1)
    return [choices[0] for way in ways for choices in way.needs if _is_raw(choices[0], game)]


def _sought(missing: list[str], scene: Scene) -> list[Origin]:
    """What gives the missing items, and all that the tools for them lack in turn."""
    game, wanted, found = scene.game, list(missing), list[Origin]()
    for item in wanted:
        ways = _yields(item, game) if _is_raw(item, game) else []
        for way in [way for way in ways if way.is_reliable] or ways or _usual_way(item, game):
            if way.origin and (item in missing or way.origin not in scene.sites):
                found.append(way.origin)
            for choices in way.inputs:
                if scene.reached.isdisjoint(way.tools if way.tool in choices else choices):
                    usual = min(choices, key=_STAND_INS.__contains__)
                    wanted += [kind for kind in _kinds(usual, scene) if kind not in wanted]
    return list(dict.fromkeys(found))


def _usual_way(item: str, game: GameData) -> list[Way]:
    """An ingot is smelted, and not taken from a block."""
    ways = [way for way in ways_to_get(game).get(item, ()) if not way.origin and not _is_raw(item, game)]
    return sorted(ways, key=lambda way: not way.waits)[:1]


def _cause(item: str, count: int, scene: Scene) -> str:
    game = scene.game
    if not item.endswith("_log") and (family := _family_of(item, scene)) and _yields(item, game):
        return f"{count} more {item}, or what else would give {family}: too little in sight"
    if takes_silk_touch(item, game) and not any(worker.has_silk_touch for worker in scene.problem.workers):
        return f"{count} more {item}: it takes Silk Touch, so the bots have to enchant a pickaxe first"
    if item.endswith("_log") and len(_kinds(item, scene)) > 1:
        seen = any(origin.name.endswith("_log") for origin in scene.sites)
        return f"{count} more of any log: {'too few logs' if seen else 'no log'} in sight"
    if origins := list(dict.fromkeys(way.origin.name for way in _yields(item, game) if way.origin)):
        why = f"{'too little' if _in_sight(item, scene) else 'no'} {either(origins[:3])} in sight"
        why += _why_not_grown(item, scene)
    else:
        why = provenance(item) or UNGATHERED
    return f"{count} more {item}: {why}"
