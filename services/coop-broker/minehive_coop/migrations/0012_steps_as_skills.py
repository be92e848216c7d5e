"""A step's work is the arguments of a skill."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

steps = sa.table("steps", sa.column("id"), sa.column("step", sa.JSON))


def as_skill(work: dict[str, Any]) -> dict[str, Any]:
    rest = {name: value for name, value in work.items() if name not in ("to", "crop")}
    match work["kind"]:
        case "gather":
            return rest | {"kind": "collect"}
        case "harvest":
            return rest | {"blocks": [work["crop"]]}
        case "give" | "deliver":
            return rest | {"player": work["to"]}
        case "discard":
            return rest | {"kind": "jettison"}
        case "walk":
            return {"kind": "go", "position": work["to"], "within": 3}
    return work


def upgrade() -> None:
    connection = op.get_bind()
    for id, step in connection.execute(sa.select(steps)).all():
        if (work := as_skill(step["work"])) != step["work"]:
            connection.execute(sa.update(steps).where(steps.c.id == id).values(step=step | {"work": work}))
