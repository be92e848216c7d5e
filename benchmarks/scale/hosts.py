"""The two hosts of bots that are compared, each in a world of its own with the same seed."""

import json
import os
import signal
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil

from benchmarks.errands import Cell
from minehive._processes.ports import LOOPBACK
from minehive._processes.process import Launch
from tests.cli.user import eventually
from tests.support.stack import SERVICES, Stack

HERE = Path(__file__).resolve().parent
TRIP_SECONDS = 90


@contextmanager
def hills(seed: int) -> Iterator[Stack]:
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder)) as stack:
        stack.start_world(flat=False, seed=seed)
        stack.rcon("difficulty peaceful")
        yield stack


class Host:
    def __init__(self, stack: Stack) -> None:
        self.stack = stack
        self.log = stack.folder / "lateness.jsonl"
        self.log.touch()
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
        self.http = stack.enter_context(httpx.Client(timeout=TRIP_SECONDS, limits=limits, trust_env=False))

    def join(self, names: Sequence[str]) -> None:
        raise NotImplementedError

    def walk(self, name: str, cell: Cell) -> str:
        """Returns what the bot says when it has arrived or given up, or nothing after TRIP_SECONDS."""
        raise NotImplementedError

    def halt(self, name: str) -> None:
        raise NotImplementedError

    @property
    def processes(self) -> list[psutil.Process]:
        """Those that host the bots."""
        raise NotImplementedError

    @property
    def node(self) -> psutil.Process:
        (host,) = self.processes
        return next(each for each in (host, *host.children()) if Path(each.exe()).stem == "node")

    def tick_figures(self) -> dict[str, int]:
        """Those of lateness.js, since the last call."""
        known = len(self.log.read_text().splitlines())
        self.node.send_signal(signal.SIGUSR2)
        figures: dict[str, int] = json.loads(eventually(lambda: self.log.read_text().splitlines()[known:])[0])
        return figures


class Minehive(Host):
    """A whole swarm with one runtime, and bots with the default profile. No model is set."""

    def __init__(self, stack: Stack) -> None:
        super().__init__(stack)
        stack.start_nats()
        stack.start_postgres()
        options = f"{os.environ.get('NODE_OPTIONS', '')} --require {json.dumps(str(HERE / 'probe.js'))}"
        for service in SERVICES:
            stack.start(service, MINEHIVE_RUNTIME_CAPACITY="200", NODE_OPTIONS=options, LATENESS_LOG=str(self.log))
        stack.wait_until_ready()

    def join(self, names: Sequence[str]) -> None:
        for name in names:
            self.stack.api.post("/v1/agents", json={"name": name}).raise_for_status()
        eventually(lambda: all(agent["state"] == "online" for agent in self.stack.api.get("/v1/agents").json()), 600)

    def command(self, name: str, text: str) -> str:
        """Returns the outcome's status."""
        return self._outcome(name, text)["status"]

    def _outcome(self, name: str, text: str) -> dict[str, str]:
        url = self.stack.api.base_url.join(f"/v1/agents/{name}/commands")
        try:
            return dict(self.http.post(url, json={"text": text}, headers=self.stack.api.headers).json())
        except httpx.TimeoutException:
            return {"status": "timed_out"}

    def walk(self, name: str, cell: Cell) -> str:
        x, y, z = cell
        return self._outcome(name, f"!goToCoordinates({x + 0.5}, {y}, {z + 0.5}, 1.3)").get("text", "")

    def halt(self, name: str) -> None:
        self._outcome(name, "!stop")

    @property
    def processes(self) -> list[psutil.Process]:
        return [self.stack.process("runtime")]

    @property
    def all_processes(self) -> dict[str, psutil.Process]:
        """Everything but the game server. The fork server and its wardens hold a share of the services' memory."""
        forks = self.stack.forks.server
        services = {"services": psutil.Process(forks.pid)} if forks else {s: self.stack.process(s) for s in SERVICES}
        return services | {name: self.stack.process(name) for name in ("nats", "postgres")}


class Stock(Host):
    def __init__(self, stack: Stack, *, process_per_bot: bool = False) -> None:
        super().__init__(stack)
        self._process_per_bot = process_per_bot
        self._addresses: list[str] = []

    def join(self, names: Sequence[str]) -> None:
        for name in names:
            if self._process_per_bot or not self._addresses:
                self._start_process()
            self.http.post(f"{self._addresses[-1]}/{name}")

    def _start_process(self) -> None:
        stack = self.stack
        port = stack.ports.take(None, "")
        command = [str(stack.programs.node), str(HERE / "stock.js"), str(stack.server.port), str(port)]
        environment = os.environ | stack.programs.node_settings() | {"LATENESS_LOG": str(self.log)}
        stack.supervisor.start(Launch(f"stock-{len(self._addresses)}", command, environment), tier=1)
        self._addresses.append(f"http://{LOOPBACK}:{port}")
        eventually(self._is_listening)

    def _is_listening(self) -> bool:
        with suppress(httpx.TransportError):
            return self.http.post(self._addresses[-1]).is_success
        return False

    def walk(self, name: str, cell: Cell) -> str:
        with suppress(httpx.TimeoutException):
            return self.http.post("/".join([self._addresses[-1], name, *map(str, cell)])).text
        return ""

    def halt(self, name: str) -> None:
        self.http.post(f"{self._addresses[-1]}/{name}/halt")

    @property
    def processes(self) -> list[psutil.Process]:
        return [self.stack.process(f"stock-{number}") for number in range(len(self._addresses))]
