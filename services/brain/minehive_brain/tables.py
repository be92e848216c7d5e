"""The brain's schema. Every change needs a revision in migrations/."""

from pathlib import Path

from sqlalchemy import BigInteger, Column, DateTime, Index, Integer, MetaData, Table, Text, func

SCHEMA = "brain"
MIGRATIONS = Path(__file__).with_name("migrations")

metadata = MetaData()

messages = Table(
    "messages",
    metadata,
    Column("number", BigInteger, primary_key=True),
    Column("at", DateTime(timezone=True), nullable=False, server_default=func.now()),
    Column("agent", Text, nullable=False),
    Column("caller", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("content", Text, nullable=False),
    Index("ix_messages_conversation", "agent", "caller", "number"),
)

calls = Table(
    "calls",
    metadata,
    Column("number", BigInteger, primary_key=True),
    Column("at", DateTime(timezone=True), nullable=False, server_default=func.now()),
    Column("agent", Text),
    Column("model", Text, nullable=False),
    Column("prompt_tokens", Integer, nullable=False),
    Column("reply_tokens", Integer, nullable=False),
    Column("trace", Text, nullable=False),
)
