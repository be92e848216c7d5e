"""What a declaration is made of. Its fields are the arguments, and its name is that of the function in the body."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, Never, Self

from pydantic import Field
from typing_extensions import TypeVar

from minehive_proto.basics import Items, Message, Outcome, Position, describe_items

CommonCode = Literal[
    "cancelled", "timed_out", "died", "other_dimension", "disconnected", "no_answer", "fault",
    "no_path", "stuck", "not_seen", "none_nearby", "gone", "unknown",
    "not_allowed", "claimed", "refused", "closed",
    "missing_items", "inventory_full", "no_room", "needs_tool", "unbreakable",
]  # fmt: skip
"""Any skill may fail in these ways, since all walk, dig and hold things by the same means."""

ADDS_UP = object()
"""Marks a count of what was achieved. When a skill resumes after an interruption, those of its parts are added."""
Tally = Annotated[Items, Field(default_factory=dict), ADDS_UP]
Total = Annotated[int, Field(default=0), ADDS_UP]
Stock = Annotated[Items, Field(default_factory=dict)]


class Result(Message):
    """An outcome's `data`. A skill may end at any moment, so every field has a default."""

    discarded: Tally
    unknown: Stock
    """Items that were on their way, and may or may not have arrived."""

    @classmethod
    def tallies(cls) -> list[str]:
        return [name for name, field in cls.model_fields.items() if ADDS_UP in field.metadata]


class Gained(Result):
    gained: Tally


R = TypeVar("R", bound=Result, default=Result, covariant=True)
Code = TypeVar("Code", bound=str, default=Never, covariant=True)
Answer = TypeVar("Answer", bound=Message, covariant=True)


class Report(Outcome, Generic[R, Code]):
    """A skill's outcome, with its `data` read as the skill declares it."""

    result: R = Field(exclude=True)

    @property
    def code(self) -> Code | CommonCode | None:
        return self.data.get("code")


class Declaration(Message):
    kind: ClassVar[str]
    """The name of the class, as in `moveAway`."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.kind = vars(cls).get("kind", cls.__name__[0].lower() + cls.__name__[1:])

    @classmethod
    def parameters(cls) -> tuple[Any, ...]:
        """What stands in the brackets of its `Skill[...]` or `Query[...]`."""
        given = (base.__pydantic_generic_metadata__["args"] for base in cls.__mro__ if issubclass(base, Declaration))
        return next(filter(None, given), (Result, Never))

    def arguments(self) -> dict[str, Any]:
        """As the body gets them: with every default, and without those that are None."""
        return self.model_dump(mode="json", exclude_none=True)


class Query(Declaration, Generic[Answer]):
    """Needs no limbs, so it is answered while a skill runs."""


class Sought(NamedTuple):
    """Blocks or animals that were seen near a place."""

    names: list[str]
    near: Position
    is_animal: bool = False


class Skill(Declaration, Generic[R, Code]):
    """`Skill[its result, its own failure codes]`."""

    command: ClassVar[str] = ""
    """A bot that may not be given this command gets no such step of the hive."""
    is_divisible: ClassVar[bool] = False
    """The hive may call it off halfway, at no loss."""
    only_adds: ClassVar[bool] = False
    """A plan that is made while it runs still holds once it is called off."""
    is_seen_through: ClassVar[bool] = False
    """Half of it leaves items in a window, a furnace or the air, so the hive lets a bot's own goal finish it."""
    is_handover: ClassVar[bool] = False
    awaits_drops: ClassVar[bool] = False
    """Other bots leave the items that lie around it alone."""
    is_pastime: ClassVar[bool] = False
    """The bot counts as idle meanwhile."""
    ignores_claims: ClassVar[bool] = False
    """It may dig where another has claimed a site."""
    fits_in_shelter: ClassVar[bool] = False
    """Before any other skill, a bot that has dug in for the night climbs out and fills its hole."""
    shapes_land: ClassVar[bool] = False
    """What it digs and piles up is what was asked for, or it clears up by itself, so tidying leaves that alone."""
    posts_bot: ClassVar[bool] = False
    """After an order that came to it, the bot is where its user wants it."""
    roams: ClassVar[bool] = False
    """It ends wherever the work has led, so the bot may leave that place to tidy."""
    needs_silk_touch: ClassVar[bool] = False
    moves_items: ClassVar[bool] = False
    """If it is cut short, the hive counts them again before it plans on."""
    arrivals: ClassVar[str] = ""
    """The field of its result that counts the items which have arrived."""
    station_field: ClassVar[str] = ""
    """The argument that says where its table, furnace or chest stands."""

    @property
    def sought(self) -> Sought | None:
        """What it counts on finding. If it fails, the hive plans without that."""
        return None

    @property
    def wait_seconds(self) -> float:
        """How long it may have to wait for what grows, even if the plan expects that to be over by then."""
        return 0

    @property
    def station(self) -> Position | None:
        return getattr(self, self.station_field, None)

    @property
    def station_from(self) -> int | None:
        """The number of the step that places its station."""
        return getattr(self, f"{self.station_field}_from", None)

    def placed_by(self, number: int) -> Self:
        return self.model_copy(update={f"{self.station_field}_from": number})

    @property
    def gains(self) -> Items:
        return {}

    @property
    def spends(self) -> Items:
        return {}

    @property
    def named_items(self) -> list[str]:
        """Those that it makes, moves or uses, and that modes therefore leave alone."""
        return list(self.gains | self.spends)

    def result_of(self, data: Mapping[str, Any]) -> R:
        result_type: type[R] = self.parameters()[0]
        return result_type.model_validate(data)

    def code_of(self, data: Mapping[str, Any]) -> Code | CommonCode | None:
        return data.get("code")

    def describe(self) -> str:
        return f"{self.kind} {describe_items(self.gains or self.spends)}"


AnySkill = Skill[Result, str]


class Getting(Skill[R, Code]):
    """Goes on until the bot holds `count` more of `item`."""

    item: str
    count: int

    @property
    def gains(self) -> Items:
        return {self.item: self.count}


class Parting(Skill[R, Code]):
    items: Items

    @property
    def spends(self) -> Items:
        return self.items
