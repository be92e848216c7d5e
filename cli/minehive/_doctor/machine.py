"""Checks of this machine: programs, the home and ports."""

import os
from collections.abc import Iterator
from pathlib import Path

from minehive import _settings
from minehive._errors import Problem
from minehive._home import secrets_key
from minehive._home.home import Home
from minehive._launcher.swarm import USUAL_API_PORT
from minehive._processes import programs
from minehive._processes.ports import LOOPBACK, Ports
from minehive._servers.postgres import Postgres
from minehive_game.servers import vanilla
from minehive_proto.agents.checkups import Finding
from minehive_service.disk import room_in


def check_programs(home: Home) -> Iterator[Finding]:
    major = Postgres.major_version(home.folder)
    postgres = programs.find_postgres(major)
    found = {
        f"Node.js {programs.OLDEST_NODE[0]}+": programs.find_node(),
        "The Minecraft libraries": programs.find_node_modules(),
        f"PostgreSQL {major or f'{programs.OLDEST_POSTGRES[0]}+'}": postgres and postgres / "postgres",
        "nats-server {}.{}+".format(*programs.OLDEST_NATS): programs.find_nats_server(),
    }
    cache = programs.cache_folder()
    for title, path in found.items():
        if path and path.is_file() and not any(programs.version_of(path)):
            text = f"{title}: {path} does not run. Delete its folder in {cache}, and `minehive up` installs it again."
            yield Finding(check="programs", status="broken", text=text)
        elif path:
            yield Finding(check="programs", status="ok", text=f"{title}: {path}")
        elif _can_write(cache):
            text = f"{title}: not found. The first `minehive up` or `run` downloads that into {cache}."
            yield Finding(check="programs", status="warning", text=text)
        else:
            text = f"{title}: not found, and cannot be installed. Make {cache} a folder that you can write to."
            yield Finding(check="programs", status="broken", text=text)


def check_home(home: Home) -> Iterator[Finding]:
    if _can_write(home.folder):
        yield Finding(check="home", status="ok", text=f"Data and logs go to {home.folder}")
        room = room_in(home.folder)
        if room.is_low:
            yield Finding(check="disk", status="broken" if room.is_full else "warning", text=room.complaint)
        else:
            yield Finding(check="disk", status="ok", text=f"{room.megabytes:,} MB are free there.")
        if not secrets_key.known_keys(home.folder) and Postgres.major_version(home.folder):
            text = (
                f"It has a database, but no {secrets_key.FILE_NAME}. If it once had one, put that back. "
                "Otherwise `minehive up` makes one, and names any secret that has to be entered again."
            )
            yield Finding(check="home", status="warning", text=text)
    else:
        text = f"Cannot keep data in {home.folder}. Set MINEHIVE_HOME to a folder you can write to."
        yield Finding(check="home", status="broken", text=text)


def check_ports(api_port: int | None, *, has_world: bool) -> Iterator[Finding]:
    """As `up` would take them."""
    wanted = [
        ("The API", "MINEHIVE_PORT", USUAL_API_PORT),
        ("The bus", "MINEHIVE_NATS_PORT", None),
        ("The database", "MINEHIVE_POSTGRES_PORT", None),
    ]
    if has_world:
        wanted += [("The practice world", "MINEHIVE_WORLD_PORT", vanilla.USUAL_PORT)]
        wanted += [("Its console", "MINEHIVE_RCON_PORT", None)]
    with Ports() as ports:
        for title, setting, usual in wanted:
            is_api = setting == "MINEHIVE_PORT"
            host = _settings.text("MINEHIVE_HOST") or LOOPBACK if is_api else LOOPBACK
            fix = f"--port or {setting}" if is_api else setting
            try:
                named = api_port if is_api and api_port is not None else _settings.port(setting)
                port = ports.take(named, fix, preferred=usual, host=host)
            except Problem as problem:
                yield Finding(check="ports", status="broken", text=str(problem))
                continue
            if port in (named, usual):
                yield Finding(check="ports", status="ok", text=f"{title} can have port {port} on {host}.")
            elif usual and named is None:
                text = f"{title} gets a random port, since {usual} is in use. Free that, or name one with {fix}."
                yield Finding(check="ports", status="warning", text=text)


def _can_write(folder: Path) -> bool:
    """Or create it."""
    nearest = next(path for path in (folder, *folder.parents) if os.access(path, os.F_OK))
    return nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)
