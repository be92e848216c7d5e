from minehive_proto.bus import Bus
from minehive_runtime.host import Host


async def serve(bus: Bus, host: Host) -> None:
    pass
