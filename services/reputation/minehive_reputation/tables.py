"""The reputation service's schema. Every change needs a revision in migrations/."""

from pathlib import Path

from sqlalchemy import JSON, BigInteger, Boolean, Column, DateTime, Index, MetaData, Table, Text

SCHEMA = "reputation"
MIGRATIONS = Path(__file__).with_name("migrations")

metadata = MetaData()

# Rows are only ever added. `subject` and `observer` are in lower case.
ledger = Table(
    "ledger",
    metadata,
    Column("id", Text, primary_key=True),
    Column("at", DateTime(timezone=True), nullable=False),
    Column("subject", Text, nullable=False),
    Column("observer", Text, nullable=False),
    Column("good", Boolean, nullable=False),
    Column("outsider", Boolean, nullable=False),
    Column("conduct", JSON, nullable=False),
    Index("ledger_by_subject", "subject", "good", "outsider", "at", "id"),
    Index("ledger_by_time", "subject", "outsider", "at", "id"),
    Index("ledger_by_observer", "observer", "good", "at", "id"),
)

# Spares queries a count of the ledger.
subjects = Table(
    "subjects",
    metadata,
    Column("key", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("events", BigInteger, nullable=False),
    Column("last_at", DateTime(timezone=True), nullable=False, index=True),
)
