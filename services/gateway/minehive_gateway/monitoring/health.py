"""Asks each part of the swarm whether it can work."""

import asyncio
from collections.abc import Awaitable

from minehive_gateway.agents.directory import Directory
from minehive_proto import subjects
from minehive_proto.agents.messages import Empty
from minehive_proto.faults import Fault
from minehive_service.bus import Bus
from minehive_service.services import SERVICES
from minehive_store.database import Database

PATIENCE_SECONDS = 3


async def troubles(bus: Bus, database: Database, directory: Directory) -> dict[str, str]:
    """For each part, what is wrong with it, or nothing. Those that the others depend on come first."""
    checks: dict[str, Awaitable[object]] = {"database": database.check(), "bus": bus.check()}
    checks |= {service.key: bus.call(service.ready, Empty()) for service in SERVICES if service.ready}
    checks["runtime"] = _any_runtime(bus, directory)
    return dict(zip(checks, await asyncio.gather(*map(_trouble, checks, checks.values())), strict=True))


async def _trouble(part: str, check: Awaitable[object]) -> str:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await check
    except Fault as fault:
        return fault.detail
    except TimeoutError:
        return f"The {part} did not answer within {PATIENCE_SECONDS} s."
    return ""


async def _any_runtime(bus: Bus, directory: Directory) -> None:
    asked = (bus.call(subjects.REPORT.at(runtime.id), Empty()) for runtime in await directory.runtimes())
    if all(isinstance(answer, Fault) for answer in await asyncio.gather(*asked, return_exceptions=True)):
        raise Fault("unavailable", "No runtime is running. Check its log.")
