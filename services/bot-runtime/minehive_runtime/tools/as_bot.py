"""Sends a server command as a bot, and so with the permissions that the server gives that bot."""

from minehive_proto.basics import storable
from minehive_proto.faults import Fault
from minehive_proto.skills.looking import ServerCommand
from minehive_proto.tools.calls import MAX_REPLY_CHARACTERS, Printed
from minehive_runtime.body_link.safe_lines import MAX_LINE_UNITS, is_sendable
from minehive_runtime.parts import AgentParts

ANSWER_SECONDS = 20


async def run_as_bot(parts: AgentParts, command: str) -> Printed:
    body = parts.body
    if not is_sendable(command):
        raise Fault("invalid", f"A bot's command has at most {MAX_LINE_UNITS} characters, and no § or control ones.")
    if not body.online:
        raise Fault("conflict", f"{body.name} is not in the game, and this tool runs as the calling bot.")
    async with parts.voice.queue.line_of_its_own():
        printed = await body.ask(ServerCommand(line=f"/{command}"), ANSWER_SECONDS)
    # A server hides the commands that a player may not use.
    advice = f"\nIf the command exists, {body.name} lacks the permission for it." if printed.unknown else ""
    return Printed(text=(storable(printed.text) + advice)[:MAX_REPLY_CHARACTERS], failed=printed.failed)
