"""The broker's line to the reputation service."""

from collections.abc import Sequence

from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_proto.agents.messages import Member
from minehive_proto.cooperation.trust import TRUST, Conduct, TrustQuery, TrustScore
from minehive_service.bus import Bus
from minehive_store.outbox import record


async def report(connection: AsyncConnection, conduct: Conduct) -> None:
    """In the transaction that settles the matter, so that it is reported exactly once."""
    await record(connection, "trust.observed", **conduct.model_dump())


async def standings(bus: Bus, names: Sequence[str], observer: str | None = None) -> dict[str, TrustScore]:
    """Raises a Fault while the service is away: counting everyone as a stranger would let a cheat back in."""
    return (await bus.call(TRUST, TrustQuery(names=list(names), observer=observer))).by_name


async def most_trusted(bus: Bus, bots: Sequence[Member], observer: str) -> list[Member]:
    """Best first, without those that are shut out."""
    known = await standings(bus, [bot.name for bot in bots], observer)
    return sorted((bot for bot in bots if not known[bot.name].shut_out), key=lambda b: (-known[b.name].score, b.name))
