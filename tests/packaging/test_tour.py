"""Everything that minehive offers, used once from the built wheel, outside the checkout."""

import asyncio
import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from threading import Lock

import httpx
import psutil
import pytest
import typer
from mcp import Client, StdioServerParameters

from minehive._commands.app import app
from minehive._processes.programs import provide
from minehive._servers.rcon import Rcon, RconLogin
from minehive_proto.basics import Address
from tests.cli.test_import import mindcraft
from tests.cli.user import User, eventually, free_ports
from tests.packaging.installed import ROOT, install_wheel
from tests.packaging.tour import Tour, a_day_and_a_night, make_camp, stop, the_whole_swarm
from tests.services.test_accounts import PRELOAD, Microsoft
from tests.support.json_server import json_server
from tests.support.player import Player
from tests.support.stack import STAYING_PUT
from tests.support.stories import play

SECRET = "secret-of-the-tour"
FAULT = re.compile(
    r'.*(Traceback|"level": "(error|critical)"|No module named|Cannot find (module|package)|MODULE_NOT_FOUND'
    r"|Practice world: error|    at .*:\d+).*"
)


class InstalledSwarm(User):
    """The wheel's `minehive world` and `minehive up`, with what a Game needs of a Stack."""

    def __init__(self, folder):
        scripts = install_wheel(folder / "venv")
        self.python = scripts / "python"
        super().__init__(folder, command=[str(self.python), "-P", str(scripts / "minehive")])
        self.toured = set()
        self.programs = provide()
        self._console_lock = Lock()
        for name in ("PYTHONPATH", "NODE_PATH", "NODE_BIN", "VIRTUAL_ENV"):
            self.environment.pop(name, None)
        self.environment |= {"MINEHIVE_TOKEN": SECRET, "MINEHIVE_RCON_PASSWORD": SECRET, "HF_HUB_OFFLINE": "1"}

    def cli(self, *arguments, **settings):
        done = self.run(*arguments, **settings)
        assert done.returncode == 0, (arguments, done.stdout, done.stderr)
        self.toured |= {f"minehive {arguments[0]}", " ".join(["minehive", *map(str, arguments[:2])])}
        return done.stdout

    def rcon(self, command):
        with self._console_lock:
            return self._console.run(command)

    @contextmanager
    def running(self):
        port, rcon_port, api_port = free_ports(3)
        self.server, console = (Address(host="127.0.0.1", port=number) for number in (port, rcon_port))
        try:
            self.start("world", "--flat", "--port", port, "--rcon-port", rcon_port).wait_for(str(port))
            up = ["--bots", 0, "--server", self.server, "--port", api_port, "--owner", "Owner1"]
            self.start("up", *up, MINEHIVE_RCON=console, MINEHIVE_SWARM_PROFILE=STAYING_PUT).wait_for("Dashboard")
            self.toured |= {"minehive world", "minehive up"}
            address = {"base_url": f"http://127.0.0.1:{api_port}", "headers": {"Authorization": f"Bearer {SECRET}"}}
            with (
                httpx.Client(**address, timeout=180, trust_env=False) as self.api,
                closing(Rcon(RconLogin(console, SECRET))) as self._console,
            ):
                eventually(lambda: self.api.get("/readyz").is_success)
                for rule in ("doDaylightCycle", "doMobSpawning", "doWeatherCycle"):
                    self.rcon(f"gamerule {rule} false")
                self.rcon("gamerule playersSleepingPercentage 101")
                self.rcon("time set midnight")
                yield
        finally:
            for started in reversed(self.started):
                started.process.terminate()
                started.process.wait()

    def faults(self):
        logs = [*self.home.rglob("*.log"), *self.folder.glob("output-*.txt")]
        assert {"gateway.log", "brain.log", "runtime-1.log"} <= {log.name for log in logs}
        return [f"{log.name}: {found[0]}" for log in logs for found in FAULT.finditer(log.read_text(errors="replace"))]


def subcommands(command, name="minehive"):
    for word, below in getattr(command, "commands", {}).items():
        yield f"{name} {word}"
        yield from subcommands(below, f"{name} {word}")


