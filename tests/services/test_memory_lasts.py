import asyncio
import shutil

from sqlalchemy import text

from minehive_brain import tables
from minehive_brain.memory import Memories
from minehive_proto.agents.messages import Caller
from minehive_store.database import open_database


def test_a_conversation_of_the_first_release_is_still_there(own_stack, tmp_path):
    own_stack.start_postgres()
    first = tmp_path / "migrations"
    first.mkdir()
    shutil.copy(next(tables.MIGRATIONS.glob("0001_*")), first)

    async def store_then_open():
        async with open_database(own_stack.postgres.url, tables.SCHEMA, first) as old, old.transaction() as connection:
            row = "insert into messages (agent, caller, role, content) values ('ada', 'sam', 'user', 'Sam: hi')"
            await connection.execute(text(row))
        async with (
            open_database(own_stack.postgres.url, tables.SCHEMA, tables.MIGRATIONS) as new,
            new.transaction() as connection,
        ):
            return await Memories(connection, "Ada").conversation(Caller(name="Sam", role="operator"))

    assert [each.line.content for each in asyncio.run(store_then_open())] == ["Sam: hi"]
