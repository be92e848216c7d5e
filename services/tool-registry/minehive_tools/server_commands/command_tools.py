"""Server commands as tools: what is listed for one, and the line that a call becomes."""

import json
import re
from typing import Any

from minehive_game.servers import command_templates
from minehive_game.servers.command_templates import BadCommand
from minehive_game.servers.rcon import MAX_COMMAND_BYTES
from minehive_proto.basics import Ending
from minehive_proto.faults import Fault
from minehive_proto.tools.calls import MAX_REPLY_CHARACTERS, Tool, ToolResult
from minehive_proto.tools.providers import BUILT_IN, CommandTool
from minehive_tools.server_commands.rejections import is_rejection

MAX_CHAT_UNITS = 255  # of UTF-16, after the slash
_CUT = " [cut short]"


def _parameters(described: dict[str, str]) -> dict[str, Any]:
    properties = {name: {"type": "string", "description": text} for name, text in described.items()}
    return {"type": "object", "properties": properties, "required": list(described), "additionalProperties": False}


SERVER_COMMAND = Tool(
    name="server_command",
    provider=BUILT_IN,
    description="Runs any command on the server's console and tells what it printed.",
    parameters=_parameters({"command": "The whole command, such as: time set day"}),
    modifies=True,
    role="admin",
    command="{command}",
    allows_selectors=True,
)


def listed(given: CommandTool) -> Tool:
    try:
        command_templates.check_template(given.command, given.arguments)
    except BadCommand as error:
        raise Fault("invalid", str(error)) from None
    return Tool(
        **given.model_dump(exclude={"arguments", "role"}),
        parameters=_parameters({name: given.arguments[name] for name in command_templates.placeholders(given.command)}),
        role=given.role or ("operator" if given.as_caller else "admin"),
    )


def line_for(tool: Tool, arguments: dict[str, Any]) -> str:
    assert tool.command
    names = command_templates.placeholders(tool.command)
    if wrong := [name for name in (*arguments, *names) if (name in names) != (name in arguments)]:
        fault = "lacks the argument" if wrong[0] in names else "has no argument"
        raise Fault("invalid", f"{tool.name} {fault} {wrong[0][:64]!r}. It takes: {', '.join(names) or 'nothing'}.")
    try:
        values = {name: _word(name, value) for name, value in arguments.items()}
        if tool.provider == BUILT_IN:
            line = command_templates.one_line(values["command"].strip(), "The command").removeprefix("/")
        else:
            line = command_templates.fill(tool.command, values, allows_selectors=tool.allows_selectors)
    except BadCommand as error:
        raise Fault("invalid", str(error)) from None
    if not line:
        raise Fault("invalid", "The command is empty.")
    if tool.as_caller and len(line.encode("utf-16-le")) > 2 * MAX_CHAT_UNITS:
        raise Fault("invalid", f"A player's command has at most {MAX_CHAT_UNITS} characters. Use shorter values.")
    if len(line.encode()) > MAX_COMMAND_BYTES:
        raise Fault("invalid", f"A console command has at most {MAX_COMMAND_BYTES} bytes. Use shorter values.")
    return line


def reply_for(printed: str, *, has_failed: bool = False) -> ToolResult:
    text = re.sub("§.", "", printed).strip() or "The command printed nothing."
    text = re.sub(r"(?<=see below for error)(?=\S)", "\n", text)  # RCON joins lines with nothing between them
    status: Ending = "failed" if has_failed or is_rejection(text) else "done"
    if len(text) > MAX_REPLY_CHARACTERS:
        text = text[: MAX_REPLY_CHARACTERS - len(_CUT)] + _CUT
    return ToolResult(text=text, status=status)


def _word(name: str, value: object) -> str:
    """Models write 3 as readily as "3", and some languages write it as 3.0, which a server takes for no count."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, int | float):
        return json.dumps(value)
    if not isinstance(value, str):
        raise BadCommand(f"The value of {name} must be text or a number.")
    return value
