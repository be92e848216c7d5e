"""The latest model calls, word for word."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "transcripts",
        sa.Column("number", sa.BigInteger, primary_key=True),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now()),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("trace", "purpose", "model", "news", "reply")),
        *(sa.Column(name, sa.Text) for name in ("key", "agent", "caller", "goal", "failure", "command")),
        *(sa.Column(name, sa.JSON, nullable=False) for name in ("prompt", "tools")),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("prompt_tokens", "reply_tokens")),
        sa.Column("outcome", sa.JSON),
        sa.Column("dollars", sa.Numeric),
        sa.Column("seconds", sa.Float, nullable=False),
    )
    op.create_index("transcripts_of_agent", "transcripts", ["key", "number"])
