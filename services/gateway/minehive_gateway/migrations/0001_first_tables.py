"""Agents, runtimes, login queues, roles, areas, accounts and the outbox."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.execute(sa.schema.CreateSequence(sa.Sequence("epochs")))
    op.create_table(
        "agents",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("number", sa.BigInteger, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("profile", sa.JSON, nullable=False),
        sa.Column("notes", sa.JSON, nullable=False, server_default="{}"),
        sa.Column("task_blocked", sa.JSON, nullable=False, server_default="[]"),
        sa.Column("runtime", sa.Text, index=True),
        sa.Column("epoch", sa.BigInteger, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("reason", sa.Text, nullable=False),
    )
    op.create_table(
        "runtimes",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("pid", sa.Integer, nullable=False),
        sa.Column("capacity", sa.Integer, nullable=False),
        sa.Column("version", sa.Text),
        sa.Column("leaving", sa.Boolean, nullable=False),
        sa.Column("reports", sa.JSON, nullable=False),
        sa.Column("seen_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "login_queues",
        sa.Column("server", sa.Text, primary_key=True),
        sa.Column("next_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("spacing_seconds", sa.Float, nullable=False),
    )
    op.create_table(
        "roles",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("role", sa.Text, nullable=False),
    )
    op.create_table("areas", sa.Column("name", sa.Text, primary_key=True), sa.Column("area", sa.JSON, nullable=False))
    op.create_table(
        "accounts", sa.Column("key", sa.Text, primary_key=True), sa.Column("caches", sa.JSON, nullable=False)
    )
    op.create_table(
        "outbox",
        sa.Column("number", sa.BigInteger, primary_key=True),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now()),
        sa.Column("event", sa.JSON, nullable=False),
        sa.Column("stream", sa.Text, index=True),
    )
