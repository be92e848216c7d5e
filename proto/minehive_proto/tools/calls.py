"""Tools that other programs publish for the bots: what they are, and how they are listed and called."""

import base64
import binascii
import re
from datetime import datetime
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, Field, computed_field, model_validator

from minehive_proto.agents.messages import AgentRef, Caller, Empty, Names, Role, Said
from minehive_proto.basics import Ending, Message, Outcome, Text, storable
from minehive_proto.calls import Call
from minehive_proto.faults import Fault

TOOL_NAME_PATTERN = "^[a-z][a-z0-9_]{0,63}$"
MAX_TOOLS = 2000
MAX_DESCRIPTION_CHARACTERS = 2000
MAX_SCHEMA_BYTES = 16 * 1024
MAX_ARGUMENT_BYTES = 64 * 1024
# In base64 and JSON, the largest reply stays under the 1 MiB that NATS carries.
MAX_REPLY_CHARACTERS = 16_000
MAX_IMAGES = 4
MAX_IMAGE_BYTES = 640 * 1024  # all images of a reply together
DEFAULT_SECONDS = 30.0
MAX_SECONDS = 600.0
_PNG_START = b"\x89PNG\r\n\x1a\n"


def check_tool_name(name: str) -> str:
    if not re.fullmatch(TOOL_NAME_PATTERN, name):
        raise ValueError(
            f"{name[:70]!r} is not a tool's name. Use up to 64 lowercase letters, digits and _, "
            "with a letter first, such as npc_reload."
        )
    return name


def no_such_tool(name: str) -> Fault:
    return Fault("not_found", f"There is no tool named {name[:70]!r}. `minehive tools` lists the tools.")


ToolName = Annotated[str, AfterValidator(check_tool_name), Field(json_schema_extra={"pattern": TOOL_NAME_PATTERN})]
Seconds = Annotated[float, Field(ge=0.1, le=MAX_SECONDS, description="A call's deadline.")]


class Tool(Message):
    name: ToolName
    provider: str
    description: str
    parameters: dict[str, Any] = Field(description="The JSON Schema of its arguments, which are one object.")
    modifies: bool = Field(description="Its calls are announced to watchers.")
    role: Role = Field(description="The least role that may call it.")
    seconds: Seconds = DEFAULT_SECONDS
    command: str | None = Field(default=None, description="A command tool's template.")
    as_caller: bool = Field(default=False, description="The command runs as the calling bot, not on the console.")
    allows_selectors: bool = Field(default=False, description="Values may hold selectors such as @a.")

    def is_open_to(self, role: Role) -> bool:
        return get_args(Role).index(role) >= get_args(Role).index(self.role)


class ToolQuery(Message):
    known: str = Field(default="", description="The revision that the asker has whole.")
    after: str = Field(default="", description="The last name of the page before.")


class ToolPage(Message):
    revision: str
    tools: list[Tool] = Field(description="By name. Empty if the revision is the one that the asker knows.")
    has_more: bool = False


class ToolRequest(Message):
    tool: Text
    caller: Caller
    agent: Text | None = Field(default=None, description="The name of the bot that makes the call.")
    arguments: dict[str, Any] = Field(default_factory=dict)


class ToolResult(Message):
    text: Annotated[str, Field(max_length=MAX_REPLY_CHARACTERS), AfterValidator(storable)] = ""
    status: Ending = "done"
    images: list[str] = Field(default=[], max_length=MAX_IMAGES, description="PNG files, in base64.")

    @computed_field  # type: ignore[prop-decorator]
    @property
    def error(self) -> bool:
        return self.status != "done"

    @model_validator(mode="after")
    def _check_images(self) -> Self:
        try:
            images = [base64.b64decode(image, validate=True) for image in self.images]
        except (binascii.Error, ValueError):
            raise ValueError("An image is not in base64.") from None
        if not all(image.startswith(_PNG_START) for image in images):
            raise ValueError("An image is not a PNG file.")
        if sum(map(len, images)) > MAX_IMAGE_BYTES:
            raise ValueError(f"The images are larger than {MAX_IMAGE_BYTES // 1024} KiB together.")
        return self


class LoggedCall(Message):
    id: str
    at: datetime
    tool: str
    provider: str
    caller: Caller
    agent: str | None
    arguments: str = Field(description="As JSON, cut short if long.")
    modifies: bool
    status: Ending | Literal["running"]
    text: str = Field(description="The start of the reply.")
    seconds: float | None


class CommandAsBot(Message):
    agent: AgentRef
    command: str = Field(description="One checked line, without its slash.")


class Printed(Message):
    text: str
    failed: bool = Field(default=False, description="The server printed it as an error.")


class Announcement(Message):
    agent: AgentRef = Field(description="The bot that tells: the calling one, or else any that is online.")
    call: LoggedCall


TOOLS_READY = Call("tools.ready", Empty, Empty, "Answer if the database is there.", 2)
LIST_TOOLS = Call("tools.list", ToolQuery, ToolPage, "List the tools, a page at a time.")
CALL_TOOL = Call(
    "tools.call", ToolRequest, ToolResult, "Check, run and log a call.", MAX_SECONDS + 15, stops_unheard=True
)

COMMAND_NAMES = Call("runtime.command_names", Empty, Names, "Name the commands, which no tool may be named.", 2)
RUN_AS_BOT = Call("runtime.{runtime}.run_as_bot", CommandAsBot, Printed, "Send a server command as a bot.", 30)
TELL_WATCHERS = Call("runtime.{runtime}.tell_watchers", Announcement, Empty, "Tell of a call that modified.")
ACT_FOR_TOOL = Call(
    "runtime.{runtime}.act_for_tool", Said, Outcome, "Run a handler's !command.", MAX_SECONDS, stops_unheard=True
)
