"""A profile key that meant nothing when it was stored may not fit its present meaning. It gets another name."""

import sqlalchemy as sa
from alembic import op

from minehive_proto.profiles.whole_profile import salvage

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    agents = sa.table("agents", sa.column("key"), sa.column("profile", sa.JSON))
    for key, profile in op.get_bind().execute(sa.select(agents)).all():
        kept = {f"unreadable_{name}" if salvage({name: value})[1] else name: value for name, value in profile.items()}
        if kept != profile:
            op.execute(agents.update().where(agents.c.key == key).values(profile=kept))
