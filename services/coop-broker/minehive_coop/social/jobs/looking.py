"""What a job's planner must ask the bots. None of it may be called inside a transaction."""

from minehive_coop.broker import Broker
from minehive_coop.hive.intake.drafting import PRESUMED_VERSION
from minehive_coop.social.jobs import job_rows
from minehive_coop.social.jobs.promises import BotStock
from minehive_game import data
from minehive_game.work import Work
from minehive_game.work.build import Build
from minehive_proto.agents.messages import Member, Roster
from minehive_proto.basics import Items
from minehive_proto.cooperation.jobs import READ_CELLS, SITUATION, CellQuery


def game_of(roster: Roster) -> data.GameData:
    return data.load(roster.version or PRESUMED_VERSION)


async def take_stock(broker: Broker, bot: Member, game: data.GameData) -> BotStock:
    async with broker.database.transaction() as connection:
        as_of = await job_rows.now(connection)
    return BotStock(bot.name, await broker.bus.call(SITUATION.at(bot.runtime), bot.ref), game, as_of)


async def standing(broker: Broker, witness: Member, build: Build) -> int | None:
    """How many of its blocks stand, whoever put them there. None if the witness cannot see all of the site."""
    seen = await broker.bus.call(READ_CELLS.at(witness.runtime), CellQuery(agent=witness.ref, cells=build.cells))
    return None if None in seen.blocks else seen.blocks.count(build.block)


async def still_needed(broker: Broker, doer: Member, work: Work) -> Items:
    """What the work takes from the doer's inventory, now that part of a build may stand."""
    if not isinstance(work, Build):
        return work.needs
    left = len(work.cells) - (await standing(broker, doer, work) or 0)
    return {work.block: left} if left else {}
