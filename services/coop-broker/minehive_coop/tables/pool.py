"""The table of pooled observations."""

from sqlalchemy import JSON, BigInteger, Column, DateTime, Integer, Table, Text

from minehive_coop.tables.base import metadata

sightings = Table(
    "sightings",
    metadata,
    Column("world", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("x", Integer, primary_key=True),
    Column("y", Integer, primary_key=True),
    Column("z", Integer, primary_key=True),
    Column("dimension", Text, nullable=False),
    Column("details", JSON, nullable=False),
    Column("seen_by", Text, nullable=False),
    Column("seen_at", DateTime(timezone=True), nullable=False),
    Column("tick", BigInteger),
)
