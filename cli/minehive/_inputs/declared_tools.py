"""Command tools as a user writes them, in the settings or on the command line."""

import json
from typing import Any

from pydantic import ValidationError

from minehive._errors import BadInput
from minehive_game.servers.command_templates import BadCommand, check_template
from minehive_proto.faults import explain
from minehive_proto.profiles.profile import command_key
from minehive_proto.spelling import respelt
from minehive_proto.tools.providers import BUILT_IN_KEYS, CommandTool

MAX_CHARACTERS = 30_000  # they reach the registry in a variable
EXAMPLE = '[{"name": "daytime", "description": "Makes it day.", "command": "time set day"}]'


def looks_like_a_tool(written: object) -> bool:
    return isinstance(written, dict) and {"name", "description", "command"} <= written.keys()


def checked_tool(written: dict[str, Any], where: str) -> CommandTool:
    try:
        given = {key: value for key, value in respelt(written, CommandTool.model_fields).items() if value is not None}
        tool = CommandTool.model_validate(given)
        check_template(tool.command, tool.arguments)
    except ValidationError as error:
        raise BadInput(f"{where}: {explain(error).removeprefix('value: ')}") from None
    except BadCommand as error:
        raise BadInput(f"{where}: {error}") from None
    if command_key(tool.name) in BUILT_IN_KEYS:
        raise BadInput(f"{where}: {tool.name} is the name of a built-in command or tool. Choose another.")
    return tool


def checked_tools(written: object, where: str) -> str:
    """As MINEHIVE_TOOLS takes them."""
    if not isinstance(written, list) or not all(isinstance(each, dict) for each in written):
        raise BadInput(f"{where}: it must be a list of command tools, such as {EXAMPLE}.")
    tools: dict[str, CommandTool] = {}
    for number, each in enumerate(written, 1):
        tool = checked_tool(each, f"{where}, tool {number}")
        if tools.setdefault(command_key(tool.name), tool) is not tool:
            raise BadInput(f"{where}, tool {number}: an earlier tool is named {tool.name} too. Choose another name.")
    text = json.dumps([tool.model_dump(exclude_defaults=True) for tool in tools.values()], separators=(",", ":"))
    if len(text) > MAX_CHARACTERS:
        raise BadInput(f"{where}: the tools hold more than {MAX_CHARACTERS} characters. Use `minehive tools add`.")
    return text if tools else ""


def tools_of_variable(text: str) -> str:
    try:
        written = json.loads(text)
    except (ValueError, RecursionError):
        written = None
    return checked_tools(written, "MINEHIVE_TOOLS")
