"""A kit is what a bot should hold before it sets out. These pure functions say what a plan calls for."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from minehive_game.smelting import TICKS_PER_SECOND
from minehive_planner.problem import Plan
from minehive_proto.agents.messages import Observation
from minehive_proto.basics import Items
from minehive_proto.hive.steps import Step
from minehive_proto.skills.gathering import Collect
from minehive_proto.world.circumstances import Conditions
from minehive_proto.world.surroundings import Surroundings

DAY_TICKS = 24_000
# Between these, monsters spawn under a clear sky.
NIGHTFALL, DAYBREAK = 13_000, 23_000
# A plan that is still running then has overrun, and there is just time to get a kit by daylight.
EVENING = 11_500
MINE_COVER = 6
# Monsters gather in the open much sooner than they find a fresh tunnel.
NIGHT_WEIGHT = 4
# In seconds under ground. The ore for a few iron tools takes less.
RISKY, DARK, SHIELD_PAYS, ARMOR_PAYS = 240, 360, 1200, 2400
# A shorter goal calls for no more than a weapon, by night. For a hungry bot, a goal counts as long from here on.
SHORT_SECONDS = 120
EXPOSED_SECONDS = 30
LONG_SECONDS = 600
HUNGRY = 14
# On real land a plan takes about this many times its estimate, and so reaches further into the night.
OVERRUN = 1.5
# Nobody knows how long a search will take.
SEARCH_SECONDS = 180
# A bot goes for a part this often at most within these seconds: it may fail to get it, or lose it in a death.
TRIES, PAUSE_SECONDS = 3, 600

_METALS = ("iron", "diamond", "netherite")


@dataclass(frozen=True)
class Provision:
    """One part of a kit."""

    switch: str
    """The mode that must be on."""
    choices: tuple[str, ...]
    """What the bot may get for it, the best first."""
    count: int = 1
    as_good: tuple[str, ...] = ()
    """What also does, if the bot has it."""
    is_worn: bool = False

    def is_lacking(self, inventory: Items) -> bool:
        """Half of it is enough, so that a bot does not go back for every bite."""
        return 2 * sum(inventory.get(item, 0) for item in (*self.choices, *self.as_good)) < self.count


WEAPON = Provision(
    "packing_gear",
    ("stone_sword", "wooden_sword"),
    as_good=(*(f"{metal}_{tool}" for metal in _METALS for tool in ("sword", "axe")), "stone_axe"),
)
FOOD = Provision(
    "packing_food",
    (
        *("bread", "cooked_beef", "cooked_porkchop", "cooked_mutton", "baked_potato", "cooked_chicken"),
        *("beef", "porkchop", "mutton"),
    ),
    count=4,
    as_good=("cooked_cod", "cooked_salmon", "cooked_rabbit", "golden_carrot", "pumpkin_pie"),
)
LIGHT = Provision("packing_light", ("torch",), count=8)
SHIELD = Provision("packing_gear", ("shield",), is_worn=True)
ARMOR = Provision(
    "packing_gear", ("iron_chestplate",), as_good=tuple(f"{metal}_chestplate" for metal in _METALS[1:]), is_worn=True
)
PROVISIONS = (WEAPON, FOOD, LIGHT, SHIELD, ARMOR)
"""The most needed first."""


def night_seconds(conditions: Conditions, seconds: float) -> float:
    """How many of the next seconds are night."""
    now = conditions.time_of_day
    if now is None or not conditions.has_day_cycle:
        return seconds if now is None or NIGHTFALL <= now < DAYBREAK else 0

    def night_ticks_until(tick: float) -> float:
        days, rest = divmod(tick, DAY_TICKS)
        return days * (DAYBREAK - NIGHTFALL) + min(max(rest, NIGHTFALL), DAYBREAK) - NIGHTFALL

    return (night_ticks_until(now + seconds * TICKS_PER_SECOND) - night_ticks_until(now)) / TICKS_PER_SECOND


def kit_for(bot: str, view: Observation, plan: Plan, known: Surroundings, worked: float = 0) -> list[Provision]:
    """What the bot should get first, and has not got. The goal has `worked` for so many seconds already."""
    own, seconds = [step for step in plan.steps if step.bot == bot], plan.estimate_seconds
    if not own or view.conditions.is_harmless:
        return []
    if worked + seconds < SHORT_SECONDS:  # one short goal after another is a whole night's work
        has_sky = view.conditions.time_of_day is not None
        is_exposed = has_sky and night_seconds(view.conditions, OVERRUN * seconds) >= EXPOSED_SECONDS
        return _lacking(view, [WEAPON] if is_exposed else [])
    mining = sum(step.estimate_seconds for step in own if _is_under_ground(step, known))
    risk = max(mining, NIGHT_WEIGHT * night_seconds(view.conditions, OVERRUN * seconds))
    is_long = seconds >= LONG_SECONDS or view.conditions.food <= HUNGRY
    is_due = {
        WEAPON: risk >= RISKY,
        FOOD: risk >= RISKY or is_long,  # only a well-fed bot heals
        LIGHT: risk >= DARK,
        SHIELD: risk >= SHIELD_PAYS,
        ARMOR: risk >= ARMOR_PAYS,
    }
    return _lacking(view, (each for each in PROVISIONS if is_due[each]))


def seconds_to_evening(view: Observation) -> float:
    """Until the hive should think of a bot's kit again, even if the plan is going well."""
    now, conditions = view.conditions.time_of_day, view.conditions
    if now is None or not conditions.has_day_cycle or conditions.is_harmless or not _lacking(view, [WEAPON, FOOD]):
        return math.inf
    return ((EVENING - now - 1) % DAY_TICKS + 1) / TICKS_PER_SECOND


