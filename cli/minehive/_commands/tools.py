"""`minehive tools`: what other programs and the server's commands offer the bots."""

import base64
import json
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlencode

import typer
from pydantic_core import from_json

from minehive._console import show, show_json, show_table, tell
from minehive._errors import BadInput
from minehive._inputs.declared_tools import checked_tool
from minehive._inputs.team import checked_name
from minehive._parsing.arguments import JsonLines, LeastRole
from minehive._parsing.help import App
from minehive._remote.api import WORK_SECONDS, Api, connect
from minehive_game.servers.command_templates import placeholders
from minehive_proto.tools.calls import DEFAULT_SECONDS, LoggedCall, Tool, ToolResult, check_tool_name
from minehive_proto.tools.providers import FROM_OWNER, MAX_LISTED_CALLS, Provider, check_provider_name

app = App(help="List, add and call the tools that bots can use.", rich_markup_mode=None)

ToolName = Annotated[str, typer.Argument(help="The tool's name.")]
ProviderName = Annotated[str, typer.Argument(help="The provider's name.")]
SHOWN_CHARACTERS = 80


@app.callback(invoke_without_command=True)
def _list_by_default(context: typer.Context, as_json: JsonLines = False) -> None:
    if context.invoked_subcommand is None:
        list_tools(as_json)


@app.command("list")
def list_tools(as_json: JsonLines = False) -> None:
    """List the tools with their providers."""
    tools = connect().ask(list[Tool], "GET", "/v1/tools")
    if as_json:
        show_json(tools)
    elif tools:
        rows = ([_form(tool), tool.provider, tool.role, " ".join(tool.description.split())] for tool in tools)
        show_table(["TOOL", "PROVIDER", "ROLE", "DESCRIPTION"], rows)
    else:
        tell('There are no tools. Add one: minehive tools add daytime "time set day" "Makes it day."')


@app.command()
def add(
    name: ToolName,
    command: Annotated[str, typer.Argument(help='Such as "npcs reload {zone}".')],
    description: Annotated[str, typer.Argument(help="What it does and when to use it.")],
    arguments: Annotated[
        list[str] | None, typer.Argument(metavar="PLACEHOLDER=DESCRIPTION", help='Such as "zone=Zone id".')
    ] = None,
    as_caller: Annotated[bool, typer.Option("--as-caller", help="Run as the calling bot, not on the console.")] = False,
    selectors: Annotated[bool, typer.Option("--selectors", help="Let values hold selectors such as @a.")] = False,
    read_only: Annotated[bool, typer.Option("--read-only", help="It changes nothing, so nobody is told.")] = False,
    role: Annotated[
        LeastRole | None,
        typer.Option(metavar="admin|operator|guest", case_sensitive=False, help="The least role that may call."),
    ] = None,
    seconds: Annotated[float, typer.Option(metavar="N", help="A call's deadline.")] = DEFAULT_SECONDS,
    provider: Annotated[str, typer.Option(metavar="NAME", help="Whose tool it is.")] = FROM_OWNER,
) -> None:
    """Turn a server command into a tool."""
    described = {each: each.replace("_", " ") for each in placeholders(command)} | _pairs(arguments, "zone=Zone id")
    written = {"name": name, "command": command, "description": description, "arguments": described}
    rules = {"as_caller": as_caller, "allows_selectors": selectors, "modifies": not read_only, "seconds": seconds}
    checked = checked_tool(written | rules | {"provider": provider, "role": role and role.value}, "The tool")
    tool = connect().ask(Tool, "POST", "/v1/tools", checked.model_dump())
    callers = {"guest": "Everyone", "operator": "Operators and admins", "admin": "Admins"}[tool.role]
    show(f"Added {_form(tool)}. {callers} can have the bots call it.")


@app.command()
def remove(name: ToolName) -> None:
    """Remove a tool."""
    name = checked_name(check_tool_name, name)
    connect().send("DELETE", f"/v1/tools/{name}")
    show(f"The tool {name} is removed.")


@app.command()
def call(
    name: ToolName,
    arguments: Annotated[list[str] | None, typer.Argument(metavar="ARGUMENT=VALUE", help="Such as zone=spawn.")] = None,
    agent: Annotated[str | None, typer.Option(metavar="NAME", help="The bot that makes the call.")] = None,
    images: Annotated[Path | None, typer.Option(metavar="DIR", help="Save the reply's pictures there.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the reply as one line of JSON.")] = False,
) -> None:
    """Call a tool. A value is text or JSON, as the tool's schema wants."""
    name, given = checked_name(check_tool_name, name), _pairs(arguments, "zone=spawn")
    api = connect()
    body = {"arguments": _typed(api, name, given), "agent": agent}
    reply = api.ask(ToolResult, "POST", f"/v1/tools/{name}/calls", body, WORK_SECONDS)
    if as_json:
        show_json([reply])
    else:
        show(f"{reply.status}: {reply.text}" if reply.error else reply.text)
    for number, image in enumerate(reply.images if images else [], 1):
        assert images
        images.mkdir(parents=True, exist_ok=True)
        file = images / f"{name}-{number}.png"
        file.write_bytes(base64.b64decode(image))
        tell(f"Saved {file}")
    if reply.images and not images and not as_json:
        tell("The reply has pictures. To save them, add --images DIR.")
    raise typer.Exit(1 if reply.error else 0)


