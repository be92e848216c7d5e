import asyncio

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from minehive_brain import tables as brain
from minehive_coop import tables as coop
from minehive_gateway import tables as gateway
from minehive_proto.faults import Fault
from minehive_reputation import tables as reputation
from minehive_store.database import open_database
from minehive_tools import tables as tools


async def differences(url, tables):
    async with open_database(url, tables.SCHEMA, tables.MIGRATIONS) as database, database.transaction() as connection:
        return await connection.run_sync(
            lambda sync: compare_metadata(MigrationContext.configure(sync), tables.metadata)
        )


async def test_the_migrations_build_the_tables_that_the_code_expects(own_stack):
    own_stack.start_postgres()
    url = own_stack.postgres.url
    for tables in (gateway, coop, reputation, brain, tools):
        assert await asyncio.gather(differences(url, tables), differences(url, tables)) == [[], []]

    async with open_database(url, brain.SCHEMA, brain.MIGRATIONS) as database, database.transaction() as connection:
        await connection.execute(text("update alembic_version set version_num = '9999'"))
    with pytest.raises(Fault, match="newer minehive"):
        await differences(url, brain)
    with pytest.raises(Fault, match="MINEHIVE_DATABASE_URL"):
        await differences(url.replace("@", "wrong@"), brain)
