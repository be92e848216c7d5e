"""Sightings and belongings name their dimension, and both know a world without the server's port."""

from alembic import op

revision = "0013"
down_revision = "0012"

# A world was written HOST:PORT/SEED/DIMENSION, without the namespace "minecraft".
DIMENSION = r"""
    regexp_replace(substring(world from '^[^/]*/[^/]*/(.*)$'), '^(?!(overworld|the_nether|the_end)$|.*:)', 'minecraft:')
"""
WITHOUT_PORT = r"regexp_replace(world, '\:[0-9]+/', '/')"


def upgrade() -> None:
    op.execute(f"""
        update belongings
        set belonging = jsonb_set(cast(belonging as jsonb), '{{position,dimension}}', to_jsonb({DIMENSION}))
        where {DIMENSION} <> 'overworld'
    """)
    op.execute(f"""
        delete from sightings where ctid not in (
            select distinct on ({WITHOUT_PORT}, kind, name, x, y, z) ctid
            from sightings order by {WITHOUT_PORT}, kind, name, x, y, z, seen_at desc
        )
    """)
    op.execute("alter table sightings add dimension text")
    op.execute(f"update sightings set world = {WITHOUT_PORT}, dimension = coalesce({DIMENSION}, 'overworld')")
    op.execute("alter table sightings alter dimension set not null")
