"""How tools come to the registry: as command templates, or from the providers that a gateway holds sockets to."""

import json
import re
from datetime import datetime
from typing import Annotated, Any, Self

from pydantic import AfterValidator, ConfigDict, Field, StringConstraints, model_validator

from minehive_proto.agents.messages import Empty, Role
from minehive_proto.basics import Message, Text, storable
from minehive_proto.calls import Call
from minehive_proto.profiles.profile import command_key
from minehive_proto.profiles.warnings import COMMANDS
from minehive_proto.tools.calls import (
    DEFAULT_SECONDS,
    MAX_DESCRIPTION_CHARACTERS,
    MAX_SCHEMA_BYTES,
    MAX_SECONDS,
    LoggedCall,
    Seconds,
    Tool,
    ToolName,
    ToolRequest,
    ToolResult,
)

BUILT_IN, FROM_SETTINGS, FROM_OWNER = "minehive", "settings", "owner"
BUILT_IN_KEYS = frozenset(map(command_key, (*COMMANDS, "server_command")))
RENEWAL_SECONDS = 2.0
CONNECTION_SECONDS = 6.0
MAX_SCHEMA_DEPTH = 24
MAX_COMMAND_ARGUMENTS = 16
MAX_LISTED_CALLS = 200


def check_provider_name(name: str) -> str:
    if not re.fullmatch("[A-Za-z0-9_][A-Za-z0-9_. -]{0,63}", name) or name.endswith(" "):
        raise ValueError(f"{name[:70]!r} is not a provider's name. Use up to 64 letters, digits, spaces and _ . -")
    if name.lower() in (BUILT_IN, FROM_SETTINGS):
        raise ValueError(f"The provider name {name} is reserved. Choose another.")
    return name


def deeper_than(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(deeper_than(child, levels - 1) for child in children)


def json_size(value: object) -> int:
    return len(json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace"))


def _check_schema_size(schema: dict[str, Any]) -> dict[str, Any]:
    if deeper_than(schema, MAX_SCHEMA_DEPTH):
        raise ValueError(f"The schema is nested more than {MAX_SCHEMA_DEPTH} levels deep.")
    if json_size(schema) > MAX_SCHEMA_BYTES:
        raise ValueError(f"The schema is larger than {MAX_SCHEMA_BYTES // 1024} KiB.")
    if schema.get("type", "object") != "object":
        raise ValueError('A tool\'s arguments are one object. Write "type": "object", with "properties".')
    return {"type": "object", "properties": {}} | schema


ProviderName = Annotated[str, AfterValidator(check_provider_name)]
Description = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_DESCRIPTION_CHARACTERS),
    AfterValidator(storable),
]


class CommandTool(Message):
    """A server command as a tool."""

    model_config = ConfigDict(extra="forbid")

    provider: ProviderName = FROM_OWNER
    name: ToolName
    description: Description = Field(description="What it does and when to use it. The model chooses by this.")
    command: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1400)] = Field(
        description="Such as `npcs reload {zone}`."
    )
    arguments: dict[str, Annotated[str, StringConstraints(max_length=500), AfterValidator(storable)]] = Field(
        default={}, max_length=MAX_COMMAND_ARGUMENTS, description="A description for each placeholder."
    )
    as_caller: bool = Field(default=False, description="Run as the calling bot, not on the console.")
    allows_selectors: bool = Field(default=False, description="Let values hold selectors such as @a.")
    modifies: bool = Field(default=True, description="Announce its calls to watchers.")
    role: Role | None = Field(default=None, description="The least role: admin on the console, else operator if unset.")
    seconds: Seconds = DEFAULT_SECONDS

    @model_validator(mode="after")
    def _check_role(self) -> Self:
        if not self.as_caller and self.role not in (None, "admin"):
            raise ValueError("Only admins may use the console. Leave out role, or set as_caller.")
        return self


class OwnTool(Message):
    """A tool whose handler runs in its provider."""

    name: ToolName
    description: Description
    parameters: Annotated[dict[str, Any], AfterValidator(_check_schema_size)] = Field(default={}, validate_default=True)
    modifies: bool = True
    role: Role | None = None
    seconds: Seconds = DEFAULT_SECONDS


class ToolRef(Message):
    name: Text
    provider: Text | None = Field(default=None, description="If given, only this provider's tool is meant.")


class CallQuery(Message):
    tool: Text | None = None
    caller: Text | None = None
    before: Text | None = Field(default=None, description="A call's id: only the older ones, for the next page.")
    limit: int = Field(default=50, ge=1, le=MAX_LISTED_CALLS)


class LoggedCalls(Message):
    calls: list[LoggedCall]


class TokenHash(Message):
    id: str
    provider: ProviderName
    sha256: str


class ProviderRef(Message):
    name: Text


class TokenNote(Message):
    id: str
    made_at: datetime


class Provider(Message):
    name: str
    tokens: list[TokenNote]
    connections: int
    tools: int


class Providers(Message):
    providers: list[Provider]


class Revocation(Message):
    provider: Text
    token: Text | None = Field(default=None, description="One token's id. If none, all of them.")


class Connection(Message):
    """One socket. It has a token's hash or, if the API token opened it, a name."""

    id: str
    gateway: str
    sha256: str | None = None
    provider: ProviderName | None = None


class Registration(Message):
    connection: str
    tool: OwnTool


class Unregistration(Message):
    connection: str
    name: Text


class ProviderCall(Message):
    connection: str
    id: str
    call: ToolRequest
    seconds: float


ADD_COMMAND_TOOL = Call("tools.add_command", CommandTool, Tool, "Store a command tool.", 10)
REMOVE_TOOL = Call("tools.remove", ToolRef, Empty, "Remove a tool.", 10)
TOOL_CALLS = Call("tools.calls", CallQuery, LoggedCalls, "List calls, the newest first.", 10)
ADD_PROVIDER_TOKEN = Call("tools.add_token", TokenHash, Empty, "Store the hash of a provider's token.")
REVOKE_PROVIDER = Call("tools.revoke", Revocation, Empty, "Revoke tokens, and end their connections.", 10)
LIST_PROVIDERS = Call("tools.providers", Empty, Providers, "List the providers.")
OPEN_CONNECTION = Call("tools.open", Connection, ProviderRef, "Admit a provider's socket.")
RENEW_CONNECTION = Call("tools.renew", Connection, Empty, "Keep a socket's tools for another lease.", 2)
CLOSE_CONNECTION = Call("tools.close", Connection, Empty, "Take a socket's tools away.", 2)
REGISTER_TOOL = Call("tools.register", Registration, Tool, "Add or replace a connected provider's tool.", 20)
UNREGISTER_TOOL = Call("tools.unregister", Unregistration, Empty, "Remove a connected provider's tool.", 10)
# Here `runtime` stands for the gateway copy that holds the socket.
RUN_TOOL = Call(
    "gateway.{runtime}.run_tool", ProviderCall, ToolResult, "Have a provider answer.", MAX_SECONDS, stops_unheard=True
)
