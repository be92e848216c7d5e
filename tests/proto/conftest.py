import pytest

from minehive_service.bus import connect


@pytest.fixture
async def bus(own_stack):
    own_stack.start_nats()
    async with connect(own_stack.nats.url, "test") as bus:
        yield bus
