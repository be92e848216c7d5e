"""Code writing and retrieval, on real NATS and Postgres, with the local embedding model and a scripted chat model."""

import asyncio
import json
import logging
import re
import shutil
from functools import partial
from pathlib import Path
from threading import Event
from types import SimpleNamespace

import pytest
from sqlalchemy import delete, func, select

from benchmarks import retrieval
from minehive_brain import tables
from minehive_brain.coding import library
from minehive_brain.coding.functions import FUNCTIONS
from minehive_brain.coding.writing import write_code
from minehive_brain.models.calling import Models
from minehive_brain.parts import BrainParts
from minehive_brain.retrieval import embeddings, minilm, vectors
from minehive_brain.retrieval.embeddings import Embedder
from minehive_brain.settings import Settings
from minehive_brain.tables import MIGRATIONS, SCHEMA
from minehive_proto import subjects
from minehive_proto.agents.messages import Caller
from minehive_proto.brain.coding import Attempt, WorkingCode, WriteCode
from minehive_proto.brain.consultations import PromptState
from minehive_proto.profiles.personas import Persona
from minehive_service.bus import connect
from minehive_store.database import open_database
from tests.support.json_server import json_server
from tests.support.scripted_model import scripted_model
from tests.support.stack import Stack

DEFAULTS = json.loads((Path(__file__).parents[2] / "profiles" / "defaults" / "_default.json").read_text())
FACTS = ["The horse is in the stable", "Sam hates birch", "There is lava under the bridge"]
BY_MEANING, BY_WORDS = [0], [2]
QUERY = "pony under saddle"


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("library")) as stack:
        stack.start_nats()
        stack.start_postgres()
        yield stack


@pytest.fixture
async def brain(servers, monkeypatch):
    monkeypatch.setattr(embeddings, "WAIT_SECONDS", 200)
    settings = Settings(nats_url=servers.nats.url, database_url=servers.postgres.url)
    async with (
        connect(servers.nats.url, "test") as bus,
        open_database(servers.postgres.url, SCHEMA, MIGRATIONS) as database,
    ):
        async with database.transaction() as connection:
            await connection.execute(delete(tables.programs))
            await connection.execute(delete(tables.vectors))
        models = Models(database, bus, settings)
        parts = BrainParts(bus, database, models, Embedder(database, models))
        with scripted_model() as model:
            brain = SimpleNamespace(parts=parts, model=model, persona=None, copy=lambda: Embedder(database, models))

            async def persona(_):
                return brain.persona

            await bus.serve(subjects.PERSONA, persona)
            await bus.serve(subjects.WRITE_CODE, partial(write_code, parts))
            await bus.serve(subjects.KEEP_CODE, partial(library.keep, database))
            yield brain


async def write(brain, task, attempts=(), withheld=(), **persona):
    """Gives the messages that the model got."""
    prompts = {name: DEFAULTS[name] for name in ("coding", "coding_examples")}
    brain.persona = Persona.model_validate(
        prompts | {"code_model": brain.model.spec, "model": brain.model.spec} | persona
    )
    brain.model.replies.append("Sure:\n```js\nawait skills.wait(bot, 1)\n```")
    asker = {"agent": "Andy", "caller": Caller(name="Sam", role="operator"), "goal": None, "situation": PromptState()}
    request = WriteCode(task=task, attempts=attempts, withheld=withheld, **asker)
    assert (await brain.parts.bus.call(subjects.WRITE_CODE, request)).code == "await skills.wait(bot, 1)"
    return [message["content"] for message in brain.model.requests[-1]["messages"]]


async def keep(brain, task, code):
    await brain.parts.bus.call(subjects.KEEP_CODE, WorkingCode(agent="Other", task=task, code=code), 30)


async def rows(brain, table):
    async with brain.parts.database.transaction() as connection:
        return await connection.scalar(select(func.count()).select_from(table))


def documented(system):
    return re.findall(r"^(?:await )?(\w+\.\w+)\(.*\) - ", system, re.MULTILINE)


async def test_the_prompt_has_the_nearest_docs_and_names_the_other_functions(brain):
    system, task = await write(brain, "roast the mutton for $NAME")
    assert task == "Task: roast the mutton for $NAME"
    assert {"skills.smeltItem", "skills.placeBlock"} <= set(documented(system))
    assert 5 <= len(documented(system)) <= 9
    assert all(name in system for name in FUNCTIONS)

    system, _ = await write(brain, "smash pumpkins", withheld=["skills.breakBlockAt"], relevant_docs_count=-1)
    assert len(documented(system)) == 39 + 22 - 1
    assert "breakBlockAt" not in system


async def test_earlier_attempts_are_in_the_conversation(brain):
    attempts = [Attempt(code="skills.useDoor()", fault="skills.useDoor needs await"), Attempt(code="", fault="No code")]
    system, _, first, first_fault, _, second_fault = await write(brain, "plant carrots", attempts)
    assert "skills.useDoor()" in first
    assert "needs await" in first_fault
    assert "No code" in second_fault
    assert "skills.useDoor" in documented(system)


