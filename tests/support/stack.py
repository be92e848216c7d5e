"""The real processes of a swarm, each of which a test can stop, kill and start again."""

import json
import os
import shutil
from contextlib import ExitStack, closing, suppress
from functools import cache
from threading import Lock

import httpx
import psutil

from minehive._processes.environment import without_secrets
from minehive._processes.forks import Forks
from minehive._processes.ports import LOOPBACK, Ports
from minehive._processes.process import Launch, python_service
from minehive._processes.programs import provide
from minehive._processes.supervisor import Supervisor
from minehive._servers import world as practice
from minehive._servers.nats import Nats
from minehive._servers.postgres import Postgres
from minehive._servers.rcon import Rcon, RconLogin
from minehive._tasks.referee import NO_CAMPING
from minehive_proto.basics import Address
from minehive_service import services
from tests.cli.user import eventually
from tests.support.engine import nats_container, postgres_container
from tests.support.outcomes import note_play

TOKEN = "token-for-tests"
SECRETS_KEY = "a-key-that-encrypts-the-secrets-of-tests"
# A test's bots wait where it has put them, at any hour, unless their own profile says otherwise.
STAYING_PUT = json.dumps({"modes": NO_CAMPING | {"tidying": False}, "everyday_words": False})
SERVICES = tuple(service.key for service in services.SERVICES)


@cache
def _forks():
    """One server for all the stacks of this process."""
    return Forks()


class Stack(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.forks = _forks()
        self.programs = provide()
        self.ports = self.enter_context(Ports())
        self.supervisor = self.enter_context(Supervisor(folder, folder / "logs"))
        # Only what was started last is watched, since tests kill processes on purpose.
        self.supervisor.check = lambda: None
        self.nats = Nats(folder, self.ports.take(None, ""))
        self.postgres = Postgres(folder, self.ports.take(None, ""))
        self.server = Address(host=LOOPBACK, port=self.ports.take(None, ""))
        self.rcon_settings = {}
        self.api_port = self.ports.take(None, "")
        self.api = self.enter_context(
            httpx.Client(
                base_url=f"http://{LOOPBACK}:{self.api_port}",
                headers={"Authorization": f"Bearer {TOKEN}"},
                timeout=180,
                trust_env=False,
            )
        )

    def start_nats(self):
        self.nats.start(self.supervisor, self.programs.nats_server)

    def start_postgres(self):
        self.postgres.start(self.supervisor, self.programs.postgres, durable=False)

    def start_world(self, *, flat=True, seed=1, origin=None, folder=None):
        """The practice world, unless MINEHIVE_TEST_SERVER names a flat server to use instead."""
        if given := os.environ.get("MINEHIVE_TEST_SERVER"):
            self.server = Address.parse(given)
            login = RconLogin(Address.parse(os.environ["MINEHIVE_RCON"]), os.environ["MINEHIVE_RCON_PASSWORD"])
        else:
            world = practice.World(
                self.server.port, self.ports.take(None, ""), "rcon-for-tests", seed, flat, folder, origin
            )
            process = self.supervisor.start(world.launch(self.programs.node_settings()))
            eventually(lambda: practice.is_ready(process))
            login = RconLogin(Address(host=LOOPBACK, port=world.rcon_port), world.rcon_password)
        self.rcon_settings = {"MINEHIVE_RCON": str(login.address), "MINEHIVE_RCON_PASSWORD": login.password}
        self._console = self.enter_context(closing(Rcon(login)))
        self._console_lock = Lock()
        for rule in ("doDaylightCycle", "doMobSpawning", "doWeatherCycle"):
            self._console.run(f"gamerule {rule} false")

    def rcon(self, command):
        note_play()
        with self._console_lock:
            return self._console.run(command)

    def start(self, service, name=None, through=(), **settings):
        """`through` is a command that runs the service, such as one that enters a network namespace."""
        environment = without_secrets(os.environ) | self.programs.node_settings()
        environment |= {"MINEHIVE_NATS_URL": self.nats.url_of(service), "MINEHIVE_SERVER": str(self.server)}
        if service != "runtime":
            environment |= {"MINEHIVE_DATABASE_URL": self.postgres.url}
        if service == "tools":
            environment |= self.rcon_settings
        if service == "gateway":
            environment |= {"MINEHIVE_TOKEN": TOKEN, "MINEHIVE_PORT": str(self.api_port)}
            environment |= {"MINEHIVE_SECRETS_KEY": SECRETS_KEY, "MINEHIVE_SWARM_PROFILE": STAYING_PUT}
        launch = Launch(name or service, [*through, *python_service(f"minehive_{service}")], environment | settings)
        return self.supervisor.start(launch, tier=1, forks=self.forks)

    def start_all(self, *, in_containers=False, **settings):
        """`in_containers` is for NATS and Postgres, which the test then cannot stop."""
        self.settings = settings
        self.start_world()
        for service in SERVICES:
            self.start(service, **settings)
        if in_containers:
            self.enter_context(nats_container(self.nats))
            self.enter_context(postgres_container(self.postgres))
        else:
            self.start_nats()
            self.start_postgres()
        self.wait_until_ready()

    def wait_until_ready(self, path="/readyz"):
        def is_ready():
            try:
                return self.api.get(path).is_success
            except httpx.TransportError:
                return False

        eventually(is_ready)

    def _newest(self, name):
        return next(c.process for c in reversed(self.supervisor._charges) if c.process.launch.name == name)

    def is_running(self, name):
        return any(c.process.launch.name == name and c.process.is_running() for c in self.supervisor._charges)

    def process(self, name):
        """The program itself, below its warden."""
        return eventually(psutil.Process(self._newest(name).pid).children)[0]

    def names_by_pid(self, names):
        """Of those programs that run just now."""
        found = {}
        for name in filter(self.is_running, names):
            with suppress(psutil.NoSuchProcess):
                found |= {child.pid: name for child in psutil.Process(self._newest(name).pid).children()}
        return found

    def stop(self, name):
        self._newest(name).ask_to_stop()
        self._newest(name).wait()

    def kill(self, name):
        self.process(name).kill()
        self._newest(name).wait()

    def wipe_nats(self):
        self.stop("nats")
        shutil.rmtree(self.folder / "nats")
        self.start_nats()

    def log(self, name):
        return (self.folder / "logs" / f"{name}.log").read_text()
