"""Goals with a destination or a blueprint, and how far each has come."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    for column in ("terms", "standing"):
        op.add_column("goals", sa.Column(column, sa.JSON, nullable=False, server_default="{}"))
    op.add_column("steps", sa.Column("changed_at", sa.DateTime(timezone=True)))
