"""Finds the texts that are nearest in meaning to a query."""

from collections.abc import Sequence

from minehive_brain.models import Models
from minehive_brain.words import nearest_by_words
from minehive_proto.personas import Persona
from minehive_store.database import Database


class Embedder:
    def __init__(self, database: Database, models: Models) -> None:
        self._database = database
        self._models = models

    async def nearest(self, persona: Persona, agent: str, query: str, texts: Sequence[str], count: int) -> list[int]:
        """The indices of the `count` nearest texts, the nearest first."""
        return nearest_by_words(query, texts)[:count]
