"""The tables of claims."""

from sqlalchemy import JSON, Boolean, Column, DateTime, Table, Text

from minehive_coop.tables.base import metadata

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
