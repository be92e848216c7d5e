"""The table of deals."""

from sqlalchemy import Column, DateTime, Float, Index, Table, Text, func
from sqlalchemy.dialects.postgresql import JSON

from minehive_coop.tables.base import metadata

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