def kit_for_search(view: Observation) -> list[Provision]:
    """A scout that walks into the night takes a weapon."""
    risk = NIGHT_WEIGHT * night_seconds(view.conditions, SEARCH_SECONDS)
    return _lacking(view, [WEAPON]) if risk >= RISKY and not view.conditions.is_harmless else []


class Attempts:
    """When each bot of a goal went for each part, so that kits never keep a goal from its work."""

    def __init__(self) -> None:
        self._times: dict[tuple[str, Provision], list[float]] = defaultdict(list)

    def still_open(self, kits: Mapping[str, Collection[Provision]], now: float) -> dict[str, list[Provision]]:
        def is_open(bot: str, part: Provision) -> bool:
            return sum(now - at < PAUSE_SECONDS for at in self._times[bot, part]) < TRIES

        left = {bot: [part for part in kit if is_open(bot, part)] for bot, kit in kits.items()}
        return {bot: kit for bot, kit in left.items() if kit}

    def note(self, kits: Mapping[str, Collection[Provision]], planned: Collection[str], now: float) -> None:
        """What could not even be planned is not thought about again for a while."""
        for bot, kit in kits.items():
            for part in kit:
                self._times[bot, part] += [now] * (1 if any(item in planned for item in part.choices) else TRIES)


def without_kit(inventory: Items) -> Items:
    """What a bot can give to others. A part that it lacks is no kit yet, and counts towards what it is to get."""
    left = Counter(inventory)
    for part in (part for part in PROVISIONS if not part.is_lacking(inventory)):
        held = [item for item in (*part.as_good, *part.choices) for _ in range(left[item])]
        left -= Counter(held[: part.count])
    return dict(left)


def _lacking(view: Observation, parts: Iterable[Provision]) -> list[Provision]:
    return [part for part in parts if part.switch in view.modes and part.is_lacking(view.inventory)]


def _is_under_ground(step: Step, known: Surroundings) -> bool:
    work = step.work
    if not isinstance(work, Collect):
        return False
    is_buried = any(deposit.position == work.near and deposit.cover >= MINE_COVER for deposit in known.deposits)
    return work.prospects or is_buried or any(block.endswith("_ore") for block in work.blocks)
