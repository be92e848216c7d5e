"""Turns a typed function into a tool: its signature gives the schema, and its docstring the descriptions."""

import inspect
import logging
from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated, Any, TypedDict

from pydantic import BaseModel, ConfigDict, Field, PydanticUserError, ValidationError, create_model

from minehive._client.calls import ToolCall
from minehive._client.docstrings import read_docstring
from minehive._client.errors import SwarmError
from minehive._client.replies import ToolError, ToolReply, reply_from, to_wire
from minehive_proto.agents.messages import Role
from minehive_proto.faults import explain
from minehive_proto.tools.calls import check_tool_name
from minehive_service.background import on_daemon_thread

log = logging.getLogger("minehive")

_NAMED = (inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY)


class ToolOptions(TypedDict, total=False):
    name: str
    description: str
    parameters: Mapping[str, Any]
    modifies: bool
    role: Role
    seconds: float


class Handler:
    def __init__(self, function: Callable[..., object], options: ToolOptions) -> None:
        if not callable(function):
            raise TypeError('A tool is made from a function. To name it, write @provider.tool(name="...").')
        if unknown := options.keys() - ToolOptions.__annotations__.keys():
            raise TypeError(f"A tool has no option {min(unknown)}, only {', '.join(ToolOptions.__annotations__)}.")
        self.name = check_tool_name(options.get("name") or getattr(function, "__name__", ""))
        summary, told = read_docstring(function.__doc__ or "")
        if not (description := options.get("description") or summary):
            raise ValueError(f"Give {self.name} a docstring: models choose a tool by its description.")
        parameters = inspect.signature(function, eval_str=True).parameters
        self._function = function
        self._call_names = [name for name, each in parameters.items() if each.annotation is ToolCall]
        arguments = [each for name, each in parameters.items() if name not in self._call_names]
        try:
            self._model = _model_of(self.name, arguments)
            schema = dict(options["parameters"]) if "parameters" in options else _schema_of(self._model, told)
        except PydanticUserError as error:
            cause = error.message.partition(". ")[0]
            raise TypeError(f"An argument of {self.name} has a type that JSON cannot hold. {cause}") from None
        self.registration = {**options, "name": self.name, "description": description, "parameters": schema}

    async def answer(self, call: ToolCall) -> dict[str, object]:
        """Never raises, and keeps an unforeseen exception's text, which may hold secrets, out of the reply."""
        try:
            return to_wire(await self._reply_to(call))
        except (ToolError, SwarmError) as error:
            return to_wire(ToolReply(str(error), error=True))
        except (Exception, SystemExit) as error:
            log.exception("The tool %s failed", self.name)
            text = f"{self.name} failed with {type(error).__name__}. Its provider's log has the cause."
            return to_wire(ToolReply(text, error=True))

    async def _reply_to(self, call: ToolCall) -> ToolReply:
        try:
            checked = self._model.model_validate_json(call.json)
        except ValidationError as error:
            raise ToolError(f"The arguments are wrong. {explain(error)}") from None
        typed = {str(self._model.model_fields[field].alias): value for field, value in checked}
        run = partial(self._function, **typed, **dict.fromkeys(self._call_names, call))
        returned = run() if inspect.iscoroutinefunction(self._function) else await on_daemon_thread(run)
        return reply_from(await returned if inspect.isawaitable(returned) else returned)


def _model_of(name: str, arguments: list[inspect.Parameter]) -> type[BaseModel]:
    """The fields are numbered, so that an argument can have a name such as `json`, which pydantic uses itself."""
    fields: dict[str, Any] = {}
    for number, each in enumerate(arguments):
        if each.kind not in _NAMED:
            raise TypeError(f"{name} gets its arguments by name, which rules out {each}.")
        if each.annotation is each.empty:
            raise TypeError(f"Give the argument {each.name} of {name} a type, such as `{each.name}: str`.")
        default = ... if each.default is each.empty else each.default
        fields[f"field_{number}"] = (Annotated[each.annotation, Field(alias=each.name)], default)
    return create_model(name, __config__=ConfigDict(allow_inf_nan=False), **fields)


def _schema_of(model: type[BaseModel], descriptions: Mapping[str, str]) -> dict[str, Any]:
    schema = model.model_json_schema()
    del schema["title"]
    for name, argument in schema["properties"].items():
        argument.pop("title", None)
        if descriptions.get(name):
            argument.setdefault("description", descriptions[name])
    return schema | {"additionalProperties": False}
