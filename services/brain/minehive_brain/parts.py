"""What the brain's handlers work with."""

from dataclasses import dataclass

from minehive_brain.models.calling import Models
from minehive_brain.retrieval.embeddings import Embedder
from minehive_proto import subjects
from minehive_proto.profiles.personas import Candidates, Persona
from minehive_service.bus import Bus
from minehive_store.database import Database


@dataclass(frozen=True)
class BrainParts:
    bus: Bus
    database: Database
    models: Models
    embedder: Embedder

    async def persona(self, *agents: str) -> Persona:
        return await self.bus.call(subjects.PERSONA, Candidates(agents=list(agents)))
