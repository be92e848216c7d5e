import os
import re
from threading import Event
from urllib.parse import urlsplit

import pytest
from sqlalchemy import delete

from minehive_brain import tables
from minehive_brain.models.calling import Models
from minehive_brain.settings import Settings
from minehive_service.bus import connect
from minehive_store.database import open_database
from tests.brain.providers.wire import GUARD, provider
from tests.support.stack import Stack


@pytest.fixture(scope="package")
def servers(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("providers")) as stack:
        stack.start_nats()
        stack.start_postgres()
        yield stack


@pytest.fixture(autouse=True)
def guard(servers, monkeypatch):
    for name in list(os.environ):
        if re.search(r"(?i)(_KEY|_TOKEN|_PROXY|_API_BASE|_BASE_URL)$|^MINEHIVE_\w*(MODEL|BUDGET|CALLS)", name):
            monkeypatch.delenv(name)
    GUARD.ports = {urlsplit(url).port for url in (servers.nats.url, servers.postgres.url)}
    GUARD.refused = []
    yield GUARD
    GUARD.ports = None
    assert GUARD.refused == []


@pytest.fixture
def served(guard):
    with provider() as served:
        yield served


@pytest.fixture
async def database(servers):
    async with open_database(servers.postgres.url, tables.SCHEMA, tables.MIGRATIONS) as database:
        async with database.transaction() as connection:
            for table in tables.metadata.sorted_tables:
                await connection.execute(delete(table))
        yield database


@pytest.fixture
async def bus(servers):
    async with connect(servers.nats.url, "test") as bus:
        yield bus


@pytest.fixture
def brain(servers, database, bus):
    """Makes a copy of the brain's Models. Copies share nothing but Postgres and NATS."""

    def make(**settings):
        urls = {"nats_url": servers.nats.url, "database_url": servers.postgres.url}
        return Models(database, bus, Settings(**urls, **settings))

    return make


@pytest.fixture
def hold(served):
    """A scripted reply that comes only after `hold.release()`."""
    released = Event()

    def reply(_):
        released.wait(120)
        return "Late"

    reply.release = released.set
    yield reply
    released.set()
