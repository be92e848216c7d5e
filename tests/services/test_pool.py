from datetime import timedelta

from sqlalchemy import func, select, update

from minehive_coop import tables
from minehive_coop.hive.knowledge import pooling, rows, scouts, step_findings
from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_coop.tables import sightings
from minehive_game.data import load
from minehive_planner.problem import Impossible, Worker
from minehive_proto.agents.messages import Observation
from minehive_proto.basics import Outcome, Place, Position
from minehive_proto.hive.steps import Step
from minehive_proto.skills.building import PlaceBlock
from minehive_proto.skills.chests import Take
from minehive_proto.skills.gathering import Collect
from minehive_proto.skills.scouting import Inspect
from minehive_proto.world.surroundings import Chest, Danger, Deposit, Furnace, Herd, Region
from minehive_store.database import open_database

GAME = load("1.21.4")
LOGS = ["oak_log"]


def at(x, y=64):
    return Position(x=x, y=y, z=0)


def tree(x, y=64):
    return Deposit(block="oak_log", count=5, position=at(x, y), cover=0, corner=at(x))


def view(x, dimension="overworld", **fields):
    usual = {"deposits": [], "tables": [], "inventory": {}, "world": "here", "tick": 50_000, "reach": 48}
    return Observation(position=Place(x=x, y=64, z=0, dimension=dimension), **usual | fields)


async def end(database, work, status="done", **data):
    step = Step(number=1, bot="Ada", work=work, after=[], estimate_seconds=1)
    async with database.transaction() as connection:
        await step_findings.learn(connection, step, Outcome(status=status, text="", data=data))


async def look(database, x, blocks=LOGS, **fields):
    return await pooling.pooled(database, {"Ada": view(x, **fields)}, blocks)


async def test_the_pool_shares_keeps_and_corrects_what_bots_see(own_stack, monkeypatch):
    own_stack.start_postgres()
    async with open_database(own_stack.postgres.url, tables.SCHEMA, tables.MIGRATIONS) as database:
        herd, chest = Herd(animal="cow", count=3, position=at(5)), Chest(position=at(2))
        dangers = [Danger(what="lava", position=at(7)), Danger(what="zombie", position=at(8))]
        seen = {
            "Ada": view(0, deposits=[tree(10)], chests=[chest], herds=[herd], dangers=dangers, tables=[at(1)]),
            "Bob": view(9, deposits=[tree(10, 66), tree(50)], chests=[chest], herds=[herd], tables=[at(1)]),
        }
        known = await pooling.pooled(database, seen, LOGS)
        assert (known.deposits, known.chests, known.herds) == ([tree(10), tree(50)], [chest], [herd])
        await end(database, Take(chest=at(3), items={"egg": 1}), contents={"egg": 4})  # its other half
        await end(database, PlaceBlock(item="furnace"), position=dict(at(4)))

    async with open_database(own_stack.postgres.url, tables.SCHEMA, tables.MIGRATIONS) as database:
        known = await look(database, 150)
        assert (known.deposits, known.tables, len(known.dangers)) == ([tree(50), tree(10)], [at(1)], 2)
        assert known.chests == [Chest(position=at(2), contents={"egg": 4})]
        assert known.furnaces == [Furnace(block="furnace", position=at(4), fuel={})]
        assert (await look(database, 400)).tables == []
        assert (await look(database, 400)).deposits == [tree(50), tree(10)]  # the search has moved on from them
        assert (await look(database, 900)).deposits == []
        assert (await look(database, 150, world="elsewhere")).tables == []
        assert (await look(database, 0, world="below", dimension="the_nether", tables=[at(6)])).tables == [at(6)]
        assert (await look(database, 150)).tables == [at(1)]

        # Only a bot that has the land, and looks for logs, shows that a tree is gone.
        await look(database, 90, blocks=["stone"])
        assert (await look(database, 90, reach=10)).deposits == [tree(50), tree(10)]
        assert (await look(database, 90)).deposits == [tree(10)]
        await end(database, Collect(blocks=LOGS, item="oak_log", count=1, near=at(10)), "failed", code="none_nearby")
        await end(database, Inspect(at=at(4)), "failed", code="gone")
        async with database.transaction() as connection:
            await connection.execute(update(sightings).values(seen_at=sightings.c.seen_at - timedelta(hours=1)))
        known = await look(database, 150)
        assert (known.deposits, known.furnaces, known.herds) == ([], [], [])
        assert (known.chests, known.dangers) == ([chest], dangers[:1])

        lack = Impossible(missing={"oak_log": 1}, reason="", blocks=LOGS)
        far, near = ([Worker(name="Ada", position=at(x), inventory={})] for x in (150, 10))
        assert [step.work.kind for step in await scouts.scouting(database, lack, known, far, [], GAME)] == ["explore"]
        [inspection] = await scouts.scouting(database, lack, known, near, [], GAME)
        looked = StepRecord(id="", revision=1, step=inspection, status="done", reason="", data={})
        [trip] = await scouts.scouting(database, lack, known, near, [looked], GAME)
        assert (inspection.work.kind, trip.work.kind) == ("inspect", "explore")

        assert (await look(database, 150, tick=100)).tables == [], "a younger world is another one"
        monkeypatch.setattr(rows, "MAX_ROWS", 10)
        await look(database, 0, tick=100, deposits=[tree(x) for x in range(30)])
        async with database.transaction() as connection:
            assert await connection.scalar(select(func.count()).select_from(sightings)) == 10


async def test_the_chart_outlasts_goals_and_sends_a_scout_back_to_what_nobody_had_asked_for(own_stack):
    own_stack.start_postgres()
    async with open_database(own_stack.postgres.url, tables.SCHEMA, tables.MIGRATIONS) as database:
        desert = Region(position=at(592), biome="desert", blocks=["cactus", "sand"])
        await look(database, 500, regions=[Region(position=at(464), biome="plains", blocks=["stone"]), desert])
        known = await look(database, 0, blocks=["cactus"])
        lack = Impossible(missing={"cactus": 1}, reason="", blocks=["cactus"])
        workers = [Worker(name="Ada", position=at(0), inventory={})]
        (step,) = await scouts.scouting(database, lack, known, workers, [], GAME)
        assert step.work.toward == desert.position
