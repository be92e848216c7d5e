"""Blueprints that an earlier release stored in MineCollab's form."""

import json
import shutil

from sqlalchemy import select, text

from minehive_coop import tables as coop
from minehive_game.buildings.formats.minecollab import as_minecollab
from minehive_gateway import tables as gateway
from minehive_proto.hive.goals import Terms
from minehive_proto.world.blueprints import Blueprint
from minehive_store.database import open_database

GOAL = (
    "insert into goals (id, wanted, team, status, reason, revision, model_calls, tokens, trace, accepted_at, deadline,"
    " terms) values ('{}', '[]', '[]', 'queued', '', 0, 0, 0, '', now(), now(), :value)"
)
AGENT = (
    "insert into agents (key, number, name, profile, epoch, state, reason)"
    " values ('ada', 1, 'Ada', :value, 0, 'waiting', '')"
)


def levels(*rows):
    """Out of order, with rows of different lengths, and an empty level."""
    placed = {(4, 65, -2): [["glass"]], (3, 64, -2): [["stone", "air"], [], *rows], (0, 70, 0): []}
    return {"levels": [{"coordinates": list(corner), "placement": rows} for corner, rows in placed.items()]}


async def upgraded(url, tables, last_released, folder, inserts, column):
    folder.mkdir()
    for migration in tables.MIGRATIONS.glob("0*.py"):
        if migration.name[:4] <= last_released:
            shutil.copy(migration, folder)
    async with open_database(url, tables.SCHEMA, folder) as old, old.transaction() as connection:
        for statement, value in inserts:
            await connection.execute(text(statement), {"value": json.dumps(value)})
    async with open_database(url, tables.SCHEMA, tables.MIGRATIONS) as new, new.transaction() as connection:
        return list(await connection.scalars(select(column).order_by(*column.table.primary_key)))


async def test_goals_and_tasks_keep_their_blueprints(own_stack, tmp_path):
    own_stack.start_postgres()
    url = own_stack.postgres.url

    building = {"blueprint": levels(["oak_door"]), "force": True, "to_dig_out": [[3, 64, -2, "chest"]]}
    goals = [(GOAL.format(id), terms) for id, terms in (("a", building), ("b", {"blueprint": None}), ("c", {}))]
    stored = await upgraded(url, coop, "0011", tmp_path / "coop", goals, coop.goals.c.terms)
    terms, *others = map(Terms.model_validate, stored)
    assert as_minecollab(terms.blueprint).model_dump(mode="json") == building["blueprint"]
    assert (terms.force, terms.to_dig_out) == (True, [(3, 64, -2, "chest")])
    assert [other.blueprint for other in others] == [None, None]

    sent = levels([" Minecraft:Ladder[facing = north]", "", "oak_log[upright"])
    inserts = [(AGENT, {}), ("insert into task_blueprints values ('ada', :value)", sent)]
    (task,) = await upgraded(url, gateway, "0004", tmp_path / "gateway", inserts, gateway.task_blueprints.c.blueprint)
    kept = as_minecollab(Blueprint.model_validate(task)).model_dump(mode="json")
    assert kept == levels(["ladder[facing=north]", "air", "oak_log"])
