"""The brain's schema. Every change needs a revision in migrations/."""

from pathlib import Path

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Float,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Numeric,
    Table,
    Text,
    UniqueConstraint,
    false,
    func,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSON

SCHEMA = "brain"
MIGRATIONS = Path(__file__).with_name("migrations")

metadata = MetaData()

# What the bots remember. Names of agents and callers are in lower case.
messages = Table(
    "messages",
    metadata,
    Column("number", BigInteger, primary_key=True),
    Column("at", DateTime(timezone=True), nullable=False, server_default=func.now()),
    Column("agent", Text, nullable=False),
    Column("caller", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("content", Text, nullable=False),
    Column("of_guest", Boolean, nullable=False, server_default=false()),
    Index("ix_messages_conversation", "agent", "caller", "number"),
)

summaries = Table(
    "summaries",
    metadata,
    Column("agent", Text, primary_key=True),
    Column("text", Text, nullable=False),
)

facts = Table(
    "facts",
    metadata,
    Column("number", BigInteger, primary_key=True),
    Column("agent", Text, nullable=False, index=True),
    Column("text", Text, nullable=False),
    Column("overheard", Boolean, nullable=False),  # said in passing, and so the first to be forgotten
)

# The skill library, and the vectors that texts are found by.
programs = Table(
    "programs",
    metadata,
    Column("number", BigInteger, primary_key=True),
    Column("at", DateTime(timezone=True), nullable=False, server_default=func.now()),
    Column("agent", Text, nullable=False),
    Column("task", Text, nullable=False),
    Column("code", Text, nullable=False),
    Column("words", ARRAY(Text), nullable=False),
    Column("task_digest", LargeBinary, nullable=False, unique=True),
    Column("code_digest", LargeBinary, nullable=False, unique=True),
)

vectors = Table(
    "vectors",
    metadata,
    Column("number", BigInteger, primary_key=True),
    Column("model", Text, nullable=False),
    Column("digest", LargeBinary, nullable=False),
    Column("vector", LargeBinary, nullable=False),
    UniqueConstraint("model", "digest"),
)

# What the models have cost, and what holds the next call back.
calls = Table(
    "calls",
    metadata,
    Column("number", BigInteger, primary_key=True),
    Column("at", DateTime(timezone=True), nullable=False, server_default=func.now(), index=True),
    Column("agent", Text),
    Column("model", Text, nullable=False),
    Column("prompt_tokens", Integer, nullable=False),
    Column("reply_tokens", Integer, nullable=False),
    Column("trace", Text, nullable=False),
    Column("goal", Text),
    Column("dollars", Numeric),  # null where the price is unknown
)

# What is left of old calls: their sums by UTC day. A day's agent, model and goal may have several rows.
past_days = Table(
    "past_days",
    metadata,
    Column("number", BigInteger, primary_key=True),
    Column("at", DateTime(timezone=True), nullable=False, index=True),
    Column("agent", Text),
    Column("model", Text, nullable=False),
    Column("goal", Text),
    Column("calls", BigInteger, nullable=False),
    Column("prompt_tokens", BigInteger, nullable=False),
    Column("reply_tokens", BigInteger, nullable=False),
    Column("dollars", Numeric, nullable=False),
    Column("unpriced_calls", BigInteger, nullable=False),
)

# Running sums, so that checking a budget never reads `calls`.
tallies = Table(
    "tallies",
    metadata,
    Column("period", Text, primary_key=True),
    Column("whose", Text, primary_key=True),
    Column("calls", BigInteger, nullable=False),
    Column("dollars", Numeric, nullable=False),
    Column("unpriced_tokens", BigInteger, nullable=False),
)

# The calls that are queued or under way, each with the most that it is expected to cost.
tickets = Table(
    "tickets",
    metadata,
    Column("id", Text, primary_key=True),
    Column("at", DateTime(timezone=True), nullable=False),
    Column("expires", DateTime(timezone=True), nullable=False),
    Column("queue", Text),
    Column("started", Boolean, nullable=False),
    Column("agent", Text),
    Column("goal", Text),
    Column("guest", Text),
    Column("model", Text, nullable=False),
    Column("trace", Text, nullable=False),
    Column("dollars", Numeric),
    Column("unpriced_tokens", BigInteger, nullable=False),
)

# The last minute's calls, for the rate limit.
starts = Table(
    "starts",
    metadata,
    Column("id", Text, primary_key=True),
    Column("at", DateTime(timezone=True), nullable=False),
    Column("by_guest", Boolean, nullable=False),
)

# An agent's cooldown, or an endpoint's run of failures.
pauses = Table(
    "pauses",
    metadata,
    Column("name", Text, primary_key=True),
    Column("until", DateTime(timezone=True), nullable=False),
    Column("trouble", Text, nullable=False),
    Column("failures", Integer, nullable=False),
    Column("reason", Text, nullable=False),
)

# The latest model calls, word for word.
transcripts = Table(
    "transcripts",
    metadata,
    Column("number", BigInteger, primary_key=True),
    Column("at", DateTime(timezone=True), nullable=False, server_default=func.now()),
    Column("trace", Text, nullable=False),
    Column("key", Text),  # the agent's name in lower case
    Column("agent", Text),
    Column("caller", Text),
    Column("goal", Text),
    Column("purpose", Text, nullable=False),
    Column("model", Text, nullable=False),
    Column("prompt", JSON, nullable=False),
    Column("tools", JSON, nullable=False),
    Column("news", Text, nullable=False),
    Column("reply", Text, nullable=False),
    Column("failure", Text),
    Column("command", Text),
    Column("outcome", JSON),
    Column("prompt_tokens", Integer, nullable=False),
    Column("reply_tokens", Integer, nullable=False),
    Column("dollars", Numeric),
    Column("seconds", Float, nullable=False),
    Index("transcripts_of_agent", "key", "number"),
)
