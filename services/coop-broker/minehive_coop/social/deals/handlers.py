"""What operators ask over the bus, and what players and foreign bots say in chat."""

from functools import partial
from typing import Literal

from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.broker import Broker, Incoming
from minehive_coop.social import trust
from minehive_coop.social.deals import answering, bargaining, deal_rows, forms, opening
from minehive_coop.social.deals.bargaining import Move
from minehive_coop.social.deals.deal import Deal, Round
from minehive_coop.social.deals.forms import Proposal
from minehive_coop.social.deals.runner import DealRunner
from minehive_coop.social.deals.terms import check_pair, check_watchable, read_side
from minehive_coop.social.jobs import promises
from minehive_coop.social.jobs.stocktaking import game_of, take_stock
from minehive_coop.tables import deals
from minehive_proto.cooperation import deals as calls
from minehive_proto.cooperation.deals import DEAL_LEVEL, DealQuery, DealRef, Deals, DealView, Offering
from minehive_proto.faults import Fault
from minehive_store.database import database_time, from_now

# In a minute. Each costs a survey and some plans, so the rest get no answer.
OFFERS_OF_ONE = 20
OFFERS_OF_ALL = 120
GUEST_SECONDS = 120


class DealHandlers:
    def __init__(self, broker: Broker) -> None:
        self._broker = broker
        self._runner = DealRunner(broker)

    async def open(self) -> None:
        self._runner.open()
        await self._broker.bus.serve(calls.ADD_DEAL, self.add)
        await self._broker.bus.serve(calls.GET_DEAL, self.show)
        await self._broker.bus.serve(calls.LIST_DEALS, self.latest)
        await self._broker.bus.serve(calls.CANCEL_DEAL, self.cancel)
        self._broker.forms.update(
            OFFER=self.hear_offer,
            COUNTER=self.hear_counter,
            ACCEPT=partial(self.hear_answer, "accept"),
            REJECT=partial(self.hear_answer, "reject"),
        )

    async def add(self, offering: Offering) -> DealView:
        id = await opening.open_offer(self._broker, offering)
        self._runner.alarm.ring()
        return await self.show(DealRef(id=id))

    async def show(self, deal: DealRef) -> DealView:
        async with self._broker.database.transaction() as connection:
            return (await deal_rows.get(connection, deal.id)).view()

    async def latest(self, query: DealQuery) -> Deals:
        which = [deal_rows.involves(query.party)] if query.party else []
        async with self._broker.database.transaction() as connection:
            found = await deal_rows.matching(connection, *which, limit=query.limit, before=query.before)
        return Deals(deals=[deal.view() for deal in found])

    async def cancel(self, deal: DealRef) -> DealView:
        async with self._broker.database.transaction() as connection:
            held = await deal_rows.hold(connection, deal.id)
            await deal_rows.store(connection, held, bargaining.call_off(held, "The deal was cancelled."))
        self._runner.alarm.ring()
        return await self.show(deal)

    async def hear_offer(self, heard: Incoming) -> None:
        name = heard.sender.name
        if not await self._is_heard(heard):
            return
        ref, proposal = forms.read_proposal(heard.rest)
        terms = await self._terms(heard, proposal)
        async with self._broker.database.transaction() as connection:
            await promises.hold_still(connection)
            lately = (deals.c.foreigner == deals.c.sender) & (deals.c.made_at > from_now(-60))
            own = await deal_rows.count(connection, lately, deals.c.foreigner == name)
            if own >= OFFERS_OF_ONE or await deal_rows.count(connection, lately) >= OFFERS_OF_ALL:
                return
            if ref and (same := await deal_rows.matching(connection, deals.c.foreigner == name, deals.c.ref == ref)):
                raise Fault("conflict", f"Deal {ref} is {same[0].status}. A new offer needs a new id.")
            deal = await opening.draft(connection, terms, heard.bot.name, name, heard.sender)
            await deal_rows.store(connection, None, deal.but(ref=ref or deal.id, whisper=heard.whisper))
        self._runner.alarm.ring()

    async def hear_counter(self, heard: Incoming) -> None:
        if not await self._is_heard(heard):
            return
        ref, proposal = forms.read_proposal(heard.rest)
        if ref is None:
            raise Fault("invalid", "Name the deal, as in COUNTER:abc123 5 iron_ingot for 8 oak_log")
        answers = None if proposal.round is None else proposal.round - 1
        await self._play(heard, ref, Move(heard.sender.name, "counter", answers, await self._terms(heard, proposal)))

    async def hear_answer(self, kind: Literal["accept", "reject"], heard: Incoming) -> None:
        if await self._is_heard(heard):
            ref, answers = forms.read_answer(heard.rest)
            await self._play(heard, ref, Move(heard.sender.name, kind, answers))

    async def _is_heard(self, heard: Incoming) -> bool:
        name = heard.sender.name
        if heard.bot.profile.coop_level < DEAL_LEVEL:
            raise Fault("invalid", answering.apology(heard.bot))
        return not (await trust.standings(self._broker.bus, [name], heard.bot.name))[name].shut_out

    async def _terms(self, heard: Incoming, proposal: Proposal) -> Round:
        name, is_guest = heard.sender.name, heard.sender.role == "guest"
        if is_guest and (proposal.seconds or 0) > GUEST_SECONDS:
            raise Fault("invalid", f"A guest gets at most {GUEST_SECONDS} s to deliver.")
        stock = await take_stock(self._broker, heard.bot, game_of(await self._broker.crew.roster()))
        here = stock.situation.position
        ours = await opening.free_place(self._broker, heard.bot, proposal.give, stock, here)
        theirs = await opening.free_place(
            self._broker, heard.bot, proposal.want, stock, stock.situation.in_view.get(name, here)
        )
        give, want = read_side(proposal.give, stock.game, ours), read_side(proposal.want, stock.game, theirs)
        check_pair(give, want)
        check_watchable(give)
        if want.items and name not in stock.situation.in_view:
            raise Fault("invalid", f"{heard.bot.name} cannot see you. Come closer, and offer again.")
        first = name if proposal.first == "me" else heard.bot.name
        return Round(by=name, give=give, want=want, first=first, seconds=proposal.seconds)

    async def _play(self, heard: Incoming, ref: str, move: Move) -> None:
        async with self._broker.database.transaction() as connection:
            deal = await _held(connection, heard, ref)
            if move.terms and heard.bot.name not in deal.bots:
                raise Fault("invalid", f"Deal {ref} is with {deal.bots[0]}. Begin with @{deal.bots[0]}")
            if objection := bargaining.objection(deal, move, await database_time(connection)):
                raise Fault("conflict", objection)
            await deal_rows.play(connection, deal.but(caller=heard.sender), move)
        self._runner.alarm.ring()


async def _held(connection: AsyncConnection, heard: Incoming, ref: str) -> Deal:
    """Only the sender's own deals are looked at, so no answer can be forged."""
    await promises.hold_still(connection)
    found = await deal_rows.matching(connection, deals.c.foreigner == heard.sender.name, deals.c.ref == ref)
    if not found:
        raise Fault("not_found", f"You have no deal {ref} with us.")
    return found[0]
