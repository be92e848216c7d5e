"""The gateway's schema. Every change needs a revision in migrations/."""

from pathlib import Path

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Float,
    ForeignKey,
    Integer,
    MetaData,
    Sequence,
    Table,
    Text,
    func,
)
from sqlalchemy.dialects.postgresql import JSON

from minehive_store.outbox import outbox_table

SCHEMA = "gateway"
MIGRATIONS = Path(__file__).with_name("migrations")

metadata = MetaData()
outbox_table(metadata)

# One counter for all agents, so that a name that is removed and added again still gets a higher epoch.
epochs = Sequence("epochs", metadata=metadata)

agents = Table(
    "agents",
    metadata,
    Column("key", Text, primary_key=True),  # the name in lower case: Minecraft names differ by more than case
    Column("number", BigInteger, nullable=False),  # the order in which they were added
    Column("name", Text, nullable=False),
    Column("profile", JSON, nullable=False),
    Column("notes", JSON, nullable=False, server_default="{}"),
    Column("task_blocked", JSON, nullable=False, server_default="[]"),  # commands withheld on top of the profile's
    Column("runtime", Text, index=True),
    Column("epoch", BigInteger, nullable=False),
    Column("state", Text, nullable=False),
    Column("reason", Text, nullable=False),
)

# One row for each name that was ever used. Its revision rises whenever the agent changes or is removed.
changes = Table(
    "changes",
    metadata,
    Column("key", Text, primary_key=True),
    Column("revision", BigInteger, nullable=False, index=True),
)

task_blueprints = Table(
    "task_blueprints",
    metadata,
    Column("key", Text, ForeignKey("agents.key", ondelete="CASCADE"), primary_key=True),
    Column("blueprint", JSON, nullable=False),
)

runtimes = Table(
    "runtimes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("pid", Integer, nullable=False),
    Column("capacity", Integer, nullable=False),
    Column("version", Text),
    Column("leaving", Boolean, nullable=False),
    Column("reports", JSON, nullable=False),
    Column("seen_at", DateTime(timezone=True), nullable=False),
    Column("arrived_at", DateTime(timezone=True), nullable=False, server_default=func.now()),
)

login_queues = Table(
    "login_queues",
    metadata,
    Column("server", Text, primary_key=True),
    Column("next_at", DateTime(timezone=True), nullable=False),
    Column("spacing_seconds", Float, nullable=False),
)

roles = Table(
    "roles",
    metadata,
    Column("key", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("role", Text, nullable=False),
)

areas = Table(
    "areas",
    metadata,
    Column("name", Text, primary_key=True),
    Column("area", JSON, nullable=False),
)

accounts = Table(
    "accounts",
    metadata,
    Column("key", Text, primary_key=True),
    Column("caches", JSON, nullable=False),  # encrypted, as are the secrets in an agent's profile
)

# It has a row while Postgres's files may hold secrets from before they were encrypted.
clear_copies = Table("clear_copies", metadata, Column("since", DateTime(timezone=True), primary_key=True))

sign_ins = Table(
    "sign_ins",
    metadata,
    Column("digest", Text, primary_key=True),  # of a link's code or of a session
    Column("expires_at", DateTime(timezone=True), nullable=False),
)
