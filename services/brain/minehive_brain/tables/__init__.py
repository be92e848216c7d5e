"""The brain's schema. Every change needs a revision in migrations/."""

from pathlib import Path

from minehive_brain.tables import library, memory, spending, transcripts
from minehive_brain.tables.base import metadata

SCHEMA = "brain"
MIGRATIONS = Path(__file__).parents[1] / "migrations"

__all__ = ["MIGRATIONS", "SCHEMA", "library", "memory", "metadata", "spending", "transcripts"]
