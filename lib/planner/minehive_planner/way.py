"""What every way of getting an item says of itself. The rest of the planner knows a way by this alone."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import ClassVar, NamedTuple

from minehive_game.data import GameData
from minehive_game.recipes import Choices
from minehive_planner.patience import Patience
from minehive_proto.basics import Items, Position
from minehive_proto.skills.skill import AnySkill
from minehive_proto.world.surroundings import Surroundings

TABLE = "crafting_table"
# Those that bots put down for themselves.
BENCHES = ("stonecutter", "smithing_table", "brewing_stand")
# Not items of the game: what recipes use, as digs use a tool. A cooker is a furnace or a smoker,
# and a smelter a furnace or a blast furnace.
STANDING_TABLE = "a standing table"
STANDING_FURNACE = "a standing furnace"
STANDING_COOKER = "a standing cooker"
STANDING_SMELTER = "a standing smelter"
FUEL_INSIDE = "fuel in a furnace"
TOOL_TIERS = ("wooden", "stone", "copper", "iron", "golden", "diamond", "netherite", "shears")
OTHER_COLOURS = 15


def standing(block: str) -> str:
    """As the above, for a bench."""
    return f"a standing {block}"


class Origin(NamedTuple):
    """A kind of block, crop or animal. A chicken is both an animal and an item."""

    name: str
    is_animal: bool = False


class Growth(NamedTuple):
    """Of a way whose last step has to wait for nature. Any steps before that sow, and the bot is free in between."""

    seed: str = ""
    """As many as can be had are sown, up to `plants`. One will do, since the field widens with every harvest."""
    most_plants: int = 1
    once: tuple[str, ...] = ()
    """One of each is spent on the field, however many runs it has."""
    slowness: float = 1
    """How many times as long as its site's `ripens_in` one harvest takes."""
    least_seconds: float = 0

    @property
    def outlay(self) -> tuple[str, ...]:
        """The least that a start takes."""
        return (self.seed, *self.once) if self.seed else self.once

    def plants(self, runs: int) -> int:
        """With some to spare, since the slowest plant takes twice as long as most."""
        return min(self.most_plants, runs + 2 + runs // 4)

    def seconds(self, ripens_in: float, runs: int = 1, plants: int = 1, room: int = 1) -> float:
        harvests = 0
        while runs > 0:
            plants = min(plants, max(1, room))
            harvests, runs, plants = harvests + 1, runs - plants, 2 * plants
        return max(self.least_seconds, harvests * self.slowness * ripens_in)


@dataclass(frozen=True, eq=False, kw_only=True)
class Way(ABC):
    """One run takes `needs` and gives `count` of `result`. Mark a subclass `@final`, so that mypy finds omissions."""

    game: GameData
    result: str
    count: int = 1
    needs: dict[Choices, int] = field(default_factory=dict)
    shared: tuple[tuple[str, int], ...] = ()
    """Items that it takes besides, each with the number of runs that one is enough for."""
    origin: Origin | None = None
    """What must have been sighted. The bot goes there, and a refusal names it as what to look for."""
    units: int = 1
    """The blocks, plants or animals that one run uses up. Milking uses up none."""
    tools: Choices = ()
    """It takes one of these, simplest first."""
    tool: str | None = None
    """Set by the catalogue, which lists a way once for each of its `tools`."""
    speeds: Mapping[str, float] = field(default_factory=dict)
    """The tools that make it quicker."""
    gear: tuple[Choices, ...] = ()
    """The bot must have one of each with it, and keeps that: a shield, or the water that casts obsidian."""
    station: str | None = None
    bench: ClassVar[str] = ""
    """The block that it works at, if that is neither a table nor a furnace."""
    batch: ClassVar[int] = 1
    """So many runs go into its bench together, and fewer take as long. The bot waits by it, and has it to itself."""
    fuels: Choices = ()
    waits: Mapping[str, float] = field(default_factory=dict)
    """The furnaces that can do it while the bot is away, each with the seconds of one run."""
    growth: Growth | None = None
    patience: Patience = Patience.NONE
    """Only a problem with as much is offered it."""
    is_cultivated: ClassVar[bool] = False
    """It multiplies what the land has to give first, so nobody looks for its origin."""
    is_optional: ClassVar[bool] = False
    """Its results can be had without its bench, so a bot goes to one, or makes one, only if that pays."""
    is_precious: ClassVar[bool] = False
    """It uses up what cannot be replaced, so it is gone only for a goal that names its result, and never for a tool."""
    kills: ClassVar[bool] = False
    cover_blocks: ClassVar[int] = 0
    """What each bot of a party packs to wall itself in with. It heals there, so it does not go without food either."""
    by_name_only: ClassVar[bool] = False
    """A recipe that takes its result among other things never gains by it, so it is left out of such plans."""

    @staticmethod
    @abstractmethod
    def offers(game: GameData) -> Iterator["Way"]:
        """All that it can give in this version of the game."""

    @staticmethod
    def sighted(game: GameData, known: Surroundings) -> Iterator["Way"]:
        """Those that exist only because a bot has seen them."""
        return iter(())

    @staticmethod
    def shortcuts(game: GameData, goal: Items, at_hand: Collection[str]) -> Iterator["Way"]:
        """Those that only save work, if the goal is large or they are at hand. Other plans are spared the thought."""
        return iter(())

    @property
    @abstractmethod
    def skill(self) -> type[AnySkill]:
        """A bot that is barred from this does not go this way."""

    @abstractmethod
    def seconds(self, tool: str | None) -> float:
        """The bot's work on one unit."""

    @abstractmethod
    def steps(self, portion: "Portion") -> Iterator[AnySkill]: ...

    @property
    def step_seconds(self) -> float:
        """What a step takes besides, however many runs it has."""
        return 0

    @property
    def wear(self) -> int:
        """The uses that one run costs the tool."""
        return self.units

    @property
    def is_reliable(self) -> bool:
        """Whether to send bots looking for its origin when the result is short. A rare drop is a last resort."""
        return self.units <= 1

    @cached_property
    def makes(self) -> Items:
        left = {self.game.remainders.get(choices[0]): cells for choices, cells in self.needs.items()}
        return {self.result: self.count} | {item: count for item, count in left.items() if item}

    @cached_property
    def uses(self) -> list[str]:
        """What must be at hand, and stays."""
        return [each for each in (self.tool, self.station, self.bench and standing(self.bench)) if each]

    @property
    def outlay(self) -> tuple[str, ...]:
        """What is spent once, however many runs it has."""
        return self.growth.outlay if self.growth else ()

    @cached_property
    def inputs(self) -> list[Choices]:
        single = [(each,) for each in (*self.uses, *self.outlay, *dict(self.shared))]
        return [*self.needs, *self.gear, *single, *([self.fuels] if self.fuels else [])]

    @cached_property
    def recolours(self) -> frozenset[str]:
        """The other colours of its result that it takes. No colour is worth making only to be dyed again."""
        kind = self.result.rpartition("_")[2]
        many = (choices for choices in self.needs if len(choices) >= OTHER_COLOURS)
        return frozenset(item for choices in many for item in choices if item.endswith(kind))

    @cached_property
    def is_labour(self) -> bool:
        """It takes more than a few clicks, so it is worth avoiding, or sharing out."""
        return bool(self.waits or self.seconds(self.tool))

    @property
    def has_simplest_tool(self) -> bool:
        return not self.tools or self.tool == self.tools[0]

    def differs_by_tool(self, other: "Way") -> bool:
        is_alike = (self.origin, self.needs, self.growth) == (other.origin, other.needs, other.growth)
        return bool(self.tools) and self.tools == other.tools and is_alike


class Portion(NamedTuple):
    """The runs of a way that one bot does in one go, as the schedule has settled them."""

    way: Way
    runs: int
    near: Position
    items: Items
    """Those that fill the way's needs."""
    station: Position | None = None
    """Unset if the plan has yet to place it."""
    furnace: str = ""
    fuel: Items | None = None
    is_unseen: bool = False
    """The origin is only presumed to lie there."""
    held: int | None = None
    """What the bot should hold of the result by then. It is set if a shaft may have given it more."""
    wait_seconds: float = 0
    """How long it has to grow."""

    @property
    def total(self) -> int:
        return self.runs * self.way.count


@cache
def simplest_first(tools: Choices) -> Choices:
    return tuple(sorted(tools, key=lambda tool: TOOL_TIERS.index(tool.split("_")[0])))
