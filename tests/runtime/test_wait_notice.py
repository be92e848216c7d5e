import asyncio

import pytest

from minehive_runtime.prompting.wait_notice import WAITING, WaitNotice
from tests.support.virtual_time import run_virtually


def said_during(calls, *, gives_reason=True):
    """Each call is its seconds, and why the brain held it back, if it did."""
    said = []

    async def wait():
        notice = WaitNotice(said.append, gives_reason=gives_reason)
        for seconds, reason in calls:
            with notice.during_call() as held_back:
                if reason:
                    held_back(reason)
                await asyncio.sleep(seconds)
        await asyncio.sleep(600)

    run_virtually(wait())
    return said


@pytest.mark.parametrize(
    ("calls", "said"),
    [
        ([(10, ""), (1, "Limited."), (25, "")], []),
        ([(90, "")], [WAITING]),
        ([(90, "Limited."), (90, "Limited."), (90, "")], [f"{WAITING} Limited."]),
    ],
)
def test_only_a_long_wait_is_told_and_only_once(calls, said):
    assert said_during(calls) == said


def test_a_guest_is_not_told_why():
    assert said_during([(90, "Limited.")], gives_reason=False) == [WAITING]