async def test_the_library_shows_related_code_that_the_bot_may_run(brain):
    await keep(brain, "Slaughter two pigs", "const { attackNearest } = skills // pork")
    await keep(brain, "Build a stone bridge", "log(bot, 'span')")
    system, _ = await write(brain, "kill a pig")
    assert "// pork" in system
    assert "'span'" not in system
    system, _ = await write(brain, "kill a pig", withheld=["skills.attackNearest"])
    assert "// pork" not in system


async def test_the_library_is_bounded_and_has_no_duplicates(brain, monkeypatch):
    await asyncio.gather(*(keep(brain, task, "log(bot, 1)") for task in ("wave", "greet", "greet")))
    await keep(brain, "say hello", " log(bot,  1)\n")
    await keep(brain, "Say  hello.", "log(bot, 2)")
    await keep(brain, "say a lot", "log(bot, 3)\n" * 1000)
    assert await rows(brain, tables.programs) == 1

    monkeypatch.setattr(library, "MAX_PROGRAMS", 2)
    await keep(brain, "dig", "log(bot, 4)")
    await keep(brain, "sleep", "log(bot, 5)")
    assert await rows(brain, tables.programs) == 2
    assert "log(bot, 2)" not in (await write(brain, "say hello"))[0]


async def test_the_needed_function_is_among_the_five_retrieved_nine_times_in_ten(brain):
    first, *others = retrieval.REQUESTS.values()
    assert len(first) == 40
    for requests in (first, [request for each in others for request in each]):
        assert len(await retrieval.missed_by_meaning(brain.parts.embedder, requests)) <= len(requests) / 10


async def test_a_provider_embeds_each_text_once_for_all_copies(brain, monkeypatch):
    asked = []

    def answer(_, body):
        texts = json.loads(body)["input"]
        asked.extend(texts)
        data = [
            {"object": "embedding", "index": index, "embedding": [float("horse" in text or "pony" in text), 0.1]}
            for index, text in enumerate(texts)
        ]
        return 200, {"object": "list", "model": "m", "data": data, "usage": {"prompt_tokens": 1, "total_tokens": 1}}

    with json_server(answer) as url:
        persona = Persona(embedding={"model": "embedder", "url": f"{url}/v1"})
        assert sorted(await brain.copy().nearest(persona, "Andy", QUERY, FACTS, 3)) == [0, 1, 2]
        assert asked == []
        first = brain.copy()
        together = await asyncio.gather(*(first.nearest(persona, name, QUERY, FACTS, 1) for name in ("Andy", "Bob")))
        assert together == [BY_MEANING, BY_MEANING]
        assert await brain.copy().nearest(persona, "Andy", QUERY, FACTS, 1) == BY_MEANING
        assert [text for text in asked if text != QUERY] == FACTS

        monkeypatch.setattr(vectors, "MAX_STORED", 10)
        many = [*(f"fact {number}" for number in range(2000)), "my horse"]
        assert await brain.copy().nearest(persona, "Andy", QUERY, many, 1) == [2000]
        assert await rows(brain, tables.vectors) == 10


async def test_a_failing_provider_is_left_alone_for_a_while(brain):
    calls = []

    def answer(path, _):
        calls.append(path)
        return 401, {"error": {"message": "wrong key"}}

    with json_server(answer) as url:
        persona = Persona(embedding={"model": "embedder", "url": f"{url}/v1"})
        for _ in range(3):
            assert await brain.parts.embedder.nearest(persona, "Andy", QUERY, FACTS, 1) == BY_WORDS
    assert len(calls) == 1


async def test_words_stand_in_until_the_model_is_in_its_folder(brain, monkeypatch, tmp_path, caplog):
    downloaded = Path(minilm.model_file(minilm.WEIGHTS)).parents[1]
    minilm.model_file(minilm.TOKENIZER)
    monkeypatch.setenv(minilm.FOLDER_SETTING, str(tmp_path / "model"))
    monkeypatch.setattr(embeddings, "RETRY_SECONDS", 0)
    embedder = brain.parts.embedder
    for _ in range(3):
        assert await embedder.nearest(Persona(), "Andy", QUERY, FACTS, 1) == BY_WORDS
    assert await embedder.related(Persona(), "Andy", "lava under a bridge", FACTS, 3) == [2]
    [complaint] = [record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING]
    assert "tokenizer.json is missing" in complaint

    shutil.copytree(downloaded, tmp_path / "model")
    assert await embedder.nearest(Persona(), "Andy", QUERY, FACTS, 1) == BY_MEANING


async def test_a_slow_download_does_not_hold_the_turn(brain, monkeypatch):
    arrived = Event()
    model_file = minilm.model_file
    monkeypatch.setattr(minilm, "model_file", lambda name: arrived.wait() and model_file(name))
    monkeypatch.setattr(embeddings, "WAIT_SECONDS", 0.05)
    embedder = brain.parts.embedder
    assert await embedder.nearest(Persona(), "Andy", QUERY, FACTS, 1) == BY_WORDS
    monkeypatch.setattr(embeddings, "WAIT_SECONDS", 1000)
    assert await embedder.nearest(Persona(), "Andy", QUERY, FACTS, 1) == BY_WORDS

    arrived.set()
    while await embedder.nearest(Persona(), "Andy", QUERY, FACTS, 1) != BY_MEANING:
        await asyncio.sleep(0.05)
