"""The blueprints that agents are given for a task."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "task_blueprints",
        sa.Column("key", sa.Text, sa.ForeignKey("agents.key", ondelete="CASCADE"), primary_key=True),
        sa.Column("blueprint", sa.JSON, nullable=False),
    )
