"""The tables of requests, jobs and promises."""

from sqlalchemy import Boolean, Column, DateTime, Integer, Table, Text, func
from sqlalchemy.dialects.postgresql import JSON

from minehive_coop.tables.base import metadata

jobs = Table(
    "jobs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("origin", Text, nullable=False),
    Column("doer", Text, nullable=False),
    Column("beneficiary", Text),
    Column("is_watched", Boolean, nullable=False),
    Column("action", Text, nullable=False),
    Column("params", JSON, nullable=False),
    Column("status", Text, nullable=False, index=True),
    Column("reason", Text, nullable=False),
    Column("data", JSON, nullable=False),
    Column("goal", Text),
    Column("catcher", Text),
    Column("cancelled", Text),
    Column("inventories", JSON),  # just before the work began
    Column("made_at", DateTime(timezone=True), nullable=False, server_default=func.now()),
    Column("sent_at", DateTime(timezone=True)),
    Column("deadline", DateTime(timezone=True), nullable=False),
)

promises = Table(
    "promises",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("owner", Text, nullable=False, index=True),
    Column("bot", Text, nullable=False, index=True),
    Column("item", Text, nullable=False),
    Column("count", Integer, nullable=False),
    Column("until", DateTime(timezone=True), nullable=False),  # a release brings it forward
)

requests = Table(
    "requests",
    metadata,
    Column("id", Text, primary_key=True),
    Column("ref", Text, nullable=False, index=True),  # its id in chat, which a foreign sender chooses
    Column("sender", Text, nullable=False),
    Column("target", Text, nullable=False),
    Column("action", Text, nullable=False),
    Column("params", JSON, nullable=False),
    Column("is_guest", Boolean, nullable=False),
    Column("route", Text, nullable=False),
    Column("whisper", Boolean, nullable=False),
    Column("is_long", Boolean, nullable=False),
    Column("status", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("result", JSON),
    Column("job", Text),
    Column("is_claimed", Boolean, nullable=False),
    Column("is_open", Boolean, nullable=False, index=True),
    Column("cost", Integer, nullable=False),  # of a gift to a guest
    Column("repeats", Integer, nullable=False),
    Column("made_at", DateTime(timezone=True), nullable=False, server_default=func.now(), index=True),
    Column("deadline", DateTime(timezone=True), nullable=False),
)
