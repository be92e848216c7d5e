"""A private NATS server with JetStream: loopback only, with a user for each service."""

import json
import os
from dataclasses import replace
from pathlib import Path

from minehive._processes.environment import without_secrets
from minehive._processes.ports import LOOPBACK
from minehive._processes.private_files import new_secret, write_private
from minehive._processes.process import Launch
from minehive._processes.supervisor import Supervisor
from minehive._servers import bus_users

USER = "minehive"
LIMITS = {
    "max_payload": 64 * 2**20,  # the most that NATS allows, for a bot's whole memory
    "max_pending": 256 * 2**20,
    # Left to itself, JetStream takes 75% of the free space as its limit, and refuses a stream that might outgrow that.
    "jetstream": {"max_file_store": 2**30},
}


class Nats:
    def __init__(self, state: Path, port: int) -> None:
        self._folder = state / "nats"
        self._port = port
        self._password = new_secret()
        self.url = f"nats://{USER}:{self._password}@{LOOPBACK}:{port}"
        """Of the one user who may do anything. No service gets it."""

    def url_of(self, user: str) -> str:
        return bus_users.url_of(user, self._password, f"{LOOPBACK}:{self._port}")

    def admit(self, service: Launch) -> Launch:
        """The same service, with its own user."""
        url = self.url_of(str(service.command[-1]).removeprefix("minehive_"))
        return replace(service, environment={**service.environment, "MINEHIVE_NATS_URL": url})

    def write_config(self) -> Path:
        """The users stand in a file, because every user of a machine can read a command line."""
        self._folder.mkdir(mode=0o700, exist_ok=True)
        config = self._folder / "server.conf"
        users = [{"user": USER, "password": self._password}, *bus_users.users(self._password)]
        write_private(config, json.dumps(LIMITS | {"authorization": {"users": users}}, indent=2))
        return config

    def start(self, supervisor: Supervisor, program: Path) -> None:
        """Start the server and wait until it takes connections."""
        config = self.write_config()
        options = ["--addr", LOOPBACK, "--port", str(self._port), "--jetstream", "--store_dir", str(self._folder)]
        process = supervisor.start(Launch("nats", [program, "--config", config, *options], without_secrets(os.environ)))
        supervisor.wait_until(lambda: any("Server is ready" in line for line in process.last_lines()), process)
