"""The record of what is the swarm's."""

from sqlalchemy import JSON, BigInteger, Column, Integer, Table, Text

from minehive_coop.tables.base import metadata

belongings = Table(
    "belongings",
    metadata,
    Column("world", Text, primary_key=True),
    Column("x", Integer, primary_key=True),
    Column("y", Integer, primary_key=True),
    Column("z", Integer, primary_key=True),
    Column("belonging", JSON, nullable=False),
    Column("runtime", Text, nullable=False),  # that wrote it last
    Column("revision", BigInteger, nullable=False, index=True),
)
