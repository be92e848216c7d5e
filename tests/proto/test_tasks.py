import asyncio

import pytest

from minehive_service.background import repeat


@pytest.mark.parametrize("is_error", [False, True])
async def test_a_loop_ends_when_cancelled_just_as_its_answer_arrives(is_error):
    answer = asyncio.get_running_loop().create_future()

    async def ask():
        await asyncio.wait_for(answer, 60)

    loop = asyncio.create_task(repeat(ask, 60))
    await asyncio.sleep(0)
    if is_error:
        answer.set_exception(OSError())
    else:
        answer.set_result(None)
    loop.cancel()
    await asyncio.wait([loop], timeout=5)
    with pytest.raises(asyncio.CancelledError):
        loop.result()
