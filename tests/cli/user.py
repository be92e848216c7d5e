"""Runs the minehive command as a user does, in a home of its own."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress

import psutil

from minehive._processes.ports import Ports
from minehive._processes.process import python_service

COMMAND = [sys.executable, "-m", "minehive"]
OWN_OR_KEY = r"MINEHIVE_|COOP_LEVEL|\w+_API_KEY"


def eventually(condition, seconds=120):
    """Asks less often as time passes, since the asking takes the processor from what is awaited."""
    began = time.monotonic()
    while not (found := condition()):
        waited = time.monotonic() - began
        assert waited < seconds, "the condition never held"
        time.sleep(min(0.1 + waited / 10, 0.5))
    return found


def lines_of(file):
    return [json.loads(line) for line in file.read_text().splitlines()]


def free_ports(count):
    with Ports() as ports:
        return [ports.take(None, "") for _ in range(count)]


def listener():
    return socket.create_server(("127.0.0.1", 0))


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Started:
    """A command that goes on in the background."""

    def __init__(self, command, environment, output):
        self._output = output
        with output.open("wb") as file:
            self.process = subprocess.Popen(command, env=environment, cwd=output.parent, stdout=file, stderr=file)

    @property
    def output(self):
        return self._output.read_text()

    def wait_for(self, pattern):
        def look():
            has_ended = self.process.poll() is not None
            found = re.search(pattern, self.output)
            assert found or not has_ended, self.output
            return found

        return eventually(look)

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def service(self, module):
        for process in self.descendants():
            with suppress(psutil.Error):
                if process.cmdline()[1:] == python_service(module)[1:]:
                    return process
        return None


class User:
    def __init__(self, folder, command=COMMAND):
        self.command = command
        self.folder = folder
        self.home = folder / "home"
        self.environment = {name: value for name, value in os.environ.items() if not re.match(OWN_OR_KEY, name)}
        self.environment |= {"MINEHIVE_HOME": str(self.home), "MINEHIVE_OLLAMA_URL": "off"}
        self.started = []

    def run(self, *arguments, **settings):
        done = subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self._with(settings),
            cwd=self.folder,
            capture_output=True,
            text=True,
            check=False,
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def start(self, *arguments, **settings):
        output = self.folder / f"output-{len(self.started)}.txt"
        self.started.append(Started([*self.command, *map(str, arguments)], self._with(settings), output))
        return self.started[-1]

    def _with(self, settings):
        return self.environment | {name: str(value) for name, value in settings.items()}
