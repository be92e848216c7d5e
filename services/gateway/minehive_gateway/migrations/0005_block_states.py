"""A task's blueprint becomes a palette and grids. Its levels held whatever text was sent."""

import base64
import re
import struct
import zlib

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    tasks = sa.table("task_blueprints", sa.column("key"), sa.column("blueprint", sa.JSON))
    for key, blueprint in op.get_bind().execute(sa.select(tasks)).all():
        palette: dict[str, int] = {}
        regions = []
        for level in blueprint["levels"]:
            rows = [[palette.setdefault(_state(text), len(palette) + 1) for text in row] for row in level["placement"]]
            width = max(map(len, rows), default=0)
            packed = b"".join(struct.pack(f"<{len(row)}H", *row).ljust(2 * width, b"\0") for row in rows)
            grid = base64.b64encode(zlib.compress(packed)).decode()
            regions.append({"corner": level["coordinates"], "size": [width, 1, len(rows)], "grid": grid})
        converted = {"palette": list(palette), "regions": regions}
        op.execute(tasks.update().where(tasks.c.key == key).values(blueprint=converted))


def _state(text: str) -> str:
    """Nothing read what stood in brackets, so only the properties that are well formed are kept."""
    name, _, rest = text.strip().lower().removeprefix("minecraft:").partition("[")
    listed = ",".join(map("=".join, dict(re.findall(r"(\w+)\s*=\s*(\w+)", rest)).items()))
    return f"{name or 'air'}[{listed}]"
