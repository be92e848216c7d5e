"""A command is declared once: its signature gives its name, its argument checks and its help."""

import difflib
import inspect
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Concatenate, ParamSpec, overload

from pydantic import BaseModel, ConfigDict, ValidationError, create_model
from pydantic.alias_generators import to_camel

from minehive_proto.agents.command_calls import Invocation
from minehive_proto.agents.command_text import WrittenCommand
from minehive_proto.agents.messages import Role
from minehive_proto.basics import Outcome
from minehive_proto.brain.thoughts import CommandDoc
from minehive_proto.faults import explain
from minehive_proto.profiles.profile import Profile, command_key
from minehive_proto.tools.arguments import Unreadable, command_arguments
from minehive_proto.tools.shapes import SchemaShape, shape_of
from minehive_runtime.order import Order, Refusal

ACTION_SECONDS = 600
# Younger than the plugin API, so a plugin may have had the name first.
_YIELDING = ("tools", "guard", "tidy", "where")
_TOLD = ("type", "enum", "default")

Arguments = ParamSpec("Arguments")
Handler = Callable[Concatenate[Order, Arguments], Awaitable[Outcome]]


@dataclass(frozen=True)
class Command:
    name: str
    summary: str
    is_query: bool
    seconds: float
    arguments: type[BaseModel]
    handler: Callable[..., Awaitable[Outcome]]
    level: int = 1

    @property
    def form(self) -> str:
        shown = [
            (name if field.annotation in (int, float, bool) else f'"{name}"') + ("" if field.is_required() else "?")
            for name, field in self.arguments.model_fields.items()
        ]
        return f"!{self.name}({', '.join(shown)})" if shown else f"!{self.name}"

    @cached_property
    def doc(self) -> CommandDoc:
        """For the model. Ranges are left out: they are long, and a refusal names them."""
        schema = self.arguments.model_json_schema()
        properties = {
            name: {
                key: value
                for key, value in (each | each.get("anyOf", [{}])[0]).items()
                if key in _TOLD and value is not None
            }
            for name, each in schema["properties"].items()
        }
        return CommandDoc(
            name=self.name,
            form=self.form,
            summary=self.summary,
            parameters={"type": "object", "properties": properties, "required": schema.get("required", [])},
            is_built_in=self.handler.__module__.startswith(f"{__package__}."),
        )

    @cached_property
    def _shape(self) -> SchemaShape:
        return shape_of(self.arguments.model_json_schema())

    def explain(self, _: Order) -> str:
        return f"{self.form} {self.summary}"

    async def run(self, order: Order, invocation: Invocation) -> Outcome:
        if not self.is_query:
            order.require_operator()
        # "!task 3 sticks" must not run as a bare !task, nor "what does !clearChat do?" at all. "!help me" may.
        is_strict = self.name == "clearChat" or (self.arguments.model_fields and self.name != "help")
        if is_strict and isinstance(invocation, WrittenCommand) and invocation.has_loose_words:
            invocation = replace(invocation, words=None)
        try:
            checked = self.arguments.model_validate(command_arguments(invocation, self._shape), context=order.game)
        except Unreadable as error:
            raise Refusal(f"{error} Write {self.form}") from None
        except ValidationError as error:
            raise Refusal(f"{explain(error).removesuffix('.')} - Write {self.form}") from None
        return await self.handler(order, **dict(checked))


_commands: dict[str, Command] = {}


def query(handler: Handler[Arguments]) -> Handler[Arguments]:
    """Declare a command that anyone may use."""
    _declare(handler, is_query=True, seconds=ACTION_SECONDS)
    return handler


@overload
def action(handler: Handler[Arguments], /) -> Handler[Arguments]: ...
@overload
def action(*, seconds: float) -> Callable[[Handler[Arguments]], Handler[Arguments]]: ...
def action(handler: Any = None, /, *, seconds: float = ACTION_SECONDS) -> Any:
    """Declare a command for operators. Its use of the limbs ends after `seconds`."""
    if handler is None:
        return partial(action, seconds=seconds)
    _declare(handler, is_query=False, seconds=seconds)
    return handler


def from_level(level: int) -> Callable[[Handler[Arguments]], Handler[Arguments]]:
    """Above a declaration: only a bot that speaks this level of cooperation has the command."""

    def restrict(handler: Handler[Arguments]) -> Handler[Arguments]:
        key = command_key(handler.__name__)
        _commands[key] = replace(_commands[key], level=level)
        return handler

    return restrict


def command_names() -> list[str]:
    return [command.name for command in _commands.values()]


def is_command(name: str) -> bool:
    return command_key(name) in _commands


def parameter_count(name: str) -> int:
    return len(_commands[command_key(name)].arguments.model_fields)


def only_asks(invocation: Invocation) -> bool:
    """Whether it leaves all as it is. A few queries become orders when they are given an argument."""
    key = command_key(invocation.name)
    is_order = key in ("task", "goal", "hive") and invocation.words != []
    return key in _commands and _commands[key].is_query and not is_order


def look_up(name: str, profile: Profile, tools: Iterable[str] = ()) -> Command:
    """The names of `tools` serve only the hint for a name that is unknown."""
    key = command_key(name)
    if key not in _commands:
        forms = {command_key(tool): f"!{tool}" for tool in tools}
        forms |= {known: command.form for known, command in _commands.items() if not profile.blocks(known)}
        nearest = difflib.get_close_matches(key[:40], forms, n=1)
        hint = f"Did you mean {forms[nearest[0]]}?" if nearest else "!help all lists the commands."
        raise Refusal(f"There is no command !{name[:40]}. {hint}")
    if profile.blocks(key):
        raise Refusal(f"!{_commands[key].name} is blocked for this bot (blocked_actions).")
    if (command := _commands[key]).level > profile.coop_level:
        raise Refusal(
            f"Sorry, !{command.name} needs cooperation level {command.level}, and I speak up to {profile.coop_level}."
        )
    return _commands[key]


def usable_by(role: Role, profile: Profile) -> list[Command]:
    spoken = (command for command in _commands.values() if command.level <= profile.coop_level)
    return [c for c in spoken if (c.is_query or role != "guest") and not profile.blocks(c.name)]


def _declare(handler: Callable[..., Awaitable[Outcome]], *, is_query: bool, seconds: float) -> None:
    name = to_camel(handler.__name__)
    if not inspect.iscoroutinefunction(handler):
        raise ValueError(f"The command {handler.__name__} must be declared with `async def`.")
    taken = _commands.get(command_key(name))
    if taken and not (taken.name in _YIELDING and taken.doc.is_built_in):
        raise ValueError(f"There is a command !{name} already. Give the function another name.")
    summary = " ".join((handler.__doc__ or "").split())
    _commands[command_key(name)] = Command(name, summary, is_query, seconds, arguments_of(handler), handler)


def arguments_of(handler: Callable[..., Awaitable[Outcome]]) -> type[BaseModel]:
    """A model of the parameters that follow the order."""
    fields: dict[str, Any] = {
        parameter.name: (parameter.annotation, ... if parameter.default is parameter.empty else parameter.default)
        for parameter in list(inspect.signature(handler, eval_str=True).parameters.values())[1:]
    }
    return create_model(to_camel(handler.__name__), __config__=ConfigDict(allow_inf_nan=False), **fields)
