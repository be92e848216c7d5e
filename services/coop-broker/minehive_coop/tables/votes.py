"""The tables of votes."""

from sqlalchemy import JSON, Column, DateTime, Table, Text, func

from minehive_coop.tables.base import metadata

votes = Table(
    "votes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("called_at", DateTime(timezone=True), nullable=False, server_default=func.now(), index=True),
    Column("status", Text, nullable=False, index=True),
    Column("vote", JSON, nullable=False),  # with its ballots and its tally
)
