import asyncio
import shutil

from sqlalchemy import text

from minehive_brain import tables
from minehive_brain.memory import Memories
from minehive_proto.agents import Caller
from minehive_store.database import open_database
from tests.cli.user import eventually
from tests.support.game import Game
from tests.support.scripted_model import scripted_model
from tests.support.stories import done


def test_place_goal_and_memory_outlast_a_runtime_and_a_brain_that_are_killed_while_saving(own_stack):
    own_stack.start_all()
    game = Game(own_stack)
    with scripted_model() as model:
        (ada,) = game.spawn("Ada", profile={"model": model.spec})
        model.replies = ["Noted.", "{}", *["!stay(60)"] * 3]
        game.message(ada, "my dog is called Rex")
        done(game, ada, '!rememberHere("base")')
        done(game, ada, '!goal("guard the base")')
        eventually(lambda: game.agent(ada)["action"] == "!stay")
        done(game, ada, '!rememberHere("unsure")')
        for service in ("runtime", "brain"):
            own_stack.kill(service)
        asked = len(model.requests)
        for service in ("runtime", "brain"):
            own_stack.start(service)
        eventually(lambda: len(model.requests) > asked)
    told = "\n".join(message["content"] for message in model.requests[-1]["messages"])
    assert all(words in told for words in ("Your goal: guard the base", f"base at {game.x}", "called Rex"))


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
