"""Turns an offer of one of our bots into a deal."""

import secrets
from contextlib import suppress

from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.broker import Broker
from minehive_coop.hive.intake.terms import spelt
from minehive_coop.social import trust
from minehive_coop.social.deals import answering, deal_rows
from minehive_coop.social.deals.bargaining import ROUND_TIME
from minehive_coop.social.deals.deal import Deal, Round
from minehive_coop.social.deals.terms import check_pair, check_watchable, read_side
from minehive_coop.social.deals.valuation import appraise
from minehive_coop.social.jobs import promises
from minehive_coop.social.jobs.free_ground import place_to_read_beside
from minehive_coop.social.jobs.promises import BotStock
from minehive_coop.social.jobs.stocktaking import game_of, take_stock
from minehive_coop.tables import deals
from minehive_proto.agents.messages import Caller, Member, Roster
from minehive_proto.basics import Items, Position
from minehive_proto.cooperation.deals import DEAL_LEVEL, NewDeal, Offering
from minehive_proto.cooperation.requests import ANYONE
from minehive_proto.faults import Fault
from minehive_store.database import database_time

MAX_OPEN = 200
PICKING_LEVEL = 4
MAX_CANDIDATES = 8


async def open_offer(broker: Broker, offering: Offering) -> str:
    """Returns the deal's id. An offer that the bot cannot stand by is stored as refused."""
    new, roster = offering.deal, await broker.crew.roster()
    if (bot := roster.named(new.sender)) is None:
        raise Fault("invalid", f"{new.sender} is not one of the agents. `minehive ps` lists them.")
    if bot.profile.coop_level < DEAL_LEVEL:
        raise Fault("invalid", answering.apology(bot))
    stock = await take_stock(broker, bot, game_of(roster))
    if new.target.lower() == ANYONE:
        ours: Member | None = await _most_trusted(broker, roster, bot, stock, new)
    else:
        ours = roster.named(new.target)
    target = ours.name if ours else spelt(new.target, stock.situation.players)
    if target is None or target == bot.name:
        raise Fault("invalid", f"No other bot or player named {new.target} is on the server.")
    theirs = await take_stock(broker, ours, stock.game) if ours else None
    if reason := theirs and stock.against_meeting(theirs):
        raise Fault("invalid", reason)
    there = theirs.situation.position.bare if theirs else None
    here = stock.situation.position
    there = await free_place(broker, bot, new.give, stock, there or stock.situation.in_view.get(target, here))
    terms = _terms(new, stock, target, await free_place(broker, bot, new.want, stock, here), there)
    if not ours:
        check_watchable(terms.want)
        terms = terms.but(first=terms.first or target)
    trader = await answering.meet(broker, stock.game, bot, target, is_ours=bool(ours), for_guest=False)
    while True:  # until no other promise has come between the appraisal and ours
        seen = await trader.appraise(terms)
        refusal = answering.shut_out(target, bot.name) if trader.standing.shut_out else seen.hindrance
        async with broker.database.transaction() as connection:
            careful = terms if terms.first else trader.careful(terms, seen)
            deal = await draft(connection, careful, target, None if ours else target, offering.caller)
            if refusal:
                await deal_rows.store(connection, None, deal.but(status="refused", reason=refusal))
                return deal.id
            try:
                await deal_rows.promise(connection, deal, seen.stock, seen.pledge.held)
            except Fault:
                continue
            await deal_rows.store(connection, None, deal.but(pledges={bot.name: seen.pledge}))
            return deal.id


async def draft(connection: AsyncConnection, terms: Round, target: str, foreigner: str | None, caller: Caller) -> Deal:
    """Takes the deals' lock."""
    await promises.hold_still(connection)
    if await deal_rows.count(connection, deal_rows.is_open) >= MAX_OPEN:
        raise Fault("conflict", f"{MAX_OPEN} deals are open already. Wait for some to end.")
    # Or a cheat could take from every bot before its first betrayal is known.
    if foreigner and (other := await deal_rows.matching(connection, deal_rows.is_open, deals.c.foreigner == foreigner)):
        raise Fault("conflict", f"{foreigner} has deal {other[0].ref} open, and may have one at a time.")
    id = secrets.token_hex(3)
    while id.isalpha() or id.isdigit() or await deal_rows.count(connection, (deals.c.id == id) | (deals.c.ref == id)):
        id = secrets.token_hex(3)  # in chat, an id must not read as a count or a word
    now = await database_time(connection)
    return Deal(
        id=id,
        ref=id,
        sender=terms.by,
        target=target,
        foreigner=foreigner,
        caller=caller,
        rounds=[terms],
        made_at=now,
        deadline=now + ROUND_TIME,
    )


async def free_place(broker: Broker, bot: Member, side: str | Items, stock: BotStock, whom: Position) -> Position:
    """A build that names only its size goes on free ground beside the one whom it is for."""
    return await place_to_read_beside(broker, bot, whom, lambda beside: read_side(side, stock.game, beside).task)


def _terms(new: NewDeal, stock: BotStock, target: str, here: Position, there: Position) -> Round:
    give = read_side(new.give, stock.game, there)
    want = read_side(new.want, stock.game, here)
    check_pair(give, want)
    parties = {stock.bot.lower(): stock.bot, target.lower(): target, new.target.lower(): target}
    if new.first and new.first.lower() not in parties:
        raise Fault("invalid", f"first must be {stock.bot} or {new.target}.")
    return Round(by=stock.bot, give=give, want=want, first=parties.get((new.first or "").lower()), seconds=new.seconds)


async def _most_trusted(broker: Broker, roster: Roster, bot: Member, stock: BotStock, new: NewDeal) -> Member:
    """Of those that can meet their side."""
    if bot.profile.coop_level < PICKING_LEVEL:
        raise Fault("invalid", f"An offer to anyone needs cooperation level {PICKING_LEVEL}. Name a bot or a player.")
    others = [m for m in roster.members if m != bot and m.state == "online" and m.profile.coop_level >= DEAL_LEVEL]
    for member in (await trust.most_trusted(broker.bus, others, bot.name))[:MAX_CANDIDATES]:
        here, name = stock.situation.position, member.name
        terms = _terms(new, stock, name, here, stock.situation.in_view.get(name, here)).turned(name)
        with suppress(Fault):  # it has just left the game
            if not (await appraise(broker, member, bot.name, stock.game, terms, for_guest=False)).hindrance:
                return member
    raise Fault("invalid", "No trusted bot can meet that offer. Ask for less, or name a player.")