@app.command()
def log(
    tool: Annotated[str | None, typer.Argument(help="Only this tool's.")] = None,
    caller: Annotated[str | None, typer.Option(metavar="NAME", help="Only this caller's.")] = None,
    limit: Annotated[int, typer.Option(metavar="N", min=1, max=MAX_LISTED_CALLS, help="How many.")] = 20,
    as_json: JsonLines = False,
) -> None:
    """Show the latest calls, the newest last."""
    tool = None if tool is None else checked_name(check_tool_name, tool)
    query = _query(tool=tool, caller=caller, limit=limit)
    calls = connect().ask(list[LoggedCall], "GET", f"/v1/tool-calls?{query}")[::-1]
    if as_json:
        show_json(calls)
    elif calls:
        show_table(["TIME", "TOOL", "CALLER", "BOT", "ARGUMENTS", "STATUS", "REPLY"], map(_log_row, calls))
    else:
        tell("No such call is in the log.")


@app.command()
def providers(as_json: JsonLines = False) -> None:
    """List the providers, with their connections and tokens."""
    listed = connect().ask(list[Provider], "GET", "/v1/providers")
    if as_json:
        show_json(listed)
    else:
        rows = ([p.name, str(p.tools), str(p.connections), " ".join(token.id for token in p.tokens)] for p in listed)
        show_table(["PROVIDER", "TOOLS", "CONNECTIONS", "TOKEN IDS"], rows)


@app.command()
def token(provider: ProviderName) -> None:
    """Make a token with which a provider connects, and can do nothing else."""
    provider = checked_name(check_provider_name, provider)
    show(connect().ask(dict[str, str], "POST", "/v1/providers", {"name": provider})["token"])
    tell(f"This is a token of {provider}. Only its hash is kept, so it cannot be shown again.", "dim")


@app.command()
def revoke(
    provider: ProviderName, token_id: Annotated[str | None, typer.Argument(help="If none, all.")] = None
) -> None:
    """Revoke a provider's tokens, and end their connections."""
    provider = checked_name(check_provider_name, provider)
    connect().send("DELETE", f"/v1/providers/{provider}?{_query(token_id=token_id)}")
    show(f"{'The tokens' if token_id is None else 'That token'} of {provider} can no longer be used.")


def _pairs(words: list[str] | None, example: str) -> dict[str, str]:
    if wrong := [word for word in words or [] if "=" not in word]:
        raise BadInput(f'{wrong[0][:60]!r} has no =. Write each argument as one word, such as "{example}".')
    return {name.strip(): value for name, _, value in (word.partition("=") for word in words or [])}


def _typed(api: Api, name: str, given: dict[str, str]) -> dict[str, Any]:
    tools = api.ask(list[Tool], "GET", "/v1/tools")
    properties = {tool.name: tool.parameters.get("properties", {}) for tool in tools}.get(name, {})
    return {key: text if _may_be_text(properties.get(key)) else _parsed(text) for key, text in given.items()}


def _may_be_text(schema: object) -> bool:
    if not isinstance(schema, dict):
        return False
    return "string" in json.dumps(schema.get("type")) or any(map(_may_be_text, schema.get("anyOf", [])))


def _parsed(text: str) -> object:
    try:
        return from_json(text.encode(), allow_inf_nan=False)
    except ValueError:
        return text


def _query(**values: object) -> str:
    return urlencode({name: value for name, value in values.items() if value is not None}, errors="replace")


def _form(tool: Tool) -> str:
    return f"{tool.name}({', '.join(tool.parameters.get('properties', {}))})"


def _log_row(call: LoggedCall) -> list[str]:
    time, caller = f"{call.at.astimezone():%Y-%m-%d %H:%M:%S}", f"{call.caller.name} ({call.caller.role})"
    return [time, call.tool, caller, call.agent or "", _brief(call.arguments), call.status, _brief(call.text)]


def _brief(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= SHOWN_CHARACTERS else f"{line[: SHOWN_CHARACTERS - 3]}..."
