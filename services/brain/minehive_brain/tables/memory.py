"""What the bots remember."""

from sqlalchemy import BigInteger, Column, DateTime, Index, Table, Text, func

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
    Index("ix_messages_conversation", "agent", "caller", "number"),
)
