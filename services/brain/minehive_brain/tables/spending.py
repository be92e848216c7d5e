"""What the models have cost, and what holds the next call back."""

from sqlalchemy import BigInteger, Boolean, Column, DateTime, Integer, Numeric, Table, Text, func

from minehive_brain.tables.base import metadata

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
