"""When to hunt the monsters that the night brings. Those in sight move and vanish, so no plan counts on them."""

from collections.abc import Collection, Mapping

from minehive_coop.hive.knowledge.entries import cell_of
from minehive_coop.hive.progress.kits import DAY_TICKS, DAYBREAK, NIGHTFALL
from minehive_game.monsters import MONSTERS, NIGHTLY
from minehive_game.smelting import TICKS_PER_SECOND
from minehive_planner.problem import Impossible
from minehive_proto.agents.messages import Observation
from minehive_proto.skills.besieging import SPAWNER
from minehive_proto.world.circumstances import Conditions
from minehive_proto.world.surroundings import Herd

# As good as endless.
PRESUMED_MONSTERS = 4096
# Where the sun stands still, only caves have monsters, and the plan should prefer what else there is.
ENDLESS_DAY_SECONDS = 600


def presumed(animals: Collection[str], seen: Mapping[str, Observation]) -> list[Herd]:
    """They come to wherever a bot is."""
    return [
        Herd(animal=monster, count=PRESUMED_MONSTERS, position=cell_of(view.position), ripens_in=wait)
        for view in seen.values()
        if (wait := seconds_until_night(view.conditions)) is not None
        for monster in NIGHTLY
        if monster in animals
    ]


def seconds_until_night(conditions: Conditions) -> float | None:
    """None if no night brings monsters here."""
    now = conditions.time_of_day
    if now is None or conditions.is_harmless:
        return None
    if NIGHTFALL <= now < DAYBREAK:
        return 0
    return (NIGHTFALL - now) % DAY_TICKS / TICKS_PER_SECOND if conditions.has_day_cycle else ENDLESS_DAY_SECONDS


def judged(lack: Impossible, seen: Mapping[str, Observation]) -> Impossible:
    """No walk finds what the night brings, and on peaceful nothing does."""
    if not any(view.conditions.is_harmless for view in seen.values()):
        return lack.model_copy(update={"animals": [animal for animal in lack.animals if animal not in NIGHTLY]})
    hostile = {*MONSTERS, SPAWNER}
    sources = {item: [name for name in names if name not in hostile] for item, names in lack.sources.items()}
    causes = {
        item: f"{lack.missing[item]} more {item}: it comes from monsters, and bots hunt none on peaceful or in creative"
        for item, names in lack.sources.items()
        if names and not sources[item]
    }
    animals = [animal for animal in lack.animals if animal not in MONSTERS]
    return lack.model_copy(update={"animals": animals, "sources": sources, "causes": lack.causes | causes})
