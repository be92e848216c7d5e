"""A command is declared once: its signature gives its name, its argument checks and its help."""

import difflib
import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec

from pydantic import BaseModel, ConfigDict, ValidationError, create_model
from pydantic.alias_generators import to_camel

from minehive_proto.agents import Role
from minehive_proto.basics import Outcome
from minehive_proto.faults import explain
from minehive_runtime.commands.order import Order, Refusal
from minehive_runtime.commands.parser import Invocation

Arguments = ParamSpec("Arguments")
Handler = Callable[Concatenate[Order, Arguments], Awaitable[Outcome]]


@dataclass(frozen=True)
class Command:
    name: str
    summary: str
    is_query: bool
    arguments: type[BaseModel]
    handler: Callable[..., Awaitable[Outcome]]

    @property
    def form(self) -> str:
        shown = [
            (f'"{name}"' if field.annotation is str else name) + ("" if field.is_required() else "?")
            for name, field in self.arguments.model_fields.items()
        ]
        return f"!{self.name}({', '.join(shown)})" if shown else f"!{self.name}"

    async def run(self, order: Order, given: list[str] | None) -> Outcome:
        if not self.is_query:
            order.require_operator()
        names = list(self.arguments.model_fields)
        if given is None or len(given) > len(names):
            fault = "cannot be read" if given is None else "are too many"
            raise Refusal(f"The arguments {fault}. Write {self.form}")
        try:
            checked = self.arguments.model_validate(dict(zip(names, given, strict=False)), context=order.game)
        except ValidationError as error:
            raise Refusal(f"{explain(error).removesuffix('.')} - Write {self.form}") from None
        return await self.handler(order, **dict(checked))


_commands: dict[str, Command] = {}


def query(handler: Handler[Arguments]) -> Handler[Arguments]:
    """Declare a command that anyone may use."""
    _declare(handler, is_query=True)
    return handler


def action(handler: Handler[Arguments]) -> Handler[Arguments]:
    """Declare a command for operators."""
    _declare(handler, is_query=False)
    return handler


def look_up(invocation: Invocation) -> Command:
    key = invocation.name.lower().replace("_", "")
    if key not in _commands:
        nearest = difflib.get_close_matches(key[:40], _commands, n=1)
        hint = f"Did you mean {_commands[nearest[0]].form}?" if nearest else "!help lists the commands."
        raise Refusal(f"There is no command !{invocation.name[:40]}. {hint}")
    return _commands[key]


def usable_by(role: Role) -> list[Command]:
    return [command for command in _commands.values() if command.is_query or role != "guest"]


def _declare(handler: Callable[..., Awaitable[Outcome]], *, is_query: bool) -> None:
    name = to_camel(handler.__name__)
    fields: dict[str, Any] = {
        parameter.name: (parameter.annotation, ... if parameter.default is parameter.empty else parameter.default)
        for parameter in list(inspect.signature(handler).parameters.values())[1:]
    }
    arguments = create_model(name, __config__=ConfigDict(allow_inf_nan=False), **fields)
    _commands[name.lower()] = Command(name, " ".join((handler.__doc__ or "").split()), is_query, arguments, handler)
