"""The ledger, and a count of each subject's events."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "ledger",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("subject", sa.Text, nullable=False),
        sa.Column("observer", sa.Text, nullable=False),
        sa.Column("good", sa.Boolean, nullable=False),
        sa.Column("outsider", sa.Boolean, nullable=False),
        sa.Column("conduct", sa.JSON, nullable=False),
    )
    op.create_index("ledger_by_subject", "ledger", ["subject", "good", "outsider", "at", "id"])
    op.create_index("ledger_by_time", "ledger", ["subject", "outsider", "at", "id"])
    op.create_index("ledger_by_observer", "ledger", ["observer", "good", "at", "id"])
    op.create_table(
        "subjects",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("events", sa.BigInteger, nullable=False),
        sa.Column("last_at", sa.DateTime(timezone=True), nullable=False, index=True),
    )
