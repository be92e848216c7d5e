"""The dashboard's links and sessions, and a mark on a database that may hold secrets in the clear."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "sign_ins",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table("clear_copies", sa.Column("since", sa.DateTime(timezone=True), primary_key=True))
    op.execute("insert into clear_copies select now() from epochs where is_called or pg_relation_size('accounts') > 0")
