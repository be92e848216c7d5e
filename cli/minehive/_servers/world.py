"""The practice world as a process."""

import hashlib
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from minehive._processes.environment import without_secrets
from minehive._processes.ports import LOOPBACK
from minehive._processes.process import Launch, Process, python_module
from minehive_game.servers.rcon import RconLogin
from minehive_proto.basics import Address

VERSION = "1.21.4"


@dataclass(frozen=True)
class SourceSave:
    """A vanilla save whose copy is the practice world, and the x and z at which players arrive."""

    folder: Path
    spawn: tuple[int, int] | None

    @property
    def name(self) -> str:
        """For the folder of a lasting copy."""
        return f"{self.folder.name}-{hashlib.sha256(os.fsencode(f'{self.folder} {self.spawn}')).hexdigest()[:8]}"


@dataclass(frozen=True)
class World:
    port: int
    rcon_port: int
    rcon_password: str = field(repr=False)
    seed: int | None = None
    flat: bool = False
    folder: Path | None = None
    origin: SourceSave | None = None

    @property
    def console(self) -> RconLogin:
        return RconLogin(Address(host=LOOPBACK, port=self.rcon_port), self.rcon_password)

    def launch(self, node_settings: Mapping[str, str]) -> Launch:
        options = {
            "host": LOOPBACK,
            "port": self.port,
            "rcon-port": self.rcon_port,
            "seed": self.seed,
            "folder": self.folder,
            "from": self.origin and self.origin.folder,
            "spawn": self.origin and self.origin.spawn and "{},{}".format(*self.origin.spawn),
        }
        command = python_module("minehive_world")
        command += [f"--{name}={value}" for name, value in options.items() if value is not None]
        command += ["--flat"] if self.flat else []
        environment = {**without_secrets(os.environ), **node_settings, "MINEHIVE_RCON_PASSWORD": self.rcon_password}
        return Launch("world", command, environment, grace_seconds=30 if self.folder else 2)


def is_ready(world: Process) -> bool:
    return any(line.startswith('{"ready"') for line in world.last_lines())


def is_saving(world: Process) -> bool:
    """Whether it has a folder to save in, and has come far enough to have something to save."""
    return any(str(word).startswith("--folder=") for word in world.launch.command) and is_ready(world)
