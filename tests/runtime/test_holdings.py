import asyncio

import pytest

from minehive_proto.basics import Position
from minehive_proto.cooperation.claims import Target
from minehive_proto.faults import Fault
from minehive_runtime.body_link.holdings import Holdings
from tests.support.virtual_time import run_virtually

OLD, NEW = (Target.site(Position(x=x, y=0, z=0), Position(x=x + 2, y=2, z=2), None) for x in (0, 9))


@pytest.mark.parametrize(("ending", "kept"), [("granted", NEW), ("refused", OLD), ("silent", OLD), ("stopped", OLD)])
def test_a_site_is_given_up_only_for_one_that_was_granted(ending, kept):
    holdings = Holdings()

    async def claim(site):
        claiming = asyncio.create_task(holdings.claim_site(site))
        await asyncio.sleep(0)
        return claiming

    async def play():
        claiming = await claim(OLD)
        holdings.hear_verdicts([OLD], [OLD])
        assert await claiming
        claiming = await claim(NEW)
        assert holdings.targets == [OLD, NEW]
        if ending == "stopped":
            claiming.cancel()
        elif ending != "silent":
            holdings.hear_verdicts([OLD, NEW], [OLD, kept])
        (result,) = await asyncio.gather(claiming, return_exceptions=True)
        assert isinstance(result, Fault) == (ending == "silent")
        assert (result is True) == (ending == "granted")

    run_virtually(play())
    assert holdings.targets == [kept]
