"""A function for code is declared once: its signature gives its name and checks its arguments."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel, JsonValue, TypeAdapter, ValidationError
from pydantic.alias_generators import to_camel

from minehive_proto.basics import Outcome
from minehive_proto.faults import explain
from minehive_proto.profiles.profile import Profile
from minehive_runtime.commands.catalogue import arguments_of
from minehive_runtime.order import Order, Refusal

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Outcome]])

_ARGUMENTS: TypeAdapter[list[JsonValue]] = TypeAdapter(list[JsonValue])
# The functions that only read, by the command that shows the same.
_READERS = {
    "craftable": "world.getCraftableItems",
    "entities": "world.getNearbyEntities world.getNearestEntityWhere world.getNearbyEntityTypes "
    "world.getNearbyPlayers world.getNearbyPlayerNames bot.entities bot.nearestEntity bot.players",
    "nearbyBlocks": "world.getNearestFreeSpace world.getBlockAtPosition world.getSurroundingBlocks "
    "world.getFirstBlockAboveHead world.getNearestBlocks world.getNearestBlocksWhere world.getNearestBlock "
    "world.getNearbyBlockTypes bot.blockAt bot.findBlock bot.findBlocks",
}


@dataclass(frozen=True)
class CodeFunction:
    name: str
    command: str
    arguments: type[BaseModel]
    handler: Callable[..., Awaitable[Outcome]]

    def read(self, json: str, order: Order) -> dict[str, Any]:
        """As in JavaScript, arguments that are too many are ignored, and an undefined one takes its default."""
        names = self.arguments.model_fields
        try:
            given = zip(names, _ARGUMENTS.validate_json(json), strict=False)
            defined = {name: value for name, value in given if value is not None}
            return dict(self.arguments.model_validate(defined, context=order.game))
        except ValidationError as error:
            form = f"skills.{self.name}({', '.join(['bot', *names])})"
            raise Refusal(f"{explain(error).removesuffix('.')} - Write {form}") from None

    async def run(self, order: Order, arguments: dict[str, Any]) -> Outcome:
        require(order, self.command)
        return await self.handler(order, **arguments)


SKILLS: dict[str, CodeFunction] = {}


def skill(command: str = "", name: str = "") -> Callable[[Handler], Handler]:
    """Declare one of `skills.*`, which counts as this command. It is named after its handler by default."""

    def declare(handler: Handler) -> Handler:
        called = name or to_camel(handler.__name__)
        SKILLS[called] = CodeFunction(called, command, arguments_of(handler), handler)
        return handler

    return declare


def require(order: Order, command: str) -> None:
    if command and order.profile.blocks(command):
        raise Refusal(f"That counts as !{command}, which is blocked for this bot (blocked_actions).")


def withheld_from(profile: Profile) -> list[str]:
    skills = [f"skills.{name}" for name, skill in SKILLS.items() if skill.command and profile.blocks(skill.command)]
    return skills + [name for command, names in _READERS.items() if profile.blocks(command) for name in names.split()]
