"""`minehive up` and `minehive world`: keep processes running until told to stop."""

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from minehive import _settings
from minehive._commands.dashboard import sign_in_link
from minehive._console import show, tell
from minehive._errors import Conflict, Problem
from minehive._export import setup
from minehive._home.home import Home
from minehive._inputs.origin import origin_of
from minehive._inputs.team import Bot
from minehive._launcher.runtimes import Runtimes
from minehive._launcher.swarm import Options, State, running_swarm
from minehive._parsing.arguments import From, Seed, Spawn
from minehive._preflight.checks import has_model, version_for
from minehive._preflight.names_in_use import fit_team
from minehive._processes.ports import LOOPBACK, Ports
from minehive._processes.private_files import kept_secret
from minehive._processes.programs import node_settings, provide_node, provide_node_modules
from minehive._processes.supervisor import Supervisor
from minehive._remote.api import Api
from minehive._remote.memories import hand_over_memories
from minehive._remote.spawning import add_default_bot, wait_until_online
from minehive._servers import world as practice
from minehive._servers.save_notices import passing_on_notices
from minehive_game.servers import rcon, vanilla

WATCH_SECONDS = 0.25


def up(bots: Sequence[Bot], options: Options, *, only_if_empty: bool) -> None:
    """`only_if_empty` is for the default team, so that a bot that was stopped does not return with a restart."""
    home = Home()
    with suppress(KeyboardInterrupt), home.claim():
        version = version_for(options)
        token = _settings.token() or kept_secret(home.token_file)
        rcon_password = _rcon_password(home)
        state = State(home.folder, home.logs, lasting=True, token=token, rcon_password=rcon_password)
        with running_swarm(options, state) as swarm:
            runtimes = Runtimes(swarm.supervisor, home.folder)

            def tend() -> None:
                swarm.supervisor.revive()
                runtimes.follow_wishes()

            swarm.api.check_processes = tend
            setup.record(home, setup.describe(swarm, options, bots, version))
            home.record_url(swarm.api.url)
            show(f"API: {swarm.api.url} (its token is in {_source('MINEHIVE_TOKEN', home.token_file)})")
            show(f"Dashboard: {sign_in_link(swarm.api)} (`minehive dashboard` prints a new link)")
            show(f"{'Practice world' if swarm.world else 'Server'}: {swarm.server} (Minecraft {version})")
            if swarm.world and swarm.world.origin:
                tell(f"The copy of your save is kept in {swarm.world.folder}. Delete that folder to start afresh.")
            if not swarm.api.agents():
                bots = fit_team(bots, options)
            elif only_if_empty:
                bots = []
            names = _enrol(swarm.api, bots)
            hand_over_memories(swarm.api, home.folder, names)
            try:
                wait_until_online(swarm.api, names)
                show(f"Online: {', '.join(names) or 'no bots yet; add some with `minehive spawn`'}", "green")
            except Problem as problem:
                tell(str(problem), "red")
            if not has_model(options, bots):
                tell("No model or key is set. For chat, add --model NAME or run Ollama; !commands need neither.")
            tell("Press Ctrl-C to stop.")
            while True:
                tend()
                time.sleep(WATCH_SECONDS)


def world(
    port: Annotated[
        int | None, typer.Option(metavar="P", min=0, max=65535, help="The game's port; 25565 if free.")
    ] = None,
    rcon_port: Annotated[
        int | None, typer.Option(metavar="P", min=0, max=65535, help="RCON's port; 25575 if free.")
    ] = None,
    seed: Seed = None,
    flat: Annotated[bool, typer.Option("--flat", help="Level ground, with feet at y=-60.")] = False,
    save: From = None,
    spawn: Spawn = None,
) -> None:
    """Run the practice world alone."""
    origin = origin_of(save, spawn, {"--seed": seed, "--flat": flat or None})
    home = Home()
    with suppress(KeyboardInterrupt), Ports() as ports, home.throw_away_state() as (folder, logs):

        def port_for(given: int | None, flag: str, setting: str, usual: int) -> int:
            named = _settings.port(setting) if given is None else given
            return ports.take(named, f"{flag} or {setting}", preferred=usual)

        port = port_for(port, "--port", "MINEHIVE_WORLD_PORT", vanilla.USUAL_PORT)
        rcon_port = port_for(rcon_port, "--rcon-port", "MINEHIVE_RCON_PORT", rcon.USUAL_PORT)
        node = provide_node()
        wanted = practice.World(port, rcon_port, _rcon_password(home), seed, flat, origin=origin)
        with Supervisor(folder, logs) as supervisor:
            process = supervisor.start(wanted.launch(node_settings(node, provide_node_modules(node))))
            supervisor.enter_context(passing_on_notices(process))
            supervisor.wait_until(lambda: practice.is_ready(process), process)
            source = _source("MINEHIVE_RCON_PASSWORD", home.rcon_password_file)
            show(f"Practice world: {LOOPBACK}:{port} (Minecraft {practice.VERSION})")
            show(f"RCON: {LOOPBACK}:{rcon_port} (its password is in {source})")
            tell("Press Ctrl-C to stop. Nothing is saved.")
            while True:
                supervisor.check()
                time.sleep(WATCH_SECONDS)


def _enrol(api: Api, bots: Sequence[Bot]) -> list[str]:
    """Add the bots that the swarm lacks, and name all that it has. A profile file replaces the stored profile."""
    known = {agent.name.lower() for agent in api.agents()}
    unnamed = 0
    for bot in bots:
        if bot.name.lower() not in known:
            try:
                api.add_agent(bot)
            except Conflict:
                if bot.profile:
                    raise
                unnamed += 1
        elif bot.profile:
            api.replace_profile(bot)
    # A bot that stood in for a person's name at an earlier start still does.
    for _ in range(min(unnamed, len(bots) - len(api.agents()))):
        add_default_bot(api)
    return [agent.name for agent in api.agents()]


def _rcon_password(home: Home) -> str:
    return _settings.text("MINEHIVE_RCON_PASSWORD") or kept_secret(home.rcon_password_file)


def _source(setting: str, file: Path) -> str:
    return setting if _settings.text(setting) else str(file)
