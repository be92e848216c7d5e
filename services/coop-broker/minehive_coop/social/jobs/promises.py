"""Items that a bot has promised, so that none is promised twice."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.hive.progress import plan_progress
from minehive_coop.hive.records import goal_rows, step_rows
from minehive_coop.tables import goals, jobs, promises
from minehive_game.data import GameData
from minehive_proto.basics import Items, out_of_reach
from minehive_proto.cooperation.jobs import Situation
from minehive_store.database import from_now, lock


@dataclass(frozen=True)
class BotStock:
    bot: str
    situation: Situation
    game: GameData
    as_of: datetime
    """Promises that have ended since then still count, since their items may have left since then too."""

    def against_meeting(self, other: "BotStock") -> str | None:
        here, there = self.situation.position.dimension, other.situation.position.dimension
        return None if here == there else out_of_reach(other.bot, there, self.bot, here)


async def promised(
    connection: AsyncConnection, bot: str, but: str | None = None, as_of: datetime | None = None
) -> Items:
    """All of the bot's promises, except those of the owner `but`."""
    holding = (promises.c.bot == bot, promises.c.owner != (but or ""), promises.c.until > (as_of or func.now()))
    totals = select(promises.c.item, func.sum(promises.c["count"])).where(*holding).group_by(promises.c.item)
    return {item: count for item, count in await connection.execute(totals) if count}


async def spare(connection: AsyncConnection, stock: BotStock, but: str | None = None) -> Items:
    """What the bot carries, less its promises and less what its goals and its action in hand need."""
    kept = Counter(stock.situation.in_use) | await _needed_by_goals(connection, stock, but)
    spoken_for = Counter(await promised(connection, stock.bot, but, stock.as_of))
    return dict(Counter(stock.situation.inventory) - spoken_for - kept)


async def usable(connection: AsyncConnection, stock: BotStock, owner: str) -> Items:
    """What the bot can spare, or else what it carries of the owner's promises, whoever has come to need that since."""
    own = Counter(await promised(connection, stock.bot)) - Counter(await promised(connection, stock.bot, owner))
    return dict(Counter(await spare(connection, stock, owner)) | (own & Counter(stock.situation.inventory)))


async def reserve(connection: AsyncConnection, stock: BotStock, items: Items, owner: str, seconds: float) -> Items:
    """Promise the items if the bot can spare them all. Returns what is lacking."""
    await hold_still(connection)
    lacking = plan_progress.missing(items, await spare(connection, stock))
    if not lacking:
        await promise(connection, stock.bot, items, owner, seconds)
    return lacking


async def promise(connection: AsyncConnection, bot: str, items: Items, owner: str, seconds: float) -> None:
    """Unchecked, for items that the bot has yet to get."""
    await hold_still(connection)
    for item, count in items.items():
        row = {"owner": owner, "bot": bot, "item": item, "count": count, "until": from_now(seconds)}
        await connection.execute(insert(promises).values(row))


async def pass_on(connection: AsyncConnection, bot: str, items: Items, owner: str, to: str, seconds: float) -> None:
    """Promise the items under `to`, and take as many off the promises of `owner`."""
    await promise(connection, bot, items, to, seconds)
    left = Counter(items)
    holding = (promises.c.owner == owner, promises.c.bot == bot, promises.c.until > func.now())
    held = select(promises.c.number, promises.c.item, promises.c["count"]).where(*holding)
    for number, item, count in (await connection.execute(held)).all():
        taken = min(count, left[item])
        left[item] -= taken
        await connection.execute(update(promises).where(promises.c.number == number).values(count=count - taken))


async def release(connection: AsyncConnection, owner: str) -> None:
    sooner = func.least(promises.c.until, func.clock_timestamp())
    await connection.execute(update(promises).where(promises.c.owner == owner).values(until=sooner))


async def hold_still(connection: AsyncConnection) -> None:
    """No other transaction promises anything until this one ends."""
    await lock(connection, "promises")


async def _needed_by_goals(connection: AsyncConnection, stock: BotStock, but: str | None) -> Counter[str]:
    """A job's goal that is met still needs its items, until the job has promised them."""
    preparing = select(jobs.c.goal).where(jobs.c.status == "preparing", jobs.c.origin != (but or ""))
    unpromised = (goal_rows.is_open & ~goal_rows.is_for_job) | goals.c.id.in_(preparing)
    query = select(goals.c.id, goals.c.team, goals.c.wanted).where(unpromised)
    needed = Counter[str]()
    for id, team, wanted in (await connection.execute(query)).all():
        if stock.bot in team:
            needed += plan_progress.needed_by(stock.bot, wanted, await step_rows.of_goal(connection, id), stock.game)
    return needed
