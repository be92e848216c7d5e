"""Reads the setting `mcpServers`, in the shape that other MCP clients use."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import ConfigDict, Field, ValidationError, field_validator, model_validator

from minehive._console import warn
from minehive._errors import BadInput
from minehive._processes.environment import with_model_keys
from minehive_proto.agents.messages import Role
from minehive_proto.basics import Message
from minehive_proto.faults import explain
from minehive_proto.spelling import bare, quoted, respelt, suggestion
from minehive_proto.tools.calls import DEFAULT_SECONDS, Seconds

KEY = "mcpServers"
MAX_SERVERS = 20
_VARIABLE = re.compile(r"\$\{(?:env:)?(\w+)(?::-([^}]*))?\}")


class McpServer(Message):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    name: str = Field(description="In the letters that a tool's name may have.")
    type: Literal["stdio", "http"] | None = None
    command: str = ""
    args: list[str] = Field(default=[], repr=False)
    env: dict[str, str] = Field(default={}, repr=False)
    cwd: str = ""
    url: str = Field(default="", repr=False)
    headers: dict[str, str] = Field(default={}, repr=False)
    disabled: bool = False
    role: Role | None = None
    seconds: Seconds = DEFAULT_SECONDS

    @field_validator("type", "role", mode="before")
    @classmethod
    def _as_meant(cls, word: object) -> object:
        if not isinstance(word, str):
            return word
        if bare(word) == "sse":
            raise ValueError("the old SSE transport is not supported. Use the server's streamable HTTP address")
        return bare(word).removeprefix("streamable")

    @model_validator(mode="after")
    def _has_one_transport(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError('give either "command", with its "args", or "url"')
        if self.url and not re.fullmatch(r"(?i)https?://[!-~]+", self.url):
            raise ValueError('"url" must be a web address, such as http://127.0.0.1:8000/mcp')
        if not all(re.fullmatch(r"[\w-]+:[ -~]*", f"{name}:{value}", re.ASCII) for name, value in self.headers.items()):
            raise ValueError("a header has a character that HTTP cannot carry")
        return self


def read_servers(written: object, path: Path, variables: Mapping[str, str]) -> list[McpServer]:
    """`${NAME}` is filled from `variables`, but never with one of minehive's own secrets."""
    if not isinstance(written, dict) or not all(isinstance(entry, dict) for entry in written.values()):
        raise BadInput(f'{path}, field {KEY}: it must be like {{"files": {{"command": "npx", "args": ["..."]}}}}.')
    if len(written) > MAX_SERVERS:
        raise BadInput(f"{path}, field {KEY}: at most {MAX_SERVERS} servers can be named.")
    known = [key for key in McpServer.model_fields if key != "name"]
    servers: dict[str, McpServer] = {}
    for title, entry in written.items():
        where = f"{path}, {KEY} {quoted(title)}"
        entry = {key: value for key, value in respelt(entry, known).items() if value is not None}
        if entry.get("disabled") is True:
            continue
        for key in sorted(entry.keys() - known):
            warn(where, f"{quoted(key)} has no effect.{suggestion(key, known)}")
        name = snake_case(title)[:24].rstrip("_")
        if not name or bare(name) in servers:
            raise BadInput(f"{where}: give it a name of its own, in letters and digits. Its tools are named after it.")
        try:
            filled = _filled({key: entry[key] for key in known if key in entry}, with_model_keys(variables), where)
            server = McpServer.model_validate(filled | {"name": name})
        except ValidationError as error:
            raise BadInput(f"{where}: {explain(error).removeprefix('value: ')}.") from None
        if not server.disabled:
            servers[bare(name)] = server.model_copy(update={"cwd": str(path.absolute().parent / server.cwd)})
    return list(servers.values())


def snake_case(name: str) -> str:
    return "_".join(re.findall("[a-z0-9]+", re.sub("(?<=[a-z0-9])(?=[A-Z])", "_", name[:200]).lower()))


def _filled(value: Any, variables: Mapping[str, str], where: str) -> Any:
    def look_up(found: re.Match[str]) -> str:
        if (text := variables.get(found[1], found[2])) is None:
            raise BadInput(f"{where}: the variable {found[1][:60]} is unset, or is one of minehive's own secrets.")
        return text

    if isinstance(value, dict):
        return {key: _filled(each, variables, where) for key, each in value.items()}
    if isinstance(value, list):
        return [_filled(each, variables, where) for each in value]
    if isinstance(value, bool):
        return str(value).lower()
    return _VARIABLE.sub(look_up, value).strip() if isinstance(value, str) else value
