"""What terms cost a bot and are worth to it, in seconds of its own work, and whether it can meet them."""

from collections import Counter
from dataclasses import dataclass

from minehive_coop.broker import Broker
from minehive_coop.hive.progress import plan_progress
from minehive_coop.hive.records import goal_rows
from minehive_coop.social.actions.action import Action
from minehive_coop.social.actions.escort import FollowAction
from minehive_coop.social.actions.items import CraftAction, GatherAction, GiveAction
from minehive_coop.social.claims.claim_rows import open_ledger
from minehive_coop.social.deals import site_trading
from minehive_coop.social.deals.deal import Pledge, Round
from minehive_coop.social.deals.fallback_prices import scarcity
from minehive_coop.social.deals.terms import CEDE, Side
from minehive_coop.social.jobs import job_rows, promises
from minehive_coop.social.jobs.launching import blocked
from minehive_coop.social.jobs.promises import BotStock
from minehive_coop.social.jobs.stocktaking import take_stock
from minehive_game.data import INVENTORY_SLOTS, GameData
from minehive_planner.catalogue import useful_blocks
from minehive_planner.patience import Patience
from minehive_planner.problem import Impossible, Plan, Problem, Worker
from minehive_planner.timing import walk_seconds
from minehive_planner.way import TABLE
from minehive_proto.agents.messages import Member, Observation
from minehive_proto.basics import Items, describe_items

BLOCK_SECONDS = 1.0
# An item of which nothing is known may be an elytra or a sapling. A guest knows which, and so gets the worse end.
UNKNOWN_SECONDS = 60
UNKNOWN_FROM_GUEST, UNKNOWN_TO_GUEST = 5, 3000


@dataclass(frozen=True)
class Appraisal:
    cost: float
    worth: float
    hindrance: str | None
    """Why the bot cannot promise its side. It may be told to a guest."""
    spare: Items
    pledge: Pledge
    stock: BotStock


async def appraise(
    broker: Broker, bot: Member, partner: str, game: GameData, terms: Round, *, for_guest: bool
) -> Appraisal:
    """`terms` are the bot's own: it would give `terms.give`."""
    gives, gets = (Counter(side.items) + side.materials for side in (terms.give, terms.want))
    stock = await take_stock(broker, bot, game)
    async with broker.database.transaction() as connection:
        spare = Counter(await promises.spare(connection, stock))
        open_jobs = await job_rows.matching(connection, job_rows.is_open)
        for_jobs = {job.goal for job in open_jobs}
        teams = [goal.team for goal in await goal_rows.open_goals(connection) if goal.id not in for_jobs]
    seen = (await broker.crew.observe([bot], useful_blocks(gives + gets, game)))[bot.name]
    tools = {item: 1 for item in seen.inventory if item == TABLE or is_tool(item, game)}
    prices = {}
    for item, count in (gives | gets).items():
        # Materials in its pockets would make their products look free.
        others, sample = {tool: 1 for tool in tools if tool != item}, min(count, game.stack_size(item))
        alone = await _plan(broker, bot, seen, {item: sample}, others, game)
        unknown = UNKNOWN_SECONDS if not for_guest else UNKNOWN_TO_GUEST if item in gives else UNKNOWN_FROM_GUEST
        prices[item] = alone.estimate_seconds / sample if isinstance(alone, Plan) else scarcity(item, game) or unknown

    if for_guest:
        spare -= Counter(tools)
    needs = Counter(terms.give.items) + (terms.give.materials - supplied(terms))
    held, lacking = needs & spare, needs - spare
    hindrance = _hindrance(bot, terms, Counter(seen.inventory), game, for_guest=for_guest)
    hindrance = hindrance or await _site_hindrance(broker, bot.name, partner, terms)
    is_in_team = any(bot.name in team for team in teams)
    is_at_work = is_in_team or any(job.doer == bot.name for job in open_jobs)
    if stock.situation.order or (lacking and is_in_team) or (terms.give.site and is_at_work):
        hindrance = hindrance or f"{bot.name} is busy with other work. Try again later."
    if lacking and not hindrance:
        hindrance = f"{bot.name} is {describe_items(lacking)} short."
        if not for_guest:
            plan = await _plan(broker, bot, seen, lacking, spare - held, game)
            if isinstance(plan, Plan) and not plan_progress.blocked_step(plan.steps, [bot]):
                hindrance = None
    making = CraftAction if bot.profile.blocks("collectBlocks") else GatherAction
    makes: list[Action] = [making(item=item, count=count) for item, count in lacking.items()]
    owned = Counter(seen.inventory)
    cost = value(gives, prices, owned - gives, game) + _labour(terms.give, seen)
    worth = value(gets, prices, owned, game) + _labour(terms.want, seen)
    each = {item: value({item: count}, prices, owned - gives, game) / count for item, count in (gives | gets).items()}
    if terms.give.site:
        cost, each[CEDE] = cost + site_trading.MOVING_SECONDS, site_trading.MOVING_SECONDS
    if terms.want.site:
        each[CEDE] = site_trading.worth(terms.want.site, seen.position)
        worth += each[CEDE]
    return Appraisal(cost, worth, hindrance, dict(spare), Pledge(held=held, makes=makes, prices=each), stock)


