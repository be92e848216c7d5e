"""The feed of changes to the roster, and how long each runtime has been there."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "changes",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("revision", sa.BigInteger, nullable=False, index=True),
    )
    op.add_column(
        "runtimes", sa.Column("arrived_at", sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now())
    )
