"""What the swarm placed and stored, and what each goal took and threw away."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "belongings",
        sa.Column("world", sa.Text, primary_key=True),
        *(sa.Column(axis, sa.Integer, primary_key=True) for axis in "xyz"),
        sa.Column("belonging", sa.JSON, nullable=False),
        sa.Column("runtime", sa.Text, nullable=False),
        sa.Column("revision", sa.BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "accounts",
        sa.Column("goal", sa.Text, sa.ForeignKey("goals.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("account", sa.JSON, nullable=False),
        sa.Column("reports", sa.JSON, nullable=False),
    )
