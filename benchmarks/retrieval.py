"""How often the function that a request needs is among the 5 whose docs are retrieved, beside word overlap.

    python -m benchmarks.retrieval

The requests are model-written and model-labelled, by the model that wrote the docs. The search was tuned after runs of
the first three sets; the fourth was written last. The functions that every prompt gets anyway do not count.
"""

import asyncio
import json
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from minehive_brain.coding.functions import FUNCTIONS, search_texts
from minehive_brain.retrieval import embeddings, minilm
from minehive_brain.retrieval.embeddings import Embedder
from minehive_brain.retrieval.word_likeness import nearest_by_words
from minehive_brain.tables import MIGRATIONS, SCHEMA
from minehive_proto.profiles.personas import Persona
from minehive_store.database import open_database
from tests.support.stack import Stack

RETRIEVED = 5
FACTS = 2000
REQUESTS = json.loads(Path(__file__).with_name("retrieval-requests.json").read_text())
NAMES = list(FUNCTIONS)
TOPICS = [search_texts(name) for name in NAMES]


async def missed_by_meaning(embedder, requests):
    return [
        request
        for request, needed in requests
        if NAMES.index(needed) not in await embedder.nearest_topics(Persona(), "Bench", request, TOPICS, RETRIEVED)
    ]


def found_by_words(requests):
    texts = [" ".join(topic) for topic in TOPICS]
    return sum(NAMES.index(needed) in nearest_by_words(request, texts)[:RETRIEVED] for request, needed in requests)


async def time_recall(label, embedder):
    facts = [f"Chest {number} at {number * 7}, 64, {-number} holds spare cobblestone" for number in range(FACTS)]
    start = time.perf_counter()
    await embedder.nearest(Persona(), "Bench", f"where is the stone, {label}", facts, RETRIEVED)
    print(f"The nearest of {FACTS} facts, {label}: {(time.perf_counter() - start) * 1000:.0f} ms")


async def measure(url):
    minilm.MiniLM()  # fails here if it cannot be had, where the embedder would quietly rank by words
    embeddings.WAIT_SECONDS = 600
    async with open_database(url, SCHEMA, MIGRATIONS) as database:
        embedder, other_copy = Embedder(database, None), Embedder(database, None)
        for name, requests in REQUESTS.items():
            total, missed = len(requests), await missed_by_meaning(embedder, requests)
            control = found_by_words(requests)
            print(f"{name} set: MiniLM {total - len(missed)} of {total}, word overlap {control}. Missed: {missed}")
        await other_copy.nearest(Persona(), "Bench", "load the model", NAMES, RETRIEVED)
        await time_recall("never seen", embedder)
        await time_recall("from Postgres", other_copy)
        await time_recall("from memory", other_copy)


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Stack(Path(folder)) as stack:
        stack.start_postgres()
        asyncio.run(measure(stack.postgres.url))
