"""A private NATS server with JetStream: loopback only, with a generated password."""

import json
import os
from pathlib import Path

from minehive._launcher.environment import without_secrets
from minehive._launcher.ports import LOOPBACK
from minehive._launcher.private_files import new_secret, write_private
from minehive._launcher.process import Launch
from minehive._launcher.supervisor import Supervisor

USER = "minehive"


class Nats:
    def __init__(self, state: Path, port: int) -> None:
        self._folder = state / "nats"
        self._port = port
        self._password = new_secret()
        self.url = f"nats://{USER}:{self._password}@{LOOPBACK}:{port}"

    def start(self, supervisor: Supervisor, program: Path) -> None:
        """Start the server and wait until it takes connections."""
        self._folder.mkdir(mode=0o700, exist_ok=True)
        # In a file, because every user of a machine can read a command line.
        config = self._folder / "server.conf"
        write_private(config, json.dumps({"authorization": {"user": USER, "password": self._password}}, indent=2))
        options = ["--addr", LOOPBACK, "--port", str(self._port), "--jetstream", "--store_dir", str(self._folder)]
        process = supervisor.start(Launch("nats", [program, "--config", config, *options], without_secrets(os.environ)))
        supervisor.wait_until(lambda: any("Server is ready" in line for line in process.last_lines()), process)
