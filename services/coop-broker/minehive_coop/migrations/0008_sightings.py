"""Pooled observations."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "sightings",
        *(sa.Column(column, sa.Text, primary_key=True) for column in ("world", "kind", "name")),
        *(sa.Column(axis, sa.Integer, primary_key=True) for axis in "xyz"),
        sa.Column("details", sa.JSON, nullable=False),
        sa.Column("seen_by", sa.Text, nullable=False),
        sa.Column("seen_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("tick", sa.BigInteger),
    )
