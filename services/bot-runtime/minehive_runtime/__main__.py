"""Starts a runtime."""

import asyncio

from minehive_runtime.cooperation import claims, jobs, talk
from minehive_runtime.hosting import belongings_copy, dashboard_calls, handlers
from minehive_runtime.hosting.host import Host
from minehive_runtime.hosting.relocation import BALANCE_SECONDS, Relocator
from minehive_runtime.settings import Settings
from minehive_runtime.tools import serving
from minehive_service.background import Tasks, repeat
from minehive_service.bus import connect
from minehive_service.runner import run_service
from minehive_service.user_files import run_user_files


async def serve(settings: Settings) -> None:
    run_user_files(settings.plugins, "plugin")
    async with connect(settings.nats_url.get_secret_value(), "runtime") as bus:
        host = Host(bus, settings)
        background, mover = Tasks(), Relocator(host)
        try:
            for module in (handlers, dashboard_calls, serving, claims, jobs, talk):
                await module.serve(host)
            background.start(host.keep_in_touch())
            background.start(repeat(host.belongings.sync, belongings_copy.IDLE_SECONDS, host.belongings.has_news))
            background.start(repeat(mover.balance, BALANCE_SECONDS))
            await _tick_until_stopped(host, mover)
        finally:
            await background.cancel()
            await host.close()


async def _tick_until_stopped(host: Host, mover: Relocator) -> None:
    """The first SIGTERM begins a drain, during which the ticks go on. A second one ends it."""
    try:
        await host.tick_for_ever()
    except asyncio.CancelledError:
        both = [asyncio.create_task(host.tick_for_ever()), asyncio.create_task(mover.drain())]
        try:
            for ended in (await asyncio.wait(both, return_when=asyncio.FIRST_COMPLETED))[0]:
                ended.result()
        finally:
            for task in both:
                task.cancel()
        raise


if __name__ == "__main__":
    run_service(serve, Settings)
