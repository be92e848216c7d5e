"""The land as it was before a goal changed it."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.create_table(
        "land_records",
        sa.Column("goal", sa.Text, sa.ForeignKey("goals.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("part", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("blueprint", sa.JSON, nullable=False),
    )