def value(items: Items, prices: dict[str, float], beside: Counter[str], game: GameData) -> float:
    """Beside a stack of its kind an item counts half, so that no heap of junk buys a treasure."""
    return sum(
        prices[item] / (1 + (beside[item] + more) / game.stack_size(item))
        for item, count in items.items()
        for more in range(count)
    )


def supplied(terms: Round) -> Counter[str]:
    """The partner's items that come in time to be built with."""
    return Counter() if terms.first == terms.by else terms.give.materials & Counter(terms.want.items)


def is_tool(item: str, game: GameData) -> bool:
    return item in game.items and game.items[item].durability > 0


def _hindrance(bot: Member, terms: Round, owned: Counter[str], game: GameData, *, for_guest: bool) -> str | None:
    if for_guest and (terms.give.task or terms.want.task):
        return f"With guests, {bot.name} trades only items."
    leaving = Counter(terms.give.items if terms.first == terms.by else {})
    if terms.want.items and game.slots(owned - leaving + Counter(terms.want.items)) > INVENTORY_SLOTS:
        return f"{bot.name} has no room for {describe_items(terms.want.items)}."
    actions: list[Action] = [GiveAction(item=item) for item in terms.give.items]
    if (terms.give.site or terms.want.site) and bot.profile.blocks("claimSite"):
        return f"{bot.name} may not trade sites: !claimSite is among its blocked_actions."
    actions += [terms.give.task] if terms.give.task and not terms.give.site else []
    return next(filter(None, (blocked(bot, action) for action in actions)), None)


async def _site_hindrance(broker: Broker, bot: str, partner: str, terms: Round) -> str | None:
    for holder, heir, side in ((bot, partner, terms.give), (partner, bot, terms.want)):
        if site := side.site:
            async with broker.database.transaction() as connection, open_ledger(connection) as ledger:
                if reason := site_trading.hindrance(ledger, holder, heir, site):
                    return reason
    return None


def _labour(side: Side, seen: Observation) -> float:
    if isinstance(action := side.task, FollowAction):
        return action.seconds
    walk = walk_seconds(seen.position, action.place) if action and action.place else 0
    return walk + BLOCK_SECONDS * side.materials.total()


async def _plan(
    broker: Broker, bot: Member, seen: Observation, goal: Items, inventory: Items, game: GameData
) -> Plan | Impossible:
    worker = Worker(name=bot.name, position=seen.position, inventory=inventory)
    problem = Problem(goal=goal, workers=[worker], deposits=seen.deposits, tables=seen.tables, patience=Patience.NONE)
    return await broker.solver.plan(problem, game.version)
