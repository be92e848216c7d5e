"""What was stored before places had a dimension gets the one that its world's name held."""

import json
import shutil

from sqlalchemy import select, text

from minehive_coop import tables
from minehive_coop.tables import belongings, sightings
from minehive_proto.world.belongings import Belonging
from minehive_store.database import open_database

DIMENSIONS = {
    "overworld": "overworld",
    "the_nether": "the_nether",
    "creative": "minecraft:creative",
    "mine:deep/2": "mine:deep/2",
}
BELONGING = text("insert into belongings values (:world, 1, 2, 3, :json, 'r', 1)")
SIGHTING = text("insert into sightings values (:world, 'chest', 'chest', 1, 2, 3, '{}', :bot, clock_timestamp(), 5)")


async def test_sightings_and_belongings_keep_their_worlds(own_stack, tmp_path):
    own_stack.start_postgres()
    (earlier := tmp_path / "migrations").mkdir()
    for path in sorted(tables.MIGRATIONS.glob("0*.py"))[:11]:
        shutil.copy(path, earlier)
    async with open_database(own_stack.postgres.url, tables.SCHEMA, earlier) as old, old.transaction() as connection:
        for name in DIMENSIONS:
            chest = {"world": f"::1/4,-7/{name}", "position": {"x": 1, "y": 2, "z": 3}, "block": "chest"}
            await connection.execute(BELONGING, {"world": chest["world"], "json": json.dumps(chest)})
            for port, bot in ((25565, "Earlier"), (40123, "Later")):
                await connection.execute(SIGHTING, {"world": f"::1:{port}/4,-7/{name}", "bot": bot})

    async with (
        open_database(own_stack.postgres.url, tables.SCHEMA, tables.MIGRATIONS) as new,
        new.transaction() as connection,
    ):
        ours = map(Belonging.model_validate, await connection.scalars(select(belongings.c.belonging)))
        seen = (await connection.execute(select(sightings))).all()
    expected = {f"::1/4,-7/{name}": dimension for name, dimension in DIMENSIONS.items()}
    assert {each.world: each.position.dimension for each in ours} == expected
    assert {row.world: row.dimension for row in seen} == expected
    assert [row.seen_by for row in seen] == ["Later"] * 4
