import asyncio
import json

import pytest

from minehive_proto.brain.usage import UsageQuery
from tests.brain.providers.asking import A_CENT_A_CALL, ask, outcome, pass_time, refusal
from tests.brain.providers.wire import DROP

KEY = "key-for-tests"
CAUSES = [
    ((429, "insufficient_quota"), "credit with {} has run out"),
    ((402, "Pay up"), "credit with {} has run out"),
    ((404, "The model `x` does not exist"), "{} does not know this model"),
    ((401, f"Incorrect API key provided: {KEY}"), "{} refused the key"),
    ((400, "This model's maximum context length is 8192 tokens"), "overflows its context at {}"),
    (DROP, "connection to {} failed or was dropped"),
    ((400, "temperature is too high"), "{} rejected the request"),
    ((500, "Oops"), "{} had an error"),
]


@pytest.mark.parametrize("api", ["openai", "anthropic", "google", "openrouter", "groq", "ollama"])
async def test_each_cause_is_told_apart_after_one_request_and_without_the_key(brain, served, api):
    spec = {"api": api, "url": served.url, "params": {"api_key": KEY}}
    for reply, words in CAUSES:
        served.replies = [reply]
        fault = await refusal(brain().complete(ask(spec, command_format="text")))
        assert fault.code in ("model_failed", "bad_account") and KEY not in fault.detail
        assert words.format(f"{api} at {served.url.removeprefix('http://')}") in fault.detail
    served.replies = [(429, "Slow down", {"Retry-After": "20"})]
    fault = await refusal(brain().complete(ask(spec)))
    assert (fault.code, fault.retry_seconds, len(served.seen)) == ("wait", 20, len(CAUSES) + 1)


async def test_a_null_reply_and_a_dropped_connection_are_announced_and_the_third_call_works(brain, served, bus):
    events = await bus.client.subscribe("events.model.failed")
    served.replies = [None, DROP]
    models = brain(model_prices=A_CENT_A_CALL)
    assert [await outcome(models.complete(ask(served.spec))) for _ in range(3)] == [*["model_failed"] * 2, "Hello"]
    told = [json.loads((await events.next_msg(30)).data)["data"] for _ in range(2)]
    assert [(data["agent"], data["cause"]) for data in told] == [("Ada", "empty_reply"), ("Ada", "connection")]
    assert (await models.usage(UsageQuery())).total.dollars == 0.02  # an empty reply is billed too


async def test_a_rate_limit_holds_every_copy_back_for_as_long_as_the_provider_asks(brain, served, database):
    served.replies = [(429, "Slow down", {"Retry-After": "200"})]
    fault = await refusal(brain().complete(ask(served.spec)))
    assert (fault.code, fault.retry_seconds) == ("wait", 200) and "rate limited" in fault.detail
    await pass_time(database, 100)
    again = await refusal(brain().complete(ask(served.spec, agent="Bob")))
    assert "rate limited" in again.detail and len(served.seen) == 1
    assert await outcome(brain().complete(ask(served.spec | {"params": {"api_key": "another-key"}}))) == "Hello"
    await pass_time(database, again.retry_seconds)
    assert await outcome(brain().complete(ask(served.spec))) == "Hello"


async def test_an_empty_account_is_never_waited_for_and_soon_not_even_asked(brain, served, database):
    served.replies = [(429, "insufficient_quota")] * 30
    faults = [await refusal(brain().complete(ask(served.spec))) for _ in range(30)]
    assert all(fault.code == "bad_account" and "has run out" in fault.detail for fault in faults)
    assert len(served.seen) < 10
    served.replies = []
    await pass_time(database, 60)
    assert await outcome(brain().complete(ask(served.spec))) == "Hello"


async def test_an_empty_account_is_known_by_its_code_alone(brain, served):
    served.answer = lambda _: (429, {"error": {"message": "No.", "type": "error", "code": "insufficient_quota"}})
    assert "has run out" in (await refusal(brain().complete(ask(served.spec)))).detail


async def test_ten_bots_that_fail_for_five_minutes_back_off(brain, served, database):
    served.replies = [(500, "Oops")] * 1000
    copies = [brain(calls_per_minute=30), brain(calls_per_minute=30)]
    for _ in range(15):
        calls = [copies[n % 2].complete(ask(served.spec, agent=f"Bot{n}")) for n in range(10)]
        assert set(await asyncio.gather(*map(outcome, calls))) <= {"model_failed", "wait"}
        await pass_time(database, 20)
    assert 5 <= len(served.seen) <= 20  # of 150 asked for, all of which the rate limit alone would let through
    served.replies = []
    await pass_time(database, 60)
    assert [await outcome(copy.complete(ask(served.spec))) for copy in copies] == ["Hello"] * 2


async def test_fallbacks_are_tried_in_order_each_in_its_own_format(brain, served):
    served.replies = [(429, "Slow down", {"Retry-After": "200"}), (500, "Oops")]
    models = brain(fallback_models="ollama/last", ollama_url=served.url)
    fallbacks = ["anthropic", served.spec | {"model": "second"}]
    completion = await models.complete(ask(served.spec, fallback_models=fallbacks, cooldown=60_000))
    assert (completion.model, completion.format) == ("ollama/last", "json")
    assert [request.body["model"] for request in served.seen] == ["script", "second", "last"]


async def test_a_model_that_hangs_times_out(brain, served, hold):
    served.replies = [hold]
    fault = await refusal(brain().complete(ask(served.spec | {"params": {"timeout": 0.5}})))
    assert "did not answer in time" in fault.detail
