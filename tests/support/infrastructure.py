"""The bus and the database alone, for running single services against them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from minehive._processes.ports import Ports
from minehive._processes.programs import Programs, provide
from minehive._processes.supervisor import Supervisor
from minehive._servers.nats import Nats
from minehive._servers.postgres import Postgres


@dataclass(frozen=True)
class Infrastructure:
    nats_url: str = field(repr=False)
    database_url: str = field(repr=False)
    programs: Programs


@contextmanager
def infrastructure(folder: Path) -> Iterator[Infrastructure]:
    """Run NATS and Postgres on free loopback ports, with their data and logs in `folder`."""
    folder = folder.absolute()
    folder.mkdir(parents=True, exist_ok=True)
    programs = provide(Postgres.major_version(folder))
    with Ports() as ports, Supervisor(folder, folder / "logs") as supervisor:
        nats = Nats(folder, ports.take(None, "MINEHIVE_NATS_PORT"))
        postgres = Postgres(folder, ports.take(None, "MINEHIVE_POSTGRES_PORT"))
        nats.start(supervisor, programs.nats_server)
        postgres.start(supervisor, programs.postgres, durable=False)
        yield Infrastructure(nats.url, postgres.url, programs)
