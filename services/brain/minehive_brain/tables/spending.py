"""What the models have cost."""

from sqlalchemy import BigInteger, Column, DateTime, Integer, Table, Text, func

from minehive_brain.tables.base import metadata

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
