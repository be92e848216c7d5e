"""Limits and refusals, in the words and shapes that each provider sends."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minehive_brain.models.asks import Prompt
from minehive_brain.models.providers.catalogue import PROVIDERS
from minehive_brain.models.providers.client import load_client
from minehive_brain.models.providers.failures import own_words
from tests.brain.providers.asking import MESSAGES, TOOLS, ask, pass_time, refusal

OVER = "You exceeded your current quota, please check your plan and billing details."
QWEN_HELP = "For details, see: https://help.aliyun.com/zh/model-studio/error-code#token-limit"
GROQ = "for model `openai/gpt-oss-120b` in organization `org_1` service tier `on_demand` on tokens per"
TOO_LARGE = f"Request too large {GROQ} minute (TPM): Limit 8000, Requested 9100, please reduce your message size."


def error(message, code=None, **more):
    return {"error": {"message": message, "code": code, **more}}


def google(period, limit):
    message = (
        f"{OVER} For more information on this error, head to: https://ai.google.dev/gemini-api/docs/rate-limits. "
        "To monitor your current usage, head to: https://ai.dev/rate-limit. \n* Quota exceeded for metric: "
        f"generativelanguage.googleapis.com/generate_content_free_tier_requests, limit: {limit}, model: gemini\n"
        "Please retry in 20.04s."
    )
    details = [
        {"violations": [{"quotaId": f"GenerateRequestsPer{period}PerProjectPerModel-FreeTier"}]},
        {"retryDelay": "20s"},
    ]
    return error(message, 429, status="RESOURCE_EXHAUSTED", details=details)


def groq_day(seconds):
    message = f"Rate limit reached {GROQ} day (TPD): Limit 200000, Used 199000, Requested 2000."
    return 429, error(message, "rate_limit_exceeded"), {"Retry-After": seconds}


USAGE_LIMIT = "You have reached your specified API usage limits. You will regain access on 2027-01-01 at 00:00 UTC."
NO_ACCESS = "Project `proj_1` does not have access to model `gpt-5.4-mini`"
FREE_TIER = error("The free tier of the model has been exhausted.", "AllocationQuota.FreeTierOnly")
ANSWERS = [
    ("google", (429, google("Day", 20)), "quota_spent", "limit: 20"),
    ("google", (429, google("Minute", 0)), "quota_spent", "limit: 0"),
    ("google", (429, google("Minute", 5)), "rate_limited", ""),
    ("openrouter", (429, error("Rate limit exceeded: free-models-per-day.", 429)), "quota_spent", "models-per-day"),
    ("openrouter", (429, error("Rate limit exceeded: free-models-per-min.", 429)), "rate_limited", ""),
    ("openrouter", (403, error("Key limit exceeded (total limit).", 403)), "quota_spent", "Key limit exceeded"),
    ("anthropic", (400, error(USAGE_LIMIT, type="invalid_request_error")), "no_credit", "on 2027-01-01"),
    ("groq", (413, error(TOO_LARGE, "rate_limit_exceeded", type="tokens")), "rate_limited", ""),
    ("groq", (413, error("Request Entity Too Large", "request_too_large")), "context_overflow", "Too Large"),
    ("groq", groq_day(3000), "quota_spent", "(TPD)"),
    ("groq", groq_day(30), "rate_limited", ""),
    ("openai", (403, error(NO_ACCESS, "model_not_found")), "unknown_model", NO_ACCESS),
    ("openai", (429, error(OVER, "insufficient_quota")), "no_credit", OVER),
    ("qwen", (429, error(f"{OVER} {QWEN_HELP}", "insufficient_quota")), "rate_limited", ""),
    ("qwen", (429, error("Allocated quota exceeded.", "insufficient_quota")), "rate_limited", ""),
    ("qwen", (429, error("Free allocated quota exceeded.", "insufficient_quota")), "quota_spent", "Free allocated"),
    ("qwen", (403, FREE_TIER), "quota_spent", "free tier"),
    ("qwen", (400, error("Access denied.", "Arrearage")), "no_credit", "Access denied"),
]
CODES = {"quota_spent": "bad_account", "no_credit": "bad_account", "rate_limited": "wait"}


def spec_of(api, served):
    return {"api": api, "url": served.url, "params": {"api_key": "key-for-tests"}}


def always(served, answer):
    served.answer = lambda _: answer


@pytest.mark.parametrize(("api", "answer", "cause", "words"), ANSWERS)
async def test_each_refusal_is_known_by_its_cause(brain, served, bus, api, answer, cause, words):
    events = await bus.client.subscribe("events.model.failed")
    always(served, answer)
    fault = await refusal(brain().complete(ask(spec_of(api, served))))
    assert json.loads((await events.next_msg(30)).data)["data"]["cause"] == cause
    assert (fault.code, len(served.seen)) == (CODES.get(cause, "model_failed"), 1)
    assert words in fault.detail and "{" not in fault.detail


async def test_a_spent_quota_is_told_in_the_providers_words_while_it_is_left_alone(brain, served):
    always(served, (429, google("Day", 20)))
    faults = [await refusal(brain().complete(ask(spec_of("google", served)))) for _ in range(8)]
    assert all(fault.code == "bad_account" and "limit: 20" in fault.detail for fault in faults)
    assert len(served.seen) < 8


async def test_a_request_larger_than_a_minutes_allowance_is_waited_for_only_once(brain, served, database):
    always(served, (413, error(TOO_LARGE, "rate_limit_exceeded")))
    first = await refusal(brain().complete(ask(spec_of("groq", served))))
    await pass_time(database, first.retry_seconds)
    second = await refusal(brain().complete(ask(spec_of("groq", served))))
    assert (first.code, second.code, type(second).__name__) == ("wait", "model_failed", "Fault")
    assert "Limit 8000, Requested 9100" in second.detail and "max_messages" in second.detail


async def test_deepseek_takes_a_conversation_with_tools_at_the_first_try(brain, served):
    def thinking_mode(request):
        earlier = [message for message in request["messages"] if message["role"] == "assistant"]
        if request.get("tools") and not all(message.get("reasoning_content") for message in earlier):
            return 400, "The `reasoning_content` in the thinking mode must be passed back to the API."
        return "Hi"

    served.replies = [thinking_mode]
    conversation = [*MESSAGES, {"role": "assistant", "content": "Hello."}, {"role": "user", "content": "and now?"}]
    completion = await brain().complete(ask(spec_of("deepseek", served), prompt=lambda _: Prompt(conversation, TOOLS)))
    assert (completion.format, len(served.seen)) == ("tools", 1)


@pytest.mark.parametrize(
    ("refused", "with_tools"),
    [
        ("This model does not support tools.", [True, False, False]),
        ("Failed to call a function. See 'failed_generation' for more details.", [True, False, True]),
    ],
)
async def test_a_model_that_refuses_tools_is_not_offered_them_again_unless_it_only_slipped(
    brain, served, refused, with_tools
):
    served.replies = [(400, refused)]
    models = brain()
    for _ in range(2):
        assert (await models.complete(ask(spec_of("groq", served)))).text == "Hello"
    assert ["tools" in request.body for request in served.seen] == with_tools


async def test_no_default_model_is_listed_as_retired():
    listed = (await load_client()).known.models
    for api, provider in PROVIDERS.items():
        for name in (provider.chat, f"{provider.prefix or api}/{provider.chat}"):
            assert "deprecation_date" not in listed.get(name, {}), name


JSON = st.recursive(
    st.none() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["error", "message", "metadata", "raw"]), inner),
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(JSON)
def test_the_message_survives_in_a_body_of_any_shape(body):
    words = own_words(f"litellm.APIError: GroqException - {json.dumps({'error': body})}")
    message = body.get("message") if isinstance(body, dict) else None
    assert "GroqException" not in words
    assert not isinstance(message, str) or message in words or json.dumps(message) in words
