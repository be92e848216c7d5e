"""One queue of logins for each server, shared by every runtime."""

from sqlalchemy import func, select, update
from sqlalchemy.dialects.postgresql import insert

from minehive_gateway import accounts
from minehive_gateway.tables import agents, login_queues
from minehive_proto.agents import Empty, LoginRequest, LoginTurn, SavedAccount
from minehive_proto.faults import Fault
from minehive_store.database import Database, from_now

FIRST_SPACING_SECONDS = 0.15
# Paper refuses a login within 4 s of the last attempt from one address. Other limits are found by doubling.
THROTTLED_SPACING_SECONDS = 4.5
MAX_SPACING_SECONDS = 60.0
FORGET_AFTER_SECONDS = 3600


def widened(spacing: float) -> float:
    return min(max(2 * spacing, THROTTLED_SPACING_SECONDS), MAX_SPACING_SECONDS)


class Logins:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def ask(self, request: LoginRequest) -> LoginTurn:
        """Nothing is reserved: a bot asks until the way is free, so its lease is checked right before it logs in."""
        this_queue = login_queues.c.server == request.server
        async with self._database.transaction() as connection:
            if not await connection.scalar(select(agents.c.name).where(agents.c.epoch == request.agent.epoch)):
                raise Fault("stale", f"{request.agent.name} is no longer leased to this runtime.")
            fresh = {"server": request.server, "next_at": func.now(), "spacing_seconds": FIRST_SPACING_SECONDS}
            await connection.execute(insert(login_queues).values(fresh).on_conflict_do_nothing())
            look = select(login_queues.c.next_at - func.now(), login_queues.c.spacing_seconds).where(this_queue)
            left, spacing = (await connection.execute(look.with_for_update())).one()
            wait = left.total_seconds()
            if wait < -FORGET_AFTER_SECONDS:
                spacing = FIRST_SPACING_SECONDS
            if request.throttled_at_spacing is not None:
                # Bots that were turned away together widen the spacing once, not once each.
                wait = spacing = max(spacing, widened(request.throttled_at_spacing))
            elif wait > 0:
                return LoginTurn(wait_seconds=wait, spacing_seconds=spacing)
            close = update(login_queues).where(this_queue).values(next_at=from_now(spacing), spacing_seconds=spacing)
            await connection.execute(close)
            account = await accounts.of(connection, request.agent.name) if wait <= 0 else None
        return LoginTurn(wait_seconds=max(wait, 0), spacing_seconds=spacing, account=account)

    async def save_account(self, saved: SavedAccount) -> Empty:
        async with self._database.transaction() as connection:
            await accounts.renew(connection, saved)
        return Empty()
