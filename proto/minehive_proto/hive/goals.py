"""Messages about the hive's goals."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import AwareDatetime, Base64Bytes, ConfigDict, Field, StrictInt, model_validator

from minehive_proto.agents.messages import AgentRef
from minehive_proto.basics import (
    OVERWORLD,
    BotName,
    Dimension,
    Ending,
    Items,
    Message,
    Outcome,
    Position,
    Text,
    describe_items,
    in_dimension,
    sum_up_items,
)
from minehive_proto.hive.goal_accounts import GoalAccount
from minehive_proto.hive.goal_progress import Progress
from minehive_proto.hive.steps import Step
from minehive_proto.hive.time_spent import TimeSpent
from minehive_proto.world.belongings import Permit
from minehive_proto.world.blueprints import Blueprint, Box, MineCollabBlueprint
from minehive_proto.world.land_jobs import LandJob

GoalStatus = Literal["queued", "running"] | Ending
StepStatus = Literal["waiting", "running"] | Ending
USUAL_GOAL_SECONDS = 3600
MAX_GOAL_SECONDS = 86400
SHORT_ID = 6
MAX_SOURCES = 16
MAX_KINDS = 2000
MAX_SCHEMATIC_MEGABYTES = 8
MOST_CHESTS_TOLD = 9
CALLED_OFF = "The hive called the step off."
OPEN_GOAL = ("queued", "running")
OPEN_STEP = ("waiting", "running")


class Terms(Message):
    """When a goal is met, other than by one bot holding its items. They are stored, so each needs a default."""

    chest: Position | None = Field(default=None, description="The items go into the chest that stands here.")
    keep: bool = Field(default=False, description="Keep that many in the chest, until the goal is cancelled.")
    in_chests: bool = Field(default=False, description="A large order: chests are put up for it, beside any named.")
    chests_near: Position | None = Field(default=None, description="Where. Default: by `chest`, or by the team.")
    player: BotName | None = Field(default=None, description="The items are handed to this player.")
    shares: dict[BotName, Items] = Field(default_factory=dict, description="What each of these bots must hold.")
    blueprint: Blueprint | None = Field(default=None, description="A building that must stand.")
    departures: list[str] = Field(default=[], description="How the blueprint differs from the file that it came from.")
    stand_ins: bool = Field(
        default=False, description="Blocks that cannot be got are swapped for the nearest that can."
    )
    takes_any_wood: bool = Field(default=False, description="Its oak gives way to the wood that grows nearby.")
    gets_footing: bool = Field(default=False, description="A foundation is added where the ground falls away.")
    near: Position | None = Field(default=None, description="The hive chooses the building's site, near this place.")
    has_site: bool = Field(default=True, description="If not, the blueprint is yet to be moved to one.")
    force: bool = Field(default=False, description="The building may replace what is built on its site.")
    to_dig_out: list[tuple[int, int, int, str]] | None = Field(
        default=None, description="What was built on the site when work began. None until the site has been judged."
    )
    land: LandJob | None = Field(default=None, description="Area work or an undo, from which the blueprint is drawn.")
    sources: list[Position] = Field(default=[], description="Chests and furnaces whose contents it may use.")
    recruits: bool = Field(default=False, description="No bots were named, so any that comes free joins the team.")
    is_own: bool = Field(default=False, description="One bot's own goal, which gives way to the swarm's.")
    is_for_job: bool = Field(
        default=False, description="The build of a request, deal or vote. It comes first, and clears only plants."
    )
    listener: BotName | None = Field(default=None, description="The bot that was told. Stopping it ends the goal.")
    stopped: list[BotName] = Field(default_factory=list, description="Bots that were stopped, and are left alone.")
    dimension: Dimension | None = Field(default=None, description="Of all its positions. None until a bot is seen.")
    seed: str | None = Field(default=None, description="The hashed seed of the save in which work began.")

    def permit(self, goal: str) -> Permit:
        targets = [self.chest] if self.chest else []
        return Permit(goal=goal, sources=self.sources, targets=targets, spares_sources=self.keep)


class FilledChest(Message):
    position: Position
    items: Items


def tell_chests(chests: Sequence[FilledChest]) -> str:
    places = "; ".join(str(chest.position) for chest in chests[:MOST_CHESTS_TOLD])
    if (more := len(chests) - MOST_CHESTS_TOLD) > 0:
        places += f"; and {more} more that `minehive goal --list --json` lists"
    return f"{len(chests)} chests, at {places}" if len(chests) > 1 else f"the chest at {places}"


class Standing(Message):
    """How far a goal has come."""

    achieved: Items = Field(default_factory=dict, description="The goal's items, or a building's blocks, so far.")
    missing: Items = Field(default_factory=dict)
    unknown: Items = Field(default_factory=dict, description="May or may not have arrived, so it is in neither count.")
    carried: Items = Field(default_factory=dict, description="The part of `missing` that the team has in its pockets.")
    chests: list[FilledChest] = Field(default=[], description="What a large order has put where.")
    advice: str = Field(default="", description="How to allow it a chest that may hold what it lacks.")
    estimate_seconds: float | None = Field(default=None, description="For the current plan, when it was made.")
    lower_bound_seconds: float | None = Field(default=None, description="No plan could have been shorter than this.")
    later_seconds: float | None = Field(default=None, description="For what is to follow the current plan, if known.")


Counts = Annotated[dict[Text, StrictInt], Field(max_length=100)]


class NewGoal(Message):
    """Give `text`, `items`, `shares`, `blueprint` or `schematic`. Items go to `holder`, `chest` or `player`."""

    model_config = ConfigDict(extra="forbid")

    text: Text | None = Field(None, description="Items, with or without where they go, or a building.")
    items: dict[Text, StrictInt] | None = Field(None, max_length=MAX_KINDS)
    shares: dict[BotName, Counts] | None = Field(
        None, min_length=1, max_length=1000, description="What each of these bots must hold."
    )
    blueprint: MineCollabBlueprint | None = Field(None, description="A building, in MineCollab's form.")
    schematic: Base64Bytes | None = Field(
        None, description="A building: a .schem, .litematic, .schematic or structure .nbt file, in base64."
    )
    corner: Position | None = Field(None, description="The schematic's lowest north-west one. Default: a free site.")
    rotate: Literal[0, 90, 180, 270] = Field(0, description="Turns a blueprint or schematic clockwise.")
    replace: dict[Text, Text] = Field(
        {}, max_length=200, description='Swaps its blocks, woods or colours, as in {"oak": "spruce"}.'
    )
    stand_ins: bool = Field(False, description="Swap a building's blocks that cannot be got for the nearest that can.")
    undo: Text | None = Field(None, description='The id of a building or area goal to take back, or "last".')
    agents: list[BotName] | None = Field(None, min_length=1, max_length=1000, description="Default: every agent.")
    holder: BotName | None = Field(None, description="Who ends up with the items. Default: the planner chooses.")
    chest: Position | None = Field(None, description="The items go into the chest that stands here.")
    in_chests: bool = Field(False, description="The bots put up chests for the items. Large orders need not say so.")
    keep: bool = Field(False, description="Keep that many in the chest, until the goal is cancelled.")
    player: BotName | None = Field(None, description="The items are handed to this player.")
    sources: list[Position] = Field(
        [], max_length=MAX_SOURCES, description="Chests and furnaces whose contents the goal may use up."
    )
    at: Position | None = Field(
        None, description="A building that names no place gets a free site near this one. Default: where the team is."
    )
    dimension: Dimension | None = Field(
        None, description="Where it is worked on. `chest`, `sources` and `at` may name it too. Default: the bots' own."
    )
    force: bool = Field(False, description="Let a building replace what is built on its site. Contents are kept.")
    timeout_seconds: float | None = Field(
        None, gt=0, le=MAX_GOAL_SECONDS, description=f"Default: {USUAL_GOAL_SECONDS}. A standing goal has no limit."
    )

    @model_validator(mode="before")
    @classmethod
    def _has_one_dimension(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        sources = given["sources"] if isinstance(given.get("sources"), list) else []
        parts = (
            part
            for part in (given, given.get("chest"), given.get("at"), given.get("corner"), *sources)
            if isinstance(part, dict)
        )
        named = [part["dimension"] for part in parts if part.get("dimension") is not None]
        if any(name != named[0] for name in named):
            raise ValueError("all of a goal's places must be in one dimension")
        return given | {"dimension": named[0]} if named else given

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        forms = (self.text, self.items, self.shares, self.blueprint, self.schematic, self.undo)
        if sum(form is not None for form in forms) != 1:
            raise ValueError(
                'give either "text", such as "3 stone_pickaxe", or "items", such as {"torch": 16}, '
                'or "shares", "blueprint", "schematic" or "undo", and only one of them'
            )
        if (self.rotate or self.replace) and self.blueprint is None and self.schematic is None:
            raise ValueError('"rotate" and "replace" go with "blueprint" or "schematic"')
        if self.corner and (self.at or self.schematic is None):
            raise ValueError('"corner" goes with "schematic", in place of "at"')
        return self


class AskedGoal(Message):
    goal: NewGoal
    speaker: BotName | None = Field(default=None, description='The player whom "me" and "here" refer to.')
    is_speaker_playing: bool = Field(default=False, description="The speaker is on the server, and so has a place.")
    is_typed: bool = Field(default=False, description='No model of the swarm wrote it, so its word "force" counts.')
    listener: BotName | None = Field(default=None, description="The bot that was told. It gets what goes nowhere else.")
    is_own: bool = False
    usual_seconds: float = Field(default=USUAL_GOAL_SECONDS, description="The time limit, unless the goal sets one.")
    asked_at: AwareDatetime = Field(default_factory=lambda: datetime.now(UTC), description="A later stop ends it.")


class GoalRef(Message):
    id: Text


class GoalQuery(Message):
    before: Text | None = Field(default=None, description="An ended goal's id: only those that ended before it.")
    limit: int = Field(default=20, ge=1, le=100, description="Of the goals that have ended.")


class StepView(Message):
    id: str
    bot: str
    kind: str
    text: str
    status: StepStatus
    reason: str
    data: dict[str, Any]
    after: list[str] = Field(default=[], description="Ids of the steps that must be done first.")
    estimate_seconds: float = 0
    started_seconds: float | None = Field(default=None, description="When it started, from the goal's acceptance.")
    ended_seconds: float | None = None


class PlanView(Message):
    revision: int = Field(description="How many plans have been made; 0 before the first.")
    steps: list[StepView] = Field(description="The steps that earlier plans ran, then the current plan's.")


class Purpose(Message):
    """What a goal was understood to be."""

    items: Items
    agents: list[str]
    holder: str | None
    chest: Position | None = None
    in_chests: bool = Field(default=False, description="The bots put up as many chests as it takes.")
    keep: bool = False
    player: str | None = None
    shares: dict[str, Items] = Field(default_factory=dict)
    sources: list[Position] = Field(default=[], description="Chests and furnaces whose contents it may use.")
    site: Position | None = Field(default=None, description="A building's first corner; `items` are its materials.")
    bounds: Box | None = Field(default=None, description="The space that a building takes up, once it has a site.")
    near: Position | None = Field(default=None, description="The hive chooses the site near this, once a bot sees it.")
    dimension: Dimension | None = Field(default=None, description="Of all its positions. Null until a bot is seen.")
    work: str = Field(
        default="", description="Area work or an undo, in words. Among its `items`, air counts the digging."
    )
    force: bool = False
    departures: list[str] = Field(default=[], description="What a schematic has that is not built as drawn, and why.")

    def describe(self) -> str:
        return self._describe_outcome() + in_dimension(self.dimension)

    def _describe_outcome(self) -> str:
        if self.work:
            return self.work
        items = sum_up_items(self.items) if self.in_chests or self.site or self.near else describe_items(self.items)
        if self.in_chests:
            return f"{items} into " + (f"the chest at {self.chest} and new ones" if self.chest else "new chests")
        if self.site:
            return f"a building of {items} at {self.site}"
        if self.near:
            return f"a building of {items} near {self.near}"
        if self.chest:
            return f"{items} {'kept in' if self.keep else 'into'} the chest at {self.chest}"
        if self.shares:
            return "; ".join(f"{describe_items(share)} for {bot}" for bot, share in self.shares.items())
        return f"{items} for {self.player}" if self.player else items


class PlannedStep(Message):
    number: int
    bot: str
    kind: str
    text: str
    after: list[int] = Field(description="Numbers of the steps that must be done first.")
    estimate_seconds: float


class Preview(Purpose):
    """The first plan that a goal would get. For a building, it is the plan to get the materials."""

    possible: bool
    reason: str = Field(default="", description="Why there is no plan, or none yet for a part of a large order.")
    missing: Items = Field(
        default_factory=dict, description="What would make a plan possible, or the part of a large order without one."
    )
    steps: list[PlannedStep] = Field(default_factory=list)
    estimate_seconds: float | None = None
    lower_bound_seconds: float | None = Field(default=None, description="No plan could be shorter than this.")
    hard_to_get: dict[str, str] = Field(
        default={}, description="A building's materials that cannot be got, or take Silk Touch or the Nether, and why."
    )
    laying_seconds: float | None = Field(default=None, description="For a building, once the materials are there.")
    picture: str | None = Field(default=None, description="Of a building: a PNG, in base64.")


class CraftingQuery(Message):
    agent: BotName
    item: str
    count: int = Field(description="This many more than the bot holds.")


class GoalSummary(Purpose, Standing, GoalAccount):
    id: str
    status: GoalStatus
    reason: str
    seconds: float = Field(description="From acceptance to the end, or to now.")
    model_calls: int
    tokens: int
    text: str | None = Field(default=None, description="The words in which it was asked for.")
    accepted_at: datetime | None = None
    progress: Progress = Progress()

    def shortfall(self) -> str:
        """Nothing for a goal that is met, or that had not begun."""
        if self.status in ("done", "refused") or not (self.missing or self.unknown):
            return ""
        unknown = f" Unknown: {describe_items(self.unknown)}." if self.unknown else ""
        told = sum_up_items if self.in_chests else describe_items
        where = f", in {tell_chests(self.chests)}" if self.chests else ""
        return f"Achieved: {told(self.achieved)}{where}. Missing: {told(self.missing)}.{unknown}"

    def tell(self) -> str:
        """How it stands, or how it ended."""
        return " ".join(filter(None, [self.reason, self.shortfall(), *self.departures, self.tell_account()]))


class Goal(GoalSummary):
    plan: PlanView
    time: dict[str, TimeSpent] = Field(default={}, description="Where each bot's seconds have gone.")


class GoalList(Message):
    goals: list[GoalSummary]


class Withdrawal(Message):
    agent: BotName
    keep: str | None = Field(description="The id of a goal that goes on.")


class CurrentGoal(Message):
    goal: Goal | None


class Hive(Message):
    enabled: bool


class StepOrder(Message):
    agent: AgentRef
    id: str
    step: Step
    seconds: float
    keep: list[str] = Field([], description="Items that the goal wants or its plan uses, which modes leave alone.")
    frees: list[str] = Field([], description="Items that earlier steps kept, and which modes may use from now on.")
    permit: Permit = Permit()
    dimension: Dimension = OVERWORLD
    partner_at: Position | None = Field(default=None, description="Where the receiver of a hand-over is.")
    goal_seconds: float | None = Field(default=None, description="The goal's age. An older endless order gives way.")
    is_last: bool = Field(default=False, description="The plan has no further step for this bot.")
    next_place: Position | None = Field(default=None, description="Where the bot's next step is, if that is known.")


class StepIds(Message):
    ids: list[str]


class StepEnded(Message):
    id: str
    agent: BotName
    outcome: Outcome
    spent: TimeSpent = TimeSpent()
