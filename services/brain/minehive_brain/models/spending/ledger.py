"""The life of a call's ticket: admitted, perhaps queued, kept alive, and settled."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from decimal import Decimal

from sqlalchemy import delete, insert, select, update

from minehive_brain.models.providers.failures import ModelFailure
from minehive_brain.models.providers.traits import CAUTIOUS_PRICE, Tokens
from minehive_brain.models.spending import backoff
from minehive_brain.models.spending.limits import Reservation, ShortWait, is_rate_limited, objection
from minehive_brain.models.spending.other_swarms import spent_elsewhere
from minehive_brain.models.spending.rows import MINUTE, SpendingRows, cooldown_of, lock_spending
from minehive_brain.settings import Settings
from minehive_brain.tables import starts, tickets
from minehive_proto.faults import Fault
from minehive_proto.headers import trace_id
from minehive_store.database import Database, from_now

log = logging.getLogger(__name__)

# A copy that crashes holds its reservations and its place in a queue for this long.
LEASE_SECONDS = 20
MOMENT_SECONDS = 5
LONGEST_COOLDOWN_SECONDS = 86_400
# Together with the call itself, this has to fit into the bus's MODEL_SECONDS.
QUEUE_SECONDS = 90


@dataclass(frozen=True)
class CallCost:
    tokens: Tokens
    dollars: Decimal | None


class SpendingLedger:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self._settings = settings
        self._turn = asyncio.Lock()  # waiting for the lock in Postgres would take up the pool's connections

    async def admit(self, claim: Reservation) -> None:
        """Returns once the call may be sent. However this ends, `settle` or `abandon` must follow."""
        clock = asyncio.get_running_loop().time
        deadline = clock() + MOMENT_SECONDS
        while fault := await self._try_to_admit(claim):
            if not isinstance(fault, ShortWait) or clock() + fault.retry_seconds > deadline:
                raise fault
            await asyncio.sleep(fault.retry_seconds)
        deadline = clock() + QUEUE_SECONDS
        while claim.queue and not await self._try_to_start(claim):
            if clock() > deadline:
                raise Fault("wait", f"{claim.model} is busy with other calls.", 1)
            await asyncio.sleep(0.2)

    async def keep_alive(self, claim: Reservation) -> None:
        while True:
            await asyncio.sleep(LEASE_SECONDS / 4)
            with suppress(Fault):  # the next renewal may get through
                ticket = update(tickets).filter_by(id=claim.id)
                await self._database.execute(ticket.values(expires=from_now(LEASE_SECONDS)))

    async def settle(
        self, claim: Reservation, bill: CallCost | None, failure: ModelFailure | None
    ) -> backoff.Pause | None:
        """Book what the provider answered. Returns the pause that its endpoint is now in."""
        async with self._turn, lock_spending(self._database) as stored:
            held = (await stored.execute(delete(tickets).filter_by(id=claim.id).returning(tickets))).all()
            if bill and held:  # else it has been written off already
                unpriced = claim.unpriced_tokens and bill.dollars is None
                tokens = bill.tokens.prompt + bill.tokens.reply
                dollars = CAUTIOUS_PRICE.of(bill.tokens) if unpriced else bill.dollars
                await stored.charge(held[0], bill.tokens, dollars, tokens if unpriced else 0)
            elif failure and failure.cause == "timeout":
                await stored.write_off(held)
            await self._tell_the_home(stored, claim)
            pause = backoff.after(await stored.pause(claim.endpoint), failure)
            await stored.set_pause(claim.endpoint, pause)
            return pause

    async def abandon(self, claim: Reservation, *, sent: bool) -> None:
        async with self._turn, lock_spending(self._database) as stored:
            held = await stored.execute(delete(tickets).filter_by(id=claim.id).returning(tickets))
            if sent:
                await stored.write_off(held)
                await self._tell_the_home(stored, claim)

    async def _tell_the_home(self, stored: SpendingRows, claim: Reservation) -> None:
        """A failure must not undo the booking. The next paid call tries again before it may start."""
        try:
            if claim.dollars:
                await spent_elsewhere(stored, self._settings)
        except Fault as fault:
            log.warning(fault.detail)

    async def _try_to_admit(self, claim: Reservation) -> Fault | None:
        async with self._turn, lock_spending(self._database) as stored:
            await stored.write_off_expired()
            standing = await stored.standing(claim)
            if claim.dollars:
                elsewhere = await spent_elsewhere(stored, self._settings)
                standing = replace(standing, swarm=standing.swarm.plus(*elsewhere))
            if fault := objection(claim, standing, self._settings):
                return fault
            await stored.execute(
                insert(tickets).values(
                    {name: getattr(claim, name) for name in tickets.c.keys() & vars(claim).keys()}
                    | {"at": stored.now, "expires": stored.now + timedelta(seconds=LEASE_SECONDS)}
                    | {"started": not claim.queue, "trace": trace_id.get()}
                )
            )
            if is_rate_limited(claim, self._settings):
                await stored.execute(delete(starts).where(starts.c.at <= stored.now - MINUTE))
                await stored.execute(insert(starts).values(id=claim.id, at=stored.now, by_guest=bool(claim.guest)))
            if claim.cooldown:
                seconds = min(claim.cooldown, LONGEST_COOLDOWN_SECONDS)
                await stored.set_pause(cooldown_of(claim.agent), backoff.Pause(seconds, "cooldown", 0, ""))
            if standing.pause:
                await stored.set_pause(claim.endpoint, backoff.while_probing(standing.pause))
            return None

    async def _try_to_start(self, claim: Reservation) -> bool:
        """One call at a time, in the order that they came, with guests last."""
        line = select(tickets.c.id).filter_by(queue=claim.queue)
        line = line.order_by(tickets.c.started.desc(), tickets.c.guest.is_not(None), tickets.c.at)
        async with self._turn, lock_spending(self._database) as stored:
            await stored.write_off_expired()
            waiting = (await stored.execute(line)).scalars().all()
            if claim.id not in waiting:
                raise Fault("wait", f"The call lost its place in the queue for {claim.model}.", 1)
            if waiting[0] == claim.id:
                await stored.execute(update(tickets).filter_by(id=claim.id).values(started=True))
            return bool(waiting[0] == claim.id)
