"""Keeps the vectors of texts: in Postgres for all copies of the brain, and the last used in memory."""

from __future__ import annotations

import asyncio
import hashlib
from collections import OrderedDict, defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from sqlalchemy import delete, func, select
from sqlalchemy.dialects.postgresql import insert

from minehive_brain.retrieval.lazy_numpy import np
from minehive_brain.tables import vectors
from minehive_store.database import Database

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

MAX_STORED = 100_000
MAX_IN_MEMORY = 20_000
# Some providers take no more than about 100 texts a call.
BATCH = 64

Embed = Callable[[list[str]], Awaitable["ArrayLike"]]
_STORED_AS = "<f2"


def unit_vectors(embedded: ArrayLike, count: int) -> NDArray[np.float32]:
    rows = np.asarray(embedded, dtype=np.float32)
    if rows.ndim != 2 or len(rows) != count or not np.isfinite(rows).all() or not rows.any(axis=1).all():
        raise ValueError("it did not give one vector for each text")
    units: NDArray[np.float32] = rows / np.linalg.norm(rows, axis=1, keepdims=True)
    return units


class Vectors:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._recent: OrderedDict[tuple[str, bytes], bytes] = OrderedDict()
        self._filling: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def of(self, model: str, texts: Sequence[str], embed: Embed) -> NDArray[np.float32]:
        """One unit vector for each text. Only those that no copy has seen are embedded."""
        digests = [hashlib.sha256(text.encode()).digest() for text in texts]
        wanted = dict(zip(digests, texts, strict=True))
        known = self._in_memory(model, digests)
        if len(known) < len(wanted):
            async with self._filling[model]:  # so that bots which start together do not all embed the same texts
                known = await self._fill(model, wanted, embed)
        self._remember(model, known)
        joined = np.frombuffer(b"".join(known[digest] for digest in digests), _STORED_AS)
        return joined.reshape(len(texts), -1).astype(np.float32)

    def _in_memory(self, model: str, digests: Iterable[bytes]) -> dict[bytes, bytes]:
        return {digest: self._recent[model, digest] for digest in digests if (model, digest) in self._recent}

    async def _fill(self, model: str, wanted: dict[bytes, str], embed: Embed) -> dict[bytes, bytes]:
        known = self._in_memory(model, wanted)
        known |= await self._stored(model, [digest for digest in wanted if digest not in known])
        missing = [digest for digest in wanted if digest not in known]
        for start in range(0, len(missing), BATCH):
            batch = missing[start : start + BATCH]
            rows = unit_vectors(await embed([wanted[digest] for digest in batch]), len(batch)).astype(_STORED_AS)
            fresh = {digest: row.tobytes() for digest, row in zip(batch, rows, strict=True)}
            await self._store(model, fresh)
            known |= fresh
        return known

    async def _stored(self, model: str, digests: list[bytes]) -> dict[bytes, bytes]:
        if not digests:
            return {}
        wanted = select(vectors).where(vectors.c.model == model, vectors.c.digest.in_(digests))
        return {row.digest: row.vector for row in await self._database.execute(wanted)}

    async def _store(self, model: str, fresh: dict[bytes, bytes]) -> None:
        # Sorted, so that two copies with the same texts cannot deadlock.
        rows = [{"model": model, "digest": digest, "vector": vector} for digest, vector in sorted(fresh.items())]
        newest = select(func.max(vectors.c.number)).scalar_subquery()
        async with self._database.transaction() as connection:
            await connection.execute(insert(vectors).on_conflict_do_nothing(), rows)
            await connection.execute(delete(vectors).where(vectors.c.number <= newest - MAX_STORED))

    def _remember(self, model: str, used: dict[bytes, bytes]) -> None:
        for digest, vector in used.items():
            self._recent[model, digest] = vector
            self._recent.move_to_end((model, digest))
        while len(self._recent) > MAX_IN_MEMORY:
            self._recent.popitem(last=False)
