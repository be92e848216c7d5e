"""A goal's blueprint becomes a palette and grids. Its levels held the game's own names, with no states."""

import base64
import struct
import zlib

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    goals = sa.table("goals", sa.column("id"), sa.column("terms", sa.JSON))
    buildings = sa.select(goals).where(goals.c.terms["blueprint"].as_string().is_not(None))
    for id, terms in op.get_bind().execute(buildings).all():
        palette: dict[str, int] = {}
        regions = []
        for level in terms["blueprint"]["levels"]:
            rows = [[palette.setdefault(name, len(palette) + 1) for name in row] for row in level["placement"]]
            width = max(map(len, rows), default=0)
            packed = b"".join(struct.pack(f"<{len(row)}H", *row).ljust(2 * width, b"\0") for row in rows)
            grid = base64.b64encode(zlib.compress(packed)).decode()
            regions.append({"corner": level["coordinates"], "size": [width, 1, len(rows)], "grid": grid})
        terms["blueprint"] = {"palette": list(palette), "regions": regions}
        op.execute(goals.update().where(goals.c.id == id).values(terms=terms))
