"""The latest model calls, word for word."""

from sqlalchemy import BigInteger, Column, DateTime, Float, Index, Integer, Numeric, Table, Text, func
from sqlalchemy.dialects.postgresql import JSON

from minehive_brain.tables.base import metadata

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
