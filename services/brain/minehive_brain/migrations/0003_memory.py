"""Summaries and facts."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("messages", sa.Column("of_guest", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_table(
        "summaries",
        sa.Column("agent", sa.Text, primary_key=True),
        sa.Column("text", sa.Text, nullable=False),
    )
    op.create_table(
        "facts",
        sa.Column("number", sa.BigInteger, primary_key=True),
        sa.Column("agent", sa.Text, nullable=False, index=True),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("overheard", sa.Boolean, nullable=False),
    )
