"""What the bots remember. Names of agents and callers are in lower case."""

from sqlalchemy import BigInteger, Boolean, Column, DateTime, Index, Table, Text, false, func

from minehive_brain.tables.base import metadata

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
