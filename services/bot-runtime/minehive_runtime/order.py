"""What a running command has to work with."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, ValidationInfo
from pydantic.fields import FieldInfo

from minehive_game.data import GameData
from minehive_game.words.names import UnknownName, block_name, item_name
from minehive_proto import subjects
from minehive_proto.agents.messages import AgentRef, Caller
from minehive_proto.basics import MAX_COORDINATE, Items, Place, Position
from minehive_proto.faults import Fault
from minehive_proto.skills.looking import Worn
from minehive_runtime.body_link.frames import Senses
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.parts import AgentParts

ALL = "all"


class Refusal(Exception):
    """Ends a command as refused, with this text."""


@dataclass(frozen=True)
class Order(AgentParts):
    caller: Caller
    game: GameData
    limbs: Limbs
    goes_on: Callable[[str], None]
    """Tells a turn, once and in these words, that the command has no end to wait for."""
    is_typed: bool = False
    """The caller wrote the command itself, and no model or tool did in its name."""

    @property
    def agent(self) -> AgentRef:
        return self.session.ref

    @property
    def senses(self) -> Senses:
        return self.body.senses

    async def position_of_bot(self, name: str) -> Position | None:
        """A bot on another runtime can be asked where it is, even out of sight. None for a player."""
        place = None
        with suppress(Fault):
            if bot := self.session.roster.latest.named(name):
                place = (await self.bus.call(subjects.VITALS.at(bot.runtime), bot.ref)).position
        return place and self.here(place, name)

    def here(self, place: Place, name: str) -> Position:
        """Refuses a place in another dimension, since its coordinates would lead to the wrong spot."""
        if reason := self.body.senses.against_reaching(name, place.dimension):
            raise Refusal(reason)
        return place.bare

    async def belongings(self) -> Items:
        """All that the bot carries and does not wear. Refuses if that is nothing."""
        worn = Counter((await self.body.ask(Worn())).worn)
        if not (items := Counter(self.senses.inventory) - worn):
            raise Refusal("I carry nothing.")
        return dict(items)

    def require_admin(self) -> None:
        if self.caller.role != "admin":
            raise Refusal(f"Only an admin may do that, and {self.caller.name}'s role is {self.caller.role}.")

    def require_operator(self) -> None:
        if reason := against_ordering(self.caller):
            raise Refusal(reason)

    def player(self, name: str) -> str:
        """The name as the server spells it. "Me" is the caller."""
        if name.strip().lower() == "me":
            if self.caller.name not in self.body.senses.players:
                raise Refusal('You are not in the game, so name a player in place of "me".')
            name = self.caller.name
        for player in self.body.senses.players:
            if player.lower() == name.strip().lower() and player != self.body.name:
                return player
        raise Refusal(f"No other player named {name[:40]!r} is on the server.")


def against_ordering(caller: Caller) -> str:
    return (caller.role == "guest") * (
        f"{caller.name} is a guest, and only operators give orders. "
        f"The swarm's owner can change that with: minehive roles {caller.name} operator"
    )


def _game(info: ValidationInfo) -> GameData:
    assert isinstance(info.context, GameData)
    return info.context


def _block_or_item(text: str, info: ValidationInfo) -> str:
    try:
        return block_name(text, _game(info))
    except UnknownName:
        return item_name(text, _game(info))


def _item_or_all(text: str, info: ValidationInfo) -> str:
    return ALL if text.strip().lower() in (ALL, "everything") else item_name(text, _game(info))


def within(low: float | None, high: float | None, ends: Literal["[]", "[)", "(]", "()"] = "[)") -> FieldInfo:
    """A number's domain, for `Annotated`. A square bracket includes its end; None leaves that side open."""
    lower = {"ge" if ends[0] == "[" else "gt": low}
    upper = {"le" if ends[1] == "]" else "lt": high}
    domain: FieldInfo = Field(**lower, **upper)  # type: ignore[call-overload]
    return domain


BlockOrItemName = Annotated[str, AfterValidator(_block_or_item)]
ItemName = Annotated[str, AfterValidator(lambda text, info: item_name(text, _game(info)))]
ItemNameOrAll = Annotated[str, AfterValidator(_item_or_all)]
BlockName = Annotated[str, AfterValidator(lambda text, info: block_name(text, _game(info)))]
Count = Annotated[int, Field(ge=1, le=36 * 64)]
Distance = Annotated[float, Field(ge=0, le=512)]
Coordinate = Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
