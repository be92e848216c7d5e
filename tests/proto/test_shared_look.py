import asyncio

import pytest

from minehive_service.shared_look import SharedLook


async def test_many_askers_share_few_looks_and_none_gets_one_from_before_it_asked():
    state, looks = 0, 0

    async def look():
        nonlocal looks
        looks += 1
        seen = state
        await asyncio.sleep(0.01)
        return seen

    async def change_and_ask():
        nonlocal state
        state = mine = state + 1
        assert await shared.fresh() >= mine

    shared = SharedLook(look, 0.02)
    await asyncio.gather(*(change_and_ask() for _ in range(100)))
    assert looks == 2


async def test_a_look_that_fails_is_not_passed_off_as_an_answer():
    answers = iter([1, 0, 4])

    async def look():
        return 4 / next(answers)

    shared = SharedLook(look, 0)
    assert await shared.fresh() == 4
    with pytest.raises(ZeroDivisionError):
        await shared.fresh()
    assert await shared.fresh() == 1
