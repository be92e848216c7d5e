"""What a job's planner must ask the bots. None of it may be called inside a transaction."""

from minehive_coop.broker import Broker
from minehive_coop.hive.intake.drafting import PRESUMED_VERSION
from minehive_coop.social.actions.action import Action
from minehive_coop.social.actions.build import BuildAction
from minehive_coop.social.jobs.promises import BotStock
from minehive_game import data
from minehive_proto.agents.messages import Member, Roster
from minehive_proto.basics import Items
from minehive_proto.cooperation.jobs import SITUATION
from minehive_store.database import database_time


def game_of(roster: Roster) -> data.GameData:
    return data.load(roster.version or PRESUMED_VERSION)


async def take_stock(broker: Broker, bot: Member, game: data.GameData) -> BotStock:
    async with broker.database.transaction() as connection:
        as_of = await database_time(connection)
    return BotStock(bot.name, await broker.bus.call(SITUATION.at(bot.runtime), bot.ref), game, as_of)


async def still_needed(broker: Broker, doer: Member, action: Action) -> Items:
    """What the work takes from the doer's inventory, now that part of a build may stand."""
    if not isinstance(action, BuildAction):
        return action.needs
    seen = await broker.crew.read_site([doer], action.cells)
    left = len(action.cells) - sum(state.name == action.block for state in seen.blocks.values())
    return {action.block: left} if left else {}
