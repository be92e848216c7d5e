"""A step keeps where its bot's seconds went."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column("steps", sa.Column("spent", sa.JSON))