def knows_nothing_of_the_checkout(swarm):
    ask = "import json, sys, minehive_runtime; print(json.dumps([minehive_runtime.__file__, *sys.path]))"
    answer = subprocess.check_output([swarm.python, "-P", "-c", ask], env=swarm.environment, cwd=swarm.folder)
    origin, *search_path = json.loads(answer)
    assert origin.startswith(str(swarm.folder)) and not [path for path in search_path if path.startswith(f"{ROOT}/")]
    for process in (each for started in swarm.started for each in started.descendants()):
        with suppress(psutil.Error):
            assert f"{ROOT}/" not in " ".join(process.cmdline())


def steers_from_the_command_line(tour):
    swarm, bot = tour.stack, f"Typist{tour.site}"
    swarm.cli("spawn", bot)
    tour.put(bot, 0, 0, 0)
    tour.give(bot, birch_log=1)
    swarm.cli("goal", "4 birch_planks", "--agents", bot)
    assert tour.count(bot, "birch_planks") == 4 and "4 birch_planks" in swarm.cli("say", bot, "!inventory")
    assert bot in swarm.cli("ps") and bot in swarm.cli("events", "--agent", bot)
    swarm.cli("stop", bot)
    for line in ("hive", "items", "roles", "areas", "usage", "scale 1", "export record", "doctor --no-call"):
        swarm.cli(*line.split())
    (swarm.folder / "unplayable.json").write_text('{"other": {"type": "unheard_of", "agent_count": 1}}')
    assert "0/1" in swarm.cli("grid", "--task", "unplayable.json", "--out", "grid")
    swarm.cli("backup", "tour.backup")
    swarm.cli("restore", "tour.backup", MINEHIVE_HOME=swarm.folder / "restored")
    assert swarm.cli("dashboard").startswith("http://127.0.0.1")
    assert "<html" in tour.api.get("/", follow_redirects=True).text


def uses_tools_and_accounts(tour):
    swarm = tour.stack
    swarm.cli("tools", "add", "world_seed", "seed", "Tells the seed")
    assert "Seed" in swarm.cli("tools", "call", "world_seed")
    for line in ("list", "log", "remove world_seed", "token shop", "providers", "revoke shop"):
        swarm.cli("tools", *line.split())

    async def tools_over_mcp():
        program, *arguments = swarm.command
        async with Client(
            StdioServerParameters(command=program, args=[*arguments, "mcp"], env=swarm.environment)
        ) as mcp:
            return [tool.name for tool in (await mcp.list_tools()).tools]

    assert "spawn" in asyncio.run(tools_over_mcp())
    swarm.toured.add("minehive mcp")
    assert "andy" in swarm.cli("import", mindcraft(swarm.folder / "mindcraft"), MINEHIVE_HOME=swarm.folder / "other")
    with json_server(Microsoft().answer) as url:
        swarm.cli("login", "RealName", NODE_OPTIONS=f'--require "{PRELOAD.as_posix()}"', MINEHIVE_TEST_MICROSOFT=url)


@pytest.mark.timeout(900)
def test_every_command_and_mode_works_from_the_wheel(tmp_path):
    swarm = InstalledSwarm(tmp_path)
    with swarm.running(), ThreadPoolExecutor(8) as pool:
        camp = Tour(swarm)
        camper = make_camp(camp)
        stops = [steers_from_the_command_line, uses_tools_and_accounts, *stop]
        visits = {each.__name__: pool.submit(play, each, Tour(swarm)) for each in stops}
        failed = {name: visit.exception() for name, visit in visits.items() if visit.exception()}
        if failed:
            raise ExceptionGroup(f"{', '.join(failed)} failed. In the logs: {swarm.faults()}", [*failed.values()])

        alone = pool.submit(swarm.cli, "run", "1 oak_log", "--bots", 1, "--seed", 1)
        owner = Player(swarm, "Owner1")
        try:
            a_day_and_a_night(camp, camper, owner)
            offered = the_whole_swarm(Tour(swarm), owner)
        finally:
            owner.leave()
        knows_nothing_of_the_checkout(swarm)
        alone.result()
        assert swarm.faults() == []

    assert {"!eat", "auto_eat"} <= offered
    missed = (offered | set(subcommands(typer.main.get_command(app)))) - swarm.toured
    assert not missed, f"Add these to tour.py, or a subcommand to this file: {sorted(missed)}"
