"""Cost, budgets and rate limits. Earlier calls stay, as unpriced ones."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("calls", sa.Column("goal", sa.Text))
    op.add_column("calls", sa.Column("dollars", sa.Numeric))
    op.create_index("ix_calls_at", "calls", ["at"])
    op.create_table(
        "tallies",
        sa.Column("period", sa.Text, primary_key=True),
        sa.Column("whose", sa.Text, primary_key=True),
        sa.Column("calls", sa.BigInteger, nullable=False),
        sa.Column("dollars", sa.Numeric, nullable=False),
        sa.Column("unpriced_tokens", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "tickets",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("expires", sa.DateTime(timezone=True), nullable=False),
        sa.Column("queue", sa.Text),
        sa.Column("started", sa.Boolean, nullable=False),
        sa.Column("agent", sa.Text),
        sa.Column("goal", sa.Text),
        sa.Column("guest", sa.Text),
        sa.Column("model", sa.Text, nullable=False),
        sa.Column("trace", sa.Text, nullable=False),
        sa.Column("dollars", sa.Numeric),
        sa.Column("unpriced_tokens", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "starts",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("by_guest", sa.Boolean, nullable=False),
    )
    op.create_table(
        "pauses",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("until", sa.DateTime(timezone=True), nullable=False),
        sa.Column("trouble", sa.Text, nullable=False),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("reason", sa.Text, nullable=False),
    )
