"""`minehive mcp`."""

import asyncio
import os
import signal
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from minehive._console import tell
from minehive._errors import BadInput
from minehive._home.home import Home
from minehive._inputs.json_file import read_json
from minehive._mcp.launches import start_provider
from minehive._mcp.servers import KEY, read_servers
from minehive._processes.supervisor import Supervisor
from minehive._remote.finding import find_swarm
from minehive_proto.spelling import respelt

WATCH_SECONDS = 0.25


def mcp(
    context: typer.Context,
    offer: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Instead, give the bots the tools of this file's mcpServers.")
    ] = None,
) -> None:
    """Serve the running swarm to an MCP client over stdio."""
    if offer:
        return _offer(offer, context.obj)
    from minehive._mcp.stdio import serve_stdio  # the SDK is slow to load

    if sys.stdin.isatty():
        tell("This command waits for an MCP client on its input. Name it in that client's settings; see docs/mcp.md.")
    # The SDK reads the input in a thread that cannot be cancelled, and there is nothing to clear up.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_DFL)
    return asyncio.run(serve_stdio())


def _offer(path: Path, keys: Mapping[str, str]) -> None:
    written = read_json(path, max_megabytes=1)
    entries = respelt(written, [KEY]) if isinstance(written, dict) else {}
    if not (servers := read_servers(entries.get(KEY, {}), path, {**keys, **os.environ})):
        raise BadInput(f'{path} names no MCP server under "{KEY}".')
    url, token = find_swarm(os.environ)
    home = Home()
    with suppress(KeyboardInterrupt), home.throw_away_state() as (folder, logs), Supervisor(folder, logs) as supervisor:
        for server in servers:
            start_provider(supervisor, server, url, token)
        tell("Press Ctrl-C to stop.")
        while True:
            supervisor.revive()
            time.sleep(WATCH_SECONDS)
