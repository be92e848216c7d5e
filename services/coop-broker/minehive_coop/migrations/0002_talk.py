"""Traffic and the codebook."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "traffic",
        sa.Column("number", sa.BigInteger, primary_key=True),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now()),
        sa.Column("sender", sa.Text, nullable=False),
        sa.Column("target", sa.Text),
        sa.Column("form", sa.Text, nullable=False),
        sa.Column("whisper", sa.Boolean, nullable=False),
        sa.Column("aloud", sa.Boolean, nullable=False),
        sa.Column("sent_as", sa.Text),
        sa.Index("ix_traffic_unsent", "number", postgresql_where=sa.text("sent_as is null")),
    )
    op.create_table(
        "codebook",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("template", sa.Text, nullable=False, unique=True),
        sa.Column("version", sa.Integer, nullable=False),
    )
    op.create_table(
        "pupils",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
    )
