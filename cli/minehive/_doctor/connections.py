"""Checks of what is running: the swarm, the server and its console."""

import os
from collections.abc import Iterator
from contextlib import closing

from minehive._launcher.swarm import Options
from minehive._preflight.checks import played_version
from minehive._processes.programs import find_node_modules
from minehive._remote.api import connect
from minehive._servers.rcon import Rcon
from minehive_proto.agents.checkups import Finding

CONSOLE_SECONDS = 10


def check_swarm() -> Iterator[Finding]:
    with closing(connect()) as api:
        warning = api.get("/readyz").get("warning")
        agents = api.agents()
        lost = api.get("/v1/lost-secrets")
    online = sum(agent.state == "online" for agent in agents)
    yield Finding(check="swarm", status="ok", text=f"{api.url} is ready, with {online} of {len(agents)} bots online.")
    if warning:
        yield Finding(check="swarm", status="warning", text=warning)
    for sentence in lost:
        yield Finding(check="swarm", status="broken", text=sentence)
    for agent in agents:
        if agent.state != "online":
            text = f"{agent.name} is {agent.state}. {agent.reason}".strip()
            yield Finding(check="swarm", status="broken" if agent.state == "failed" else "warning", text=text)


def check_server(options: Options) -> Iterator[Finding]:
    if options.server is None:
        text = f"The practice world, Minecraft {played_version(options)}. To check your own, add --server HOST:PORT."
        yield Finding(check="server", status="ok", text=text)
    elif node_modules := find_node_modules():
        os.environ["MINEHIVE_NODE_MODULES"] = str(node_modules)
        text = f"{options.server} runs Minecraft {played_version(options)}, which is supported."
        yield Finding(check="server", status="ok", text=text)
    else:
        text = f"Asking {options.server} needs the Minecraft libraries. `minehive up` installs them, and asks it too."
        yield Finding(check="server", status="skipped", text=text)


def check_console(options: Options) -> Iterator[Finding]:
    if options.server is None:
        yield Finding(check="rcon", status="skipped", text="The practice world brings its own console.")
    elif options.console is None:
        text = "Only tasks and command tools need it. For those, set MINEHIVE_RCON and MINEHIVE_RCON_PASSWORD."
        yield Finding(check="rcon", status="skipped", text=text)
    else:
        Rcon(options.console, CONSOLE_SECONDS).close()
        yield Finding(check="rcon", status="ok", text=f"The console at {options.console.address} took the password.")
