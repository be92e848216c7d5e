"""The broker's schema. Every change needs a revision in migrations/."""

from pathlib import Path

from minehive_coop.tables import accounts, belongings, claims, deals, pool, requests, talk, votes
from minehive_coop.tables.base import metadata
from minehive_coop.tables.goal_tables import goals, hive, steps, stops

SCHEMA = "coop"
MIGRATIONS = Path(__file__).parents[1] / "migrations"

__all__ = [
    "MIGRATIONS",
    "SCHEMA",
    "accounts",
    "belongings",
    "claims",
    "deals",
    "goals",
    "hive",
    "metadata",
    "pool",
    "requests",
    "steps",
    "stops",
    "talk",
    "votes",
]
