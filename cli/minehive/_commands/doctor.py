"""`minehive doctor`: find what would keep `up` from working, and say how to fix it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from minehive import _settings
from minehive._console import show, show_json, tell
from minehive._doctor import connections, machine
from minehive._doctor.bots import check_body, check_keys, check_models
from minehive._errors import Problem
from minehive._export.setup import running_setup
from minehive._home.home import Home
from minehive._inputs.settings_file import load_settings
from minehive._parsing.arguments import ApiPort, JsonLines, Model, Profiles, Server, Settings
from minehive._preflight import checks
from minehive_proto.agents.checkups import Finding

_STYLES = {"ok": None, "warning": "yellow", "broken": "red", "skipped": "dim"}


def doctor(
    context: typer.Context,
    server: Server = None,
    profile: Profiles = None,
    model: Model = None,
    settings: Settings = None,
    port: ApiPort = None,
    no_call: Annotated[
        bool, typer.Option("--no-call", help="Check the models' names and keys, but call none.")
    ] = False,
    as_json: JsonLines = False,
) -> None:
    """Check the set-up, and say how to fix it.

    It checks programs, ports, the bots' code, the server, RCON, keys, models and the swarm, if one is running. It
    installs nothing, logs in to your server once as minehive_check, and makes one tiny call to the first model. It
    exits with 1 if something is broken.
    """
    broken = 0
    for finding in _findings(context.obj, server, profile or [], model, settings, port, may_call=not no_call):
        broken += finding.status == "broken"
        if as_json:
            show_json([finding])
        else:
            show(f"{finding.status:<8} {finding.check:<9} {finding.text}", _STYLES[finding.status])
    if broken:
        tell(f"{broken} {'thing is' if broken == 1 else 'things are'} broken.", "bold red")
        raise typer.Exit(1)
    tell("Nothing is broken.", "green")


def _findings(
    keys: dict[str, str],
    server: str | None,
    profiles: list[Path],
    model: str | None,
    settings: Path | None,
    port: int | None,
    *,
    may_call: bool,
) -> Iterator[Finding]:
    home = Home()
    yield from _caught("programs", partial(machine.check_programs, home))
    yield from _caught("home", partial(machine.check_home, home))
    is_running = bool(home.running_url() or _settings.text("MINEHIVE_URL"))
    if is_running:
        yield from _caught("swarm", connections.check_swarm)
    else:
        yield Finding(check="swarm", status="skipped", text="None is running. `minehive up` starts one.")
    started_with = running_setup(home).get("settings", {})
    try:
        file = load_settings(settings, home.folder)
        server, model = server or started_with.get("server"), model or started_with.get("model")
        options = checks.swarm_options(server, model, [], [], [], file, keys)
        bots = checks.profiles(profiles or file.profiles)
    except Problem as problem:
        yield Finding(check="settings", status="broken", text=str(problem))
        yield Finding(check="settings", status="skipped", text="The other checks depend on that.")
        return
    yield Finding(check="settings", status="ok", text="The flags, the settings and the profiles can be read.")
    if is_running:
        yield Finding(check="ports", status="skipped", text="The swarm has taken its ports already.")
    else:
        yield from machine.check_ports(port, has_world=options.server is None)
    of_server = list(_caught("server", partial(connections.check_server, options)))
    yield from of_server
    answers = all(finding.status == "ok" for finding in of_server)
    yield from _caught("body", partial(check_body, options, bots, may_log_in=answers))
    yield from _caught("rcon", partial(connections.check_console, options))
    yield from check_keys(options)
    yield from _caught("model", partial(check_models, options, bots, may_call=may_call))


def _caught(name: str, check: Callable[[], Iterable[Finding]]) -> Iterator[Finding]:
    """What would end another command is a finding here, and the other checks go on."""
    try:
        yield from check()
    except Problem as problem:
        yield Finding(check=name, status="broken", text=str(problem))
    except OSError as error:
        yield Finding(check=name, status="broken", text=f"The system refused an operation: {error}")
