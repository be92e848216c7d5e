"""Starts a runtime."""

from minehive_proto.agents import HEARTBEAT_SECONDS
from minehive_proto.bus import connect
from minehive_proto.service import run_service
from minehive_proto.tasks import Tasks, repeat
from minehive_proto.user_files import run_user_files
from minehive_runtime.cooperation import claims, jobs, talk
from minehive_runtime.handlers import serve_calls
from minehive_runtime.host import Host
from minehive_runtime.settings import Settings


async def serve(settings: Settings) -> None:
    run_user_files(settings.plugins, "plugin")
    async with connect(settings.nats_url.get_secret_value(), "runtime") as bus:
        host = Host(bus, settings)
        background = Tasks()
        try:
            await serve_calls(bus, host)
            for level in (claims, jobs, talk):
                await level.serve(bus, host)
            background.start(repeat(host.heartbeat, HEARTBEAT_SECONDS, host.has_news))
            await host.tick_for_ever()
        finally:
            await background.cancel()
            await host.close()


if __name__ == "__main__":
    run_service(serve, Settings)
