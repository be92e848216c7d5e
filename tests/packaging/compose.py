"""Reads the compose files as Compose itself does, and runs their services as processes of this machine."""

import json
import os
import re
import subprocess
import sys
from collections import Counter
from functools import cache, partial
from pathlib import Path

from minehive._processes.installers import from_conda_forge
from minehive._processes.ports import LOOPBACK
from minehive._processes.process import Launch
from minehive._processes.programs import installed, program_in
from minehive._servers.postgres import Postgres
from tests.cli.user import eventually

ROOT = Path(__file__).parents[2]


@cache
def conda_program(name):
    return program_in(installed(name, name, partial(from_conda_forge, name)), name)


def read_compose(project, *arguments, files=("docker-compose.yml",), **settings):
    command = [conda_program("docker-compose"), "--project-directory", project, *arguments]
    command += [part for file in files for part in ("-f", ROOT / file)]
    done = subprocess.run(
        [*command, "config", "--format", "json"], env=settings, capture_output=True, text=True, check=False
    )
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout.replace("$$", "$"))


def mounts(service):
    return {mount["target"]: mount["source"] for mount in service.get("volumes", [])}


class Containers:
    """Stands in for the engine. Only addresses and paths are changed: each name is loopback, each volume a folder."""

    def __init__(self, stack, services):
        self.stack = stack
        self.services = services
        self.copies = Counter()
        self.ports = {port: stack.ports.take(None, "") for port in ("4222", "8222", "5432", "25565", "25575")}
        self.ports["8765"] = stack.api_port

    def volume(self, name):
        folder = self.stack.folder / "volumes" / name
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def up(self):
        self.make_secrets()
        for name, service in self.services.items():
            is_lasting = service["restart"] != "no" and service.get("deploy", {}).get("replicas", 1)
            if "build" in service and is_lasting:
                self.start(name)
        self.start_nats()
        password = self._here(self.services["postgres"]["environment"]["POSTGRES_PASSWORD_FILE"], "postgres", 1)
        (self.stack.folder / "postgres" / "password").write_text(Path(password).read_text())
        self.stack.postgres = Postgres(self.stack.folder, self.ports["5432"])
        self.stack.start_postgres()
        self.stack.wait_until_ready("/healthz")
        for name in self.copies:
            eventually(partial(self.is_healthy, name))

    def start_nats(self):
        nats = [self.stack.programs.nats_server, "--addr", LOOPBACK]
        nats += [self._here(word, "nats", 1) for word in self.services["nats"]["command"]]
        self.stack.supervisor.start(Launch("nats", nats, {}))

    def make_secrets(self):
        self.run("secrets").check_returncode()
        for file in self.stack.folder.glob("volumes/secret-*/MINEHIVE_*"):
            file.write_text(self._addressed(file.read_text()))

    def start(self, name):
        self.copies[name] += 1
        copy = self.copies[name]
        command = [self._here(word, name, copy) for word in self.services[name]["command"]]
        launch = Launch(f"{name}-{copy}", command, self._environment(name, copy), cwd=self._root(name, copy))
        self.stack.supervisor.start(launch, tier=1)

    def run(self, name, *command, copy=1):
        words = [self._here(word, name, copy) for word in command or self.services[name]["command"]]
        environment = self._environment(name, copy)
        folder = self._here(self.services[name].get("working_dir", "/"), name, copy)
        return subprocess.run(words, env=environment, cwd=folder, capture_output=True, text=True, check=False)

    def is_healthy(self, name, copy=1):
        assert self.stack.is_running(f"{name}-{copy}"), self.stack.log(f"{name}-{copy}")
        kind, *words = self.services[name]["healthcheck"]["test"]
        return self.run(name, *{"CMD": [], "CMD-SHELL": ["sh", "-c"]}[kind], *words, copy=copy).returncode == 0

    def _environment(self, name, copy):
        given = {key: value for key, value in self.services[name]["environment"].items() if value is not None}
        image = {"PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath])}
        image |= self.stack.programs.node_settings() | {"HOME": str(self._root(name, copy))}
        return image | {key: self._here(value, name, copy) for key, value in given.items()}

    def _root(self, name, copy):
        """The container's own files, with a link for each volume."""
        root = self.stack.folder / "containers" / f"{name}-{copy}"
        if not root.exists():
            (root / "tmp").mkdir(parents=True)
            for target, volume in mounts(self.services[name]).items():
                link = root / target.lstrip("/")
                link.parent.mkdir(parents=True, exist_ok=True)
                link.symlink_to(self.volume(volume))
        return root

    def _here(self, text, name, copy):
        return f"{self._root(name, copy)}{text}" if text.startswith("/") else self._addressed(text)

    def _addressed(self, text):
        text = re.sub(rf"\b({'|'.join(self.services)})(?=:\d+\b)|0\.0\.0\.0", LOOPBACK, text)
        return re.sub(r"\b\d{4,5}\b", lambda number: str(self.ports.get(number[0], number[0])), text)
