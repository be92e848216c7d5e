"""The hive's goals and their steps."""

from sqlalchemy import BigInteger, Boolean, Column, DateTime, ForeignKey, Integer, Table, Text
from sqlalchemy.dialects.postgresql import JSON

from minehive_coop.tables.base import metadata

goals = Table(
    "goals",
    metadata,
    Column("id", Text, primary_key=True),
    Column("text", Text),
    Column("wanted", JSON, nullable=False),
    Column("team", JSON, nullable=False),
    Column("holder", Text),
    Column("terms", JSON, nullable=False, server_default="{}"),
    Column("standing", JSON, nullable=False, server_default="{}"),
    Column("status", Text, nullable=False, index=True),
    Column("reason", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("model_calls", Integer, nullable=False),
    Column("tokens", Integer, nullable=False),
    Column("trace", Text, nullable=False),
    Column("accepted_at", DateTime(timezone=True), nullable=False),
    Column("deadline", DateTime(timezone=True), nullable=False),
    Column("ended_at", DateTime(timezone=True)),
    Column("executor", Text),  # a new token for every lease
    Column("leased_until", DateTime(timezone=True)),
)

steps = Table(
    "steps",
    metadata,
    Column("id", Text, primary_key=True),
    Column("goal", Text, ForeignKey("goals.id"), nullable=False, index=True),
    Column("revision", Integer, nullable=False),
    Column("number", Integer, nullable=False),
    Column("step", JSON, nullable=False),
    Column("status", Text, nullable=False, index=True),
    Column("reason", Text, nullable=False),
    Column("data", JSON, nullable=False),
    Column("inventories", JSON),  # of its bots, just before it moves items
    Column("deadline", DateTime(timezone=True)),
    Column("started_at", DateTime(timezone=True)),
    Column("changed_at", DateTime(timezone=True)),  # when it started, or ended
)

stops = Table(
    "stops",
    metadata,
    Column("what", Text, primary_key=True),  # a bot, hive mode or all work
    Column("at", DateTime(timezone=True), nullable=False),
    Column("reason", Text, nullable=False),
)

hive = Table(
    "hive",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),  # there is one row
    Column("enabled", Boolean, nullable=False),
)
