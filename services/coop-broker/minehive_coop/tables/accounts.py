"""What each goal took, threw away and left behind."""

from sqlalchemy import JSON, Column, ForeignKey, Table, Text

from minehive_coop.tables.base import metadata

accounts = Table(
    "accounts",
    metadata,
    Column("goal", Text, ForeignKey("goals.id", ondelete="CASCADE"), primary_key=True),
    Column("account", JSON, nullable=False),
    Column("reports", JSON, nullable=False),  # the latest that were counted, since a runtime may send one again
)
