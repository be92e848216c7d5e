"""What the planner is asked, and its two answers."""

from pydantic import Field

from minehive_planner.patience import Patience
from minehive_proto.basics import Items, Message, Position
from minehive_proto.hive.steps import Step
from minehive_proto.world.surroundings import Surroundings

# As good as no limit: the planner's own effort ends a plan first.
ALL_LOADS = 1000


class Worker(Message):
    name: str
    position: Position
    inventory: Items
    wear: Items = Field(default_factory=dict, description="The durability that its tools of each kind have lost.")
    has_silk_touch: bool = Field(default=False, description="On a pickaxe that is left out of its inventory here.")
    barred: list[str] = Field(default_factory=list, description="Kinds of step that it may not be given.")


class Player(Message):
    name: str
    position: Position


class LoadTerms(Message):
    """For bots that take on a part of a large order while others work on the rest."""

    share: float = Field(default=1, description="Of the work that is left, the most that they take on.")
    most_seconds: float | None = Field(default=None, description="With 0, they only bring what they hold.")
    shunned: list[str] = Field(default_factory=list, description="Items that they are not to make or gather.")


class Lead(Message):
    """A block or an animal that nobody has seen."""

    name: str
    is_animal: bool
    kinds: float = Field(description="How many of a large order hang on it. One that lacks two things counts half.")


class Problem(Surroundings):
    """At most one of `holder`, `chest`, `player`, `shares` and `spread` is set. With none, any one bot holds it."""

    goal: Items
    workers: list[Worker]
    holder: str | None = Field(default=None, description="The bot that must end up with the goal.")
    chest: Position | None = Field(default=None, description="The goal is added to this chest, by any bots.")
    loads: int = Field(
        default=0,
        description="Above 0 for a large order. `chest` then stands for as many chests as it takes, and as much of the "
        "goal is planned as can be had in so many loads.",
    )
    load: LoadTerms = LoadTerms()
    player: Player | None = Field(default=None, description="The goal is handed to this player, by any bots.")
    shares: dict[str, Items] = Field(default_factory=dict, description="What each bot must hold; the goal is the sum.")
    spread: bool = Field(default=False, description="The team holds the goal between them, no matter who.")
    patience: Patience = Patience.CROPS


class Plan(Message):
    steps: list[Step]
    holder: str | None
    estimate_seconds: float
    lower_bound_seconds: float = 0
    rest: Items = Field(default_factory=dict, description="What it leaves of a large order to later plans.")
    leads: list[Lead] = Field(default_factory=list)


class Impossible(Message):
    missing: Items = Field(description="What would make the goal possible; empty if the cause is not a lack of items.")
    reason: str
    blocks: list[str] = Field(default_factory=list, description="Blocks and crops that would give what is missing.")
    animals: list[str] = Field(default_factory=list, description="Animals that would give what is missing.")
    other_blocks: list[str] = Field(default_factory=list, description="Those that would open another way to the goal.")
    other_animals: list[str] = Field(default_factory=list, description="Those that would open another way to the goal.")
    sources: dict[str, list[str]] = Field(default_factory=dict, description="For each missing item, what gives it.")
    causes: dict[str, str] = Field(default_factory=dict, description="For each missing item, why it is.")
    is_hopeless: bool = Field(default=False, description="No search would find some of it; only a chest could hold it.")
    leads: list[Lead] = Field(default_factory=list)
