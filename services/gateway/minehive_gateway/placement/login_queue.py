"""One queue of logins for each server, shared by every runtime."""

from sqlalchemy import func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_gateway.access import accounts
from minehive_gateway.tables import agents, login_queues
from minehive_proto.agents.messages import LoginRequest, LoginTurn
from minehive_proto.faults import Fault
from minehive_store.database import Database, from_now
from minehive_store.encryption import Keyring

FIRST_SPACING_SECONDS = 0.15
# Paper refuses a login within 4 s of the last attempt from one address. Other limits are found by doubling.
THROTTLED_SPACING_SECONDS = 4.5
MAX_SPACING_SECONDS = 60.0
FORGET_AFTER_SECONDS = 3600


def widened(spacing: float) -> float:
    return min(max(2 * spacing, THROTTLED_SPACING_SECONDS), MAX_SPACING_SECONDS)


async def ask_to_move(connection: AsyncConnection, server: str, least_spacing: float) -> float:
    """The seconds to wait, or 0 to go. Bots leave for a move no faster than they can log in."""
    login_wait, spacing = await _look(connection, server)
    moves = f"moves to {server}"
    if (wait := max(login_wait, (await _look(connection, moves))[0])) > 0:
        return wait
    await _close(connection, moves, max(spacing, least_spacing))
    return 0


async def _look(connection: AsyncConnection, queue: str) -> tuple[float, float]:
    """The seconds until the way is free, and the spacing. The queue stays locked."""
    fresh = {"server": queue, "next_at": func.now(), "spacing_seconds": FIRST_SPACING_SECONDS}
    await connection.execute(insert(login_queues).values(fresh).on_conflict_do_nothing())
    look = select(login_queues.c.next_at - func.now(), login_queues.c.spacing_seconds)
    left, spacing = (await connection.execute(look.where(login_queues.c.server == queue).with_for_update())).one()
    wait = left.total_seconds()
    return wait, FIRST_SPACING_SECONDS if wait < -FORGET_AFTER_SECONDS else spacing


async def _close(connection: AsyncConnection, queue: str, spacing: float) -> None:
    close = update(login_queues).where(login_queues.c.server == queue)
    await connection.execute(close.values(next_at=from_now(spacing), spacing_seconds=spacing))


async def ask_to_log_in(database: Database, keyring: Keyring, request: LoginRequest) -> LoginTurn:
    """Nothing is reserved: a bot asks until the way is free, so its lease is checked right before it logs in."""
    async with database.transaction() as connection:
        if not await connection.scalar(select(agents.c.name).where(agents.c.epoch == request.agent.epoch)):
            raise Fault("stale", f"{request.agent.name} is no longer leased to this runtime.")
        wait, spacing = await _look(connection, request.server)
        if request.throttled_at_spacing is not None:
            # Bots that were turned away together widen the spacing once, not once each.
            wait = spacing = max(spacing, widened(request.throttled_at_spacing))
        elif wait > 0:
            return LoginTurn(wait_seconds=wait, spacing_seconds=spacing)
        await _close(connection, request.server, spacing)
        account = await accounts.of(connection, request.agent.name, keyring) if wait <= 0 else None
    return LoginTurn(wait_seconds=max(wait, 0), spacing_seconds=spacing, account=account)
