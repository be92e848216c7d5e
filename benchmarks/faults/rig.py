"""A swarm with two runtimes, every part of which can be broken and brought back."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Event, Lock
from typing import Any
from urllib.parse import urlsplit

import httpx
import psutil

from benchmarks.faults.door import door
from benchmarks.faults.island import Island, NotAllowed, island
from benchmarks.faults.record import Login, Record
from benchmarks.faults.tripwire import Tripwire
from minehive._processes.ports import LOOPBACK
from minehive._servers import world as practice
from minehive_game.servers.rcon import Rcon, RconError, RconLogin
from minehive_proto.basics import Address
from tests.cli.user import eventually
from tests.support.stack import SERVICES, Stack

RUNTIMES = ("runtime", "runtime-2")
ON_ISLAND = RUNTIMES[1]
OTHER_SERVICES = tuple(service for service in SERVICES if service != "runtime")
PARTS = ("world", "nats", "postgres", *OTHER_SERVICES, *RUNTIMES)
SETTLING_SECONDS = 300
POLICY = """
from minehive_proto.policies import Answer

def negotiate(offer):
    return Answer("accept")
"""


class Rig(Stack):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.record = Record()
        self.is_whole = Event()
        """Set while no fault is in force."""
        self.island: Island | None = None
        self.why_no_island = ""
        self.tripwire: Tripwire | None = None
        self._world = practice.World(self.server.port, self.ports.take(None, ""), "rcon", 1, True, folder / "world")
        self._line: Rcon | None = None
        self._line_lock = Lock()
        self._ways: dict[str, dict[str, Any]] = {}
        (folder / "policy.py").write_text(POLICY)

    def open(self) -> None:
        try:
            self.island = self.enter_context(island())
        except NotAllowed as cause:
            self.why_no_island = str(cause)
        for name in RUNTIMES:
            self._ways[name] = self._way_in(name)
        self.callback(self._thaw)
        self.revive()
        for rule in ("doDaylightCycle", "doMobSpawning", "doWeatherCycle"):
            self.rcon(f"gamerule {rule} false")
        self.rcon("time set midnight")  # so that no zombie dies of sunlight
        self.settle()

    def _way_in(self, name: str) -> dict[str, Any]:
        def on_login(bot: str) -> Login:
            self.record.logins.append(login := Login(bot, name, time.time()))
            return login

        if not (self.island and name == ON_ISLAND):
            return {"MINEHIVE_SERVER": str(self.enter_context(door(LOOPBACK, self.server, on_login, self._forward)))}
        url, shores = self.nats.url_of("runtime"), self.island.shores
        nats = Address(host=LOOPBACK, port=urlsplit(url).port)
        return {
            "through": self.island.through,
            "MINEHIVE_SERVER": str(self.enter_context(door(shores["game"], self.server, on_login, self._forward))),
            "MINEHIVE_NATS_URL": url.replace(str(nats), str(self.enter_context(door(shores["bus"], nats)))),
        }

    def _forward(self, bot: str, chunk: bytes, send: Callable[[bytes], None]) -> None:
        tripwire = self.tripwire
        return tripwire.forward(bot, chunk, send) if tripwire else send(chunk)

    def revive(self) -> None:
        """Start what is not running. If the last fault did not hit it, that is noted."""
        starts = {"world": self._start_world, "nats": self.start_nats, "postgres": self.start_postgres}
        starts |= {name: partial(self.start, "runtime", name, **way) for name, way in self._ways.items()}
        for name in [name for name in PARTS if not self.is_running(name)]:
            for last in self.record.strikes[-1:]:
                if name not in (last.runtime, last.name.split()[1]):
                    last.aftermath.append(f"{name} ended too.")
            starts.get(name, partial(self.start, name, MINEHIVE_POLICIES=str(self.folder / "policy.py")))()
        self.is_whole.set()

    def _start_world(self) -> None:
        process = self.supervisor.start(self._world.launch(self.programs.node_settings()))
        eventually(lambda: practice.is_ready(process))

    def settle(self) -> None:
        """Wait until everything answers, every bot is in the game, and both runtimes have their share."""

        def is_settled() -> bool:
            self.revive()  # a runtime that was frozen for 20 s ends when it wakes
            agents, loads = self.get("/v1/agents"), [len(bots) for bots in self.hosted().values()]
            if failed := [agent for agent in agents or [] if agent["state"] == "failed"]:
                raise AssertionError(f"{failed[0]['name']} stays out: {failed[0]['reason']}")
            is_even = len(loads) == len(RUNTIMES) and max(loads) - min(loads) <= 1 and sum(loads) == len(agents or [])
            return is_even and all(agent["state"] == "online" for agent in agents or []) and bool(self.get("/readyz"))

        eventually(is_settled, SETTLING_SECONDS)

    def hosted(self) -> dict[str, list[str]]:
        """The bots of each runtime that is running."""
        names = self.names_by_pid(RUNTIMES)
        known = [runtime for runtime in self.get("/v1/runtimes") or [] if runtime["pid"] in names]
        self.record.runtimes |= {runtime["id"]: names[runtime["pid"]] for runtime in known}
        return {names[runtime["pid"]]: runtime["agents"] for runtime in known}

    def get(self, path: str, **params: object) -> Any:
        """None unless it succeeds."""
        with suppress(httpx.TransportError):
            answer = self.api.get(path, params=params)
            return answer.json() if answer.is_success else None
        return None

    def post(self, path: str, **body: object) -> Any:
        with suppress(httpx.TransportError):
            answer = self.api.post(path, json=body)
            assert answer.status_code in (200, 202, 409, 503, 504), answer.text
            return answer.json() if answer.is_success else None
        return None

    def rcon(self, command: str) -> str:
        """Waits for a server that is away."""

        def attempt() -> list[str]:
            with self._line_lock:
                try:
                    address = Address(host=LOOPBACK, port=self._world.rcon_port)
                    self._line = self._line or Rcon(RconLogin(address, self._world.rcon_password))
                    return [self._line.run(command)]
                except RconError:
                    self._hang_up()
                    return []

        return eventually(attempt)[0]

    def family(self, name: str) -> list[psutil.Process]:
        process = self.process(name)
        return [process, *process.children(recursive=True)]

    def _hang_up(self) -> None:
        if self._line:
            self._line.close()
        self._line = None

    def _thaw(self) -> None:
        """A run that breaks off must leave nothing frozen, nor a runtime on its island."""
        self._hang_up()
        for name in reversed(PARTS):
            if self.is_running(name):
                for process in self.family(name):
                    with suppress(psutil.NoSuchProcess):
                        process.resume()
        for name in filter(self.is_running, RUNTIMES):
            self.kill(name)
