"""A whole swarm on this machine: bus, database, practice world and services."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from minehive import _settings
from minehive._console import tell
from minehive._home import secrets_key
from minehive._home.home import Home
from minehive._launcher.disk_watch import DiskWatch
from minehive._mcp.launches import start_provider
from minehive._mcp.servers import McpServer
from minehive._processes.environment import join_secrets, with_model_keys, without_secrets
from minehive._processes.forks import Forks
from minehive._processes.ports import LOOPBACK, Ports
from minehive._processes.process import Launch, python_service
from minehive._processes.programs import provide
from minehive._processes.supervisor import Supervisor
from minehive._remote.api import Api
from minehive._servers import world as practice
from minehive._servers.nats import Nats
from minehive._servers.postgres import Postgres
from minehive._servers.save_notices import passing_on_notices, reporting_a_failed_save
from minehive_game.servers import rcon, vanilla
from minehive_proto.basics import Address
from minehive_service import disk
from minehive_service.services import SERVICES

USUAL_API_PORT = 8765
SERVICES_TIER = 1
DRAIN_SECONDS = 30


@dataclass(frozen=True)
class Options:
    """What the user asked of the swarm."""

    server: Address | None
    model: str
    owners: Sequence[str]
    plugins: Sequence[Path] = ()
    policies: Sequence[Path] = ()
    chat_mirror: str = "false"
    port: int | None = None
    seed: int | None = None
    flat: bool = False
    origin: practice.SourceSave | None = None
    runtimes: int = 1
    version: str = "auto"
    console: rcon.RconLogin | None = None
    tools: str = ""  # as MINEHIVE_TOOLS takes them
    mcp_servers: Sequence[McpServer] = ()
    keys: Mapping[str, str] = field(default_factory=dict, repr=False)
    swarm_profile: Mapping[str, Any] = field(default_factory=dict, repr=False)


@dataclass(frozen=True)
class State:
    """Where the swarm keeps its data. A lasting one saves its world and prefers the usual ports."""

    folder: Path
    logs: Path
    lasting: bool
    token: str = field(repr=False)
    rcon_password: str = field(repr=False)


@dataclass(frozen=True)
class LaunchedSwarm:
    api: Api
    server: Address
    world: practice.World | None
    supervisor: Supervisor
    database_url: str = field(repr=False)
    node_settings: Mapping[str, str]

    def renew_world(self, seed: int | None, *, flat: bool) -> None:
        """Put a new practice world in the place of the old one."""
        assert self.world
        process = self.supervisor.replace(replace(self.world, seed=seed, flat=flat).launch(self.node_settings))
        self.supervisor.wait_until(lambda: practice.is_ready(process), process)


@contextmanager
def running_swarm(options: Options, state: State) -> Iterator[LaunchedSwarm]:
    """Everything starts at once; the services retry until the database is there."""
    disk_watch = DiskWatch(state.folder)
    disk_watch.check()
    keys = secrets_key.kept_keys(state.folder)
    supervisor = Supervisor(state.folder, state.logs)
    with closing(Forks()) as forks, Ports() as ports, reporting_a_failed_save(supervisor), supervisor:

        def port_for(setting: str, usual: int | None = None) -> int:
            return ports.take(_settings.port(setting), setting, preferred=usual if state.lasting else None)

        host = _settings.text("MINEHIVE_HOST") or LOOPBACK
        api_port = ports.take(
            _settings.port("MINEHIVE_PORT") if options.port is None else options.port,
            "--port or MINEHIVE_PORT" if state.lasting else "MINEHIVE_PORT",
            preferred=USUAL_API_PORT if state.lasting else None,
            host=host,
        )
        nats = Nats(state.folder, port_for("MINEHIVE_NATS_PORT"))
        postgres = Postgres(state.folder, port_for("MINEHIVE_POSTGRES_PORT"))
        server, world = options.server, None
        if server is None:
            server = Address(host=LOOPBACK, port=port_for("MINEHIVE_WORLD_PORT", vanilla.USUAL_PORT))
            place = Path("rehearsals", options.origin.name) if options.origin else "world"
            saved_in = state.folder / place if state.lasting else None
            rcon_port = port_for("MINEHIVE_RCON_PORT")
            world = practice.World(
                server.port, rcon_port, state.rcon_password, options.seed, options.flat, saved_in, options.origin
            )
            options = replace(options, console=world.console)

        programs = provide(Postgres.major_version(state.folder))
        tell(f"Starting the swarm. Its logs are in {state.logs}")
        world_process = supervisor.start(world.launch(programs.node_settings())) if world else None
        if world_process:
            supervisor.enter_context(passing_on_notices(world_process))
        api_address = Address(host=host, port=api_port)
        shared = programs.node_settings() | {disk.FOLDER_SETTING: str(state.folder)}
        launches = service_launches(options, state.token, shared, postgres.url, api_address, server)
        gateway, *others = (nats.admit(_on_the_homes_budget(launch, state)) for launch in launches)
        gateway = replace(gateway, environment={**gateway.environment, secrets_key.SETTING: keys})
        nats.start(supervisor, programs.nats_server)

        def start_services() -> None:
            for launch in (gateway, *others):
                # Runtimes stop first, while the gateway can still take their notes and leases back.
                supervisor.start(launch, SERVICES_TIER + launch.name.startswith("runtime"), forks)

        postgres.start(supervisor, programs.postgres, durable=state.lasting, meanwhile=start_services)
        gateway_process = supervisor.named(gateway.name)[0].process

        reachable = Address(host={"0.0.0.0": LOOPBACK, "::": "::1"}.get(host, host), port=api_port)
        with closing(Api(f"http://{reachable}", state.token)) as api:
            if world_process:
                supervisor.wait_until(lambda: practice.is_ready(world_process), world_process)
            api.check_processes = disk_watch.check
            supervisor.wait_until(api.is_ready, gateway_process)
            supervisor.enter_context(disk_watch.watching(partial(_renew_the_bus, supervisor, state)))
            secrets_key.tell_of_lost_secrets(api.get("/v1/lost-secrets"), state.folder)
            for mcp_server in options.mcp_servers:
                start_provider(supervisor, mcp_server, api.url, state.token)
            api.check_processes = supervisor.revive if state.lasting else supervisor.check
            yield LaunchedSwarm(api, server, world, supervisor, postgres.url, programs.node_settings())


def _renew_the_bus(supervisor: Supervisor, state: State) -> None:
    """After a failed write, NATS hangs or keeps no more events. `up` starts again whatever has stopped."""
    if state.lasting:
        tell("The disk has room again. The message bus is restarted, since it does not get over a full disk.")
        for charge in supervisor.named("nats"):
            charge.process.ask_to_stop()


def _on_the_homes_budget(launch: Launch, state: State) -> Launch:
    if launch.name != "brain":
        return launch
    name = "up" if state.lasting else state.folder.name
    shared = {"MINEHIVE_SPENDING_FILE": str(Home().spending_file), "MINEHIVE_SPENDING_NAME": name}
    return replace(launch, environment={**launch.environment, **shared})


def _time_to_drain() -> float:
    """A little more than the runtime gives itself. It reports a setting that is no number."""
    try:
        return float(os.environ["MINEHIVE_DRAIN_SECONDS"]) + 5
    except (KeyError, ValueError):
        return DRAIN_SECONDS


def service_launches(
    options: Options, token: str, shared: dict[str, str], database_url: str, api: Address, server: Address
) -> list[Launch]:
    """The gateway first. Each service gets the secrets that it needs and no others."""
    shared = shared | ({"MINEHIVE_MODEL": options.model} if options.model else {})
    plain = without_secrets(os.environ) | shared
    gateway = {"MINEHIVE_TOKEN": token, "MINEHIVE_HOST": api.host, "MINEHIVE_PORT": str(api.port)}
    gateway |= {"MINEHIVE_OWNERS": ",".join(options.owners)} if options.owners else {}
    gateway |= {"MINEHIVE_SWARM_PROFILE": json.dumps(options.swarm_profile)}
    # Only people at this machine can join the practice world.
    default_role = {"MINEHIVE_DEFAULT_ROLE": "guest" if options.server else "operator"}
    runtime = plain | {"MINEHIVE_SERVER": str(server), "MINEHIVE_MINECRAFT_VERSION": options.version}
    runtime |= join_secrets(os.environ)
    runtime |= {"MINEHIVE_PLUGINS": os.pathsep.join(map(str, options.plugins))} if options.plugins else {}
    policies = {"MINEHIVE_POLICIES": os.pathsep.join(map(str, options.policies))} if options.policies else {}
    coop = policies | {"MINEHIVE_CHAT_MIRROR": options.chat_mirror}
    tools = {"MINEHIVE_TOOLS": options.tools} if options.tools else {}
    if console := options.console:
        tools |= {"MINEHIVE_RCON": str(console.address), "MINEHIVE_RCON_PASSWORD": console.password}
    environments = {
        "gateway": default_role | plain | gateway,
        "coop": {"MINEHIVE_SCHEMATICS": str(Home().schematics)} | plain | coop,
        "brain": with_model_keys({**os.environ, **options.keys}) | shared,
        "reputation": plain | policies,
        "tools": plain | tools,
        "runtime": runtime,
    }
    launches = []
    for service in SERVICES:
        database = {"MINEHIVE_DATABASE_URL": database_url} if service.has_database else {}
        launch = Launch(service.name, python_service(service.package), environments[service.key] | database)
        if service.key == "runtime":
            names = (f"runtime-{n + 1}" for n in range(options.runtimes))
            launches += [replace(launch, name=name, grace_seconds=_time_to_drain()) for name in names]
        else:
            launches.append(launch)
    return launches
