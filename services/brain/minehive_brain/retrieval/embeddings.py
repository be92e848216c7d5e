"""Finds the texts that are nearest in meaning to a query."""

from __future__ import annotations

import asyncio
import hashlib
import logging
import time
from collections import OrderedDict, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import TYPE_CHECKING

from minehive_brain.models.calling import Models
from minehive_brain.retrieval import minilm
from minehive_brain.retrieval.lazy_numpy import np
from minehive_brain.retrieval.vectors import Embed, Vectors, unit_vectors
from minehive_brain.retrieval.word_likeness import likeness_by_words, ranked
from minehive_proto.faults import Fault
from minehive_proto.profiles.personas import Model, Persona
from minehive_service.background import Tasks, on_daemon_thread
from minehive_store.database import Database

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

log = logging.getLogger(__name__)

Topics = Sequence[Sequence[str]]

WAIT_SECONDS = 5.0
RETRY_SECONDS = 60.0
REMEMBERED_QUERIES = 256
# Beside meaning, shared words count a little: a small model blurs names and rare terms.
WORDS_WEIGHT = 0.3
# Each model has a scale of its own. A related text gets this far from the unrelated ones towards the query itself.
RELATED = 0.45
_UNRELATED = ("Send the invoice by Friday", "Tune a violin", "Explain the rules of chess")


@dataclass
class _Health:
    """Of one embedding model."""

    retry_at: float = 0
    complaint: str = ""
    overdue: set[asyncio.Task[object]] = field(default_factory=set)


class Embedder:
    """It never fails and never takes long: without its model, it ranks by shared words."""

    def __init__(self, database: Database, models: Models) -> None:
        self._models = models
        self._vectors = Vectors(database)
        self._queries: OrderedDict[tuple[str, str], NDArray[np.float32]] = OrderedDict()
        self._health: defaultdict[str, _Health] = defaultdict(_Health)
        self._tasks = Tasks()
        self._local: minilm.MiniLM | None = None
        self._local_turn = asyncio.Lock()

    async def nearest(self, persona: Persona, agent: str, query: str, texts: Sequence[str], count: int) -> list[int]:
        """The indices of the `count` nearest texts, the nearest first."""
        return await self.nearest_topics(persona, agent, query, [[text] for text in texts], count)

    async def nearest_topics(self, persona: Persona, agent: str, query: str, topics: Topics, count: int) -> list[int]:
        """Like `nearest`, for things that each have several texts. Their mean keeps what they have in common."""
        by_words = await asyncio.to_thread(likeness_by_words, query, [" ".join(topic) for topic in topics])
        if 0 < count < len(topics) and (by_meaning := await self._likeness(persona.embedding, agent, query, topics)):
            return ranked((_standardised(by_meaning) + WORDS_WEIGHT * _standardised(by_words)).tolist())[:count]
        return ranked(by_words)[:count]

    async def related(self, persona: Persona, agent: str, query: str, texts: Sequence[str], count: int) -> list[int]:
        """Like `nearest`, without the texts that are about something else."""
        if not texts or not count:
            return []
        scale = [*texts, *_UNRELATED, query]
        likeness = await self._likeness(persona.embedding, agent, query, [[text] for text in scale])
        likeness = likeness or likeness_by_words(query, scale)
        floor, ceiling = fmean(likeness[len(texts) : -1]), likeness[-1]
        least = floor + RELATED * (ceiling - floor)
        return [index for index in ranked(likeness[: len(texts)]) if likeness[index] > least][:count]

    async def _likeness(self, model: Model | None, agent: str, query: str, topics: Topics) -> list[float]:
        """By meaning; empty while the model is not to be had."""
        health = self._health[_key(model)]
        likeness: list[float] = []

        async def by_meaning() -> None:
            try:
                likeness.extend(await self._cosines(model, agent, query, topics))
                health.complaint = ""
            except Exception as error:  # the hub, the tokenizer and onnxruntime each raise types of their own
                is_pause = isinstance(error, Fault) and error.code == "wait"
                pause = error.retry_seconds if isinstance(error, Fault) and is_pause else RETRY_SECONDS
                health.retry_at = time.monotonic() + pause
                _complain(health, type(error).__name__, _cause(model, error))

        if query.strip() and not health.overdue and time.monotonic() >= health.retry_at:
            work = self._tasks.start(by_meaning())
            await asyncio.wait([work], timeout=WAIT_SECONDS)
            if not work.done():  # it goes on, so that a later turn finds the model loaded and the vectors stored
                health.overdue.add(work)
                work.add_done_callback(health.overdue.discard)
                if not health.complaint:
                    _complain(health, "slow", "The embedding model is still being loaded, or is slow.")
        return likeness

    async def _cosines(self, model: Model | None, agent: str, query: str, topics: Topics) -> list[float]:
        async def embed(batch: list[str]) -> ArrayLike:
            return await (self._models.embed(model, batch, agent) if model else self._embed_locally(batch))

        asked = await self._query_vector(_key(model), query, embed)
        # With the size in the key, a server that swaps its model does not meet the old one's vectors.
        key = f"{_key(model)}/{len(asked)}"
        known = await self._vectors.of(key, [text or "-" for topic in topics for text in topic], embed)
        sums = np.add.reduceat(known, np.cumsum([0, *map(len, topics[:-1])]))
        return [float(cosine) for cosine in unit_vectors(sums, len(topics)) @ asked]

    async def _query_vector(self, key: str, query: str, embed: Embed) -> NDArray[np.float32]:
        """Queries come again within a turn but seldom later, so they are not stored."""
        vector = self._queries.get((key, query))
        if vector is None:
            vector = self._queries[key, query] = unit_vectors(await embed([query]), 1)[0]
            if len(self._queries) > REMEMBERED_QUERIES:
                self._queries.popitem(last=False)
        return vector

    async def _embed_locally(self, texts: list[str]) -> ArrayLike:
        async with self._local_turn:
            self._local = self._local or await on_daemon_thread(minilm.MiniLM)  # its download may hang
            return await asyncio.to_thread(self._local.embed, texts)


def _standardised(likeness: Sequence[float]) -> NDArray[np.float64]:
    scores = np.array(likeness, dtype=np.float64)
    return (scores - float(scores.mean())) / (float(scores.std()) or 1)


def _key(model: Model | None) -> str:
    """A digest, since a model's URL and parameters may hold a key."""
    named = model or minilm.chosen_folder() or minilm.REVISION
    return hashlib.sha256((named if isinstance(named, str) else named.model_dump_json()).encode()).hexdigest()[:16]


def _cause(model: Model | None, error: Exception) -> str:
    if isinstance(error, Fault):
        return error.detail
    cause = str(error).strip().partition("\n")[0][:300]
    if model:
        return f"The embedding model failed: {cause}."
    if isinstance(error, ImportError):
        return f"The local embedding model cannot run on this system: {cause}. Name an embedding in the profile."
    return (
        f"The local embedding model could not be loaded: {cause} - Allow its download from huggingface.co, "
        f"or set {minilm.FOLDER_SETTING} to a copy of {minilm.REPOSITORY}."
    )


def _complain(health: _Health, kind: str, cause: str) -> None:
    if health.complaint != kind:
        health.complaint = kind
        log.warning("Ranking by shared words for now. %s", cause)
