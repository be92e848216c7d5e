"""The chat forms that have passed, and the codebook learned from them."""

from sqlalchemy import BigInteger, Boolean, Column, DateTime, Index, Integer, Table, Text, func, text

from minehive_coop.tables.base import metadata

traffic = Table(
    "traffic",
    metadata,
    Column("number", BigInteger, primary_key=True),
    Column("at", DateTime(timezone=True), nullable=False, server_default=func.now()),
    Column("sender", Text, nullable=False),
    Column("target", Text),  # none for a broadcast
    Column("form", Text, nullable=False),
    Column("whisper", Boolean, nullable=False),
    Column("aloud", Boolean, nullable=False),  # said in the game even with the mirror off
    Column("sent_as", Text),  # the form or its short form, once it has gone out
    Index("ix_traffic_unsent", "number", postgresql_where=text("sent_as is null")),
)

codebook = Table(
    "codebook",
    metadata,
    Column("code", Text, primary_key=True),
    Column("template", Text, nullable=False, unique=True),
    Column("version", Integer, nullable=False),  # of the codebook that it first stood in
)

pupils = Table(
    "pupils",
    metadata,
    Column("name", Text, primary_key=True),  # in lower case
    Column("version", Integer, nullable=False),  # of the codebook that it has been taught
)
