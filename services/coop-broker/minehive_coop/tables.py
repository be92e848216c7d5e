"""The broker's schema. Every change needs a revision in migrations/."""

from pathlib import Path

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Float,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    func,
    text,
)
from sqlalchemy.dialects.postgresql import JSON

from minehive_store.outbox import outbox_table

SCHEMA = "coop"
MIGRATIONS = Path(__file__).with_name("migrations")

metadata = MetaData()
outbox_table(metadata)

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
    Column("spent", JSON),  # where its bot's seconds went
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

# What each goal took, threw away and left behind.
accounts = Table(
    "accounts",
    metadata,
    Column("goal", Text, ForeignKey("goals.id", ondelete="CASCADE"), primary_key=True),
    Column("account", JSON, nullable=False),
    Column("reports", JSON, nullable=False),  # the latest that were counted, since a runtime may send one again
)

# The land as it was before a goal changed it, in parts, for undoing that.
land_records = Table(
    "land_records",
    metadata,
    Column("goal", Text, ForeignKey("goals.id", ondelete="CASCADE"), primary_key=True),
    Column("part", Integer, primary_key=True, autoincrement=False),
    Column("blueprint", JSON, nullable=False),
)

# The record of what is the swarm's.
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

# Pooled observations.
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

claims = Table(
    "claims",
    metadata,
    Column("id", Text, primary_key=True),
    Column("holder", Text, nullable=False),
    Column("target", JSON, nullable=False),
    Column("expires_at", DateTime(timezone=True), nullable=False),
    Column("runtime", Text),
    Column("guest", Boolean, nullable=False),
)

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

deals = Table(
    "deals",
    metadata,
    Column("id", Text, primary_key=True),
    Column("ref", Text, nullable=False),
    Column("sender", Text, nullable=False),
    Column("target", Text, nullable=False),
    Column("foreigner", Text),
    Column("status", Text, nullable=False, index=True),
    Column("balance", Float, nullable=False),
    Column("state", JSON, nullable=False),  # the whole deal; the other columns are for finding it
    Column("made_at", DateTime(timezone=True), nullable=False, server_default=func.now(), index=True),
    Column("struck_at", DateTime(timezone=True)),
    Column("claimed_until", DateTime(timezone=True)),  # a broker is working out a bot's answer
    Index("ix_deals_foreigner", "foreigner", "ref", unique=True),
)

# The chat forms that have passed, and the codebook learned from them.
traffic = Table(
    "traffic",
    metadata,
    Column("number", BigInteger, primary_key=True),
    Column("at", DateTime(timezone=True), nullable=False, server_default=func.now()),
    Column("sender", Text, nullable=False),
    Column("target", Text),  # none for a broadcast
    Column("form", Text, nullable=False),
    Column("whisper", Boolean, nullable=False),
    Column("aloud", Boolean, nullable=False),  # said in the game even with the mirror off
    Column("sent_as", Text),  # the form or its short form, once it has gone out
    Index("ix_traffic_unsent", "number", postgresql_where=text("sent_as is null")),
)

codebook = Table(
    "codebook",
    metadata,
    Column("code", Text, primary_key=True),
    Column("template", Text, nullable=False, unique=True),
    Column("version", Integer, nullable=False),  # of the codebook that it first stood in
)

pupils = Table(
    "pupils",
    metadata,
    Column("name", Text, primary_key=True),  # in lower case
    Column("version", Integer, nullable=False),  # of the codebook that it has been taught
)

votes = Table(
    "votes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("called_at", DateTime(timezone=True), nullable=False, server_default=func.now(), index=True),
    Column("status", Text, nullable=False, index=True),
    Column("vote", JSON, nullable=False),  # with its ballots and its tally
)
