"""How names, keys and settings are read. Nothing here sends a request."""

from datetime import UTC, datetime
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from minehive_brain.models.calling import without_reasoning
from minehive_brain.models.providers.catalogue import PROVIDERS
from minehive_brain.models.providers.failures import failure_of, retry_after
from minehive_brain.models.providers.model_choice import model_for_key
from minehive_brain.models.providers.routes import Known, ModelRoute, resolve
from minehive_brain.settings import Settings
from minehive_proto.faults import Fault
from minehive_proto.profiles.personas import ModelSpec

KNOWN = Known({"together_ai", "bedrock", "openai"}, {"anthropic.claude-x": {"litellm_provider": "bedrock_converse"}})
KEYS = {name: f"value-of-{name}" for provider in PROVIDERS.values() for name in provider.keys}
LOCAL = "http://127.0.0.1:1/v1"


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        ("gpt-4o-mini", "openai/gpt-4o-mini"),
        (" Anthropic ", "anthropic/claude-haiku-4-5"),
        ("gemini-2.5-pro", "google/gemini-2.5-pro"),
        ("gemini/gemini-2.5-pro", "google/gemini-2.5-pro"),
        ("mistral-large-latest", "mistral/mistral-large-latest"),
        ("ollama/deepseek-r1", "ollama/deepseek-r1"),
        ("local/llama3", "ollama/llama3"),
        ("groq/openai/gpt-oss-20b", "groq/openai/gpt-oss-20b"),
        ("openrouter/someone/local-hero", "openrouter/someone/local-hero"),
        ("together_ai/deepseek-ai/R1", "together_ai/deepseek-ai/R1"),
        ("anthropic.claude-x", "bedrock/anthropic.claude-x"),
        (ModelSpec(api="openrouter", model="google/gemini-2.5-flash"), "openrouter/google/gemini-2.5-flash"),
        (ModelSpec(api="google", model="google/gemini-2.5-flash"), "google/gemini-2.5-flash"),
        (ModelSpec(model="azure/mine", url="https://mine.openai.azure.com"), "azure/mine"),
        (ModelSpec(model="openai/gpt-oss-20b", url=LOCAL), "openai/gpt-oss-20b"),
        (ModelSpec(model="google/gemma-3", url=LOCAL), "google/gemma-3"),
        (ModelSpec(model="openai/gpt-4o", url="https://openrouter.ai/api/v1"), "openrouter/openai/gpt-4o"),
    ],
)
def test_a_model_goes_to_the_api_that_was_named(model, expected):
    assert resolve(model, KEYS, KNOWN).label == expected


@pytest.mark.parametrize(
    ("spec", "key"),
    [
        ({"url": LOCAL}, None),
        ({"url": LOCAL, "model": "openai/gpt-oss-20b"}, None),
        ({"url": LOCAL, "model": "ollama/llama3"}, None),
        ({"url": LOCAL, "model": "vllm/llama3"}, None),
        ({"params": {"api_base": LOCAL}}, None),
        ({"params": {"base_url": LOCAL}}, None),
        ({"url": "https://api.openai.com/v1", "params": {"api_base": LOCAL}}, None),
        ({"url": LOCAL, "api": "azure"}, "value-of-AZURE_OPENAI_API_KEY"),
        ({"url": "https://api.openai.com.example/v1"}, None),
        ({"url": "http://api.openai.com/v1"}, None),
        ({"url": "https://api.openai.com/v1"}, "value-of-OPENAI_API_KEY"),
        ({"url": LOCAL, "api": "openai"}, "value-of-OPENAI_API_KEY"),
        ({"url": LOCAL, "params": {"api_key": "mine"}}, "mine"),
    ],
)
def test_a_key_goes_only_to_its_provider_or_where_the_profile_sends_it(spec, key):
    assert resolve(ModelSpec(**{"model": "gpt-4o"} | spec), KEYS, KNOWN).key == key


@pytest.mark.parametrize(
    ("model", "words"),
    [
        ("groq", "GROQCLOUD_API_KEY or GROQ_API_KEY"),
        ("llama3", "ollama/NAME"),
        ("azure/mine", '"url"'),
        (ModelSpec(model="azure/mine", url=LOCAL), 'add "api": "azure"'),
        ("vllm", "no default model"),
        (ModelSpec(api="antropic", model="x"), "Did you mean anthropic"),
        (ModelSpec(model="x", url="localhost:8000"), "not a URL"),
        (ModelSpec(model="gpt-4o", params={"api_key": "sk\u200b1"}), "Paste it again"),
    ],
)
def test_a_model_that_cannot_work_is_told_with_its_fix(model, words):
    with pytest.raises(Fault, match=words):
        resolve(model, {}, KNOWN)


@given(
    st.none() | st.sampled_from([*PROVIDERS, "x"]),
    st.from_regex(r"[a-z/:.]{1,9}|local|qwen/", fullmatch=True),
    st.text("htps:/[]@.1a", max_size=12),
)
def test_any_spec_resolves_or_is_refused_in_words(api, name, url):
    try:
        route = resolve(ModelSpec(api=api, model=name, url=url and f"http://{url}"), KEYS, KNOWN)
    except Fault as fault:
        assert fault.code == "model_failed"
    else:
        assert route.name and route.provider and (not api or route.api == api)


def test_a_model_is_picked_for_a_key_that_is_meant_for_chat():
    assert model_for_key({"GROQCLOUD_API_KEY": "k", "OPENAI_API_KEY": " "}) == "groq/openai/gpt-oss-120b"
    assert model_for_key({"HF_TOKEN": "k", "GOOGLE_API_KEY": "k"}) is None


@pytest.mark.parametrize("reply", ["<think>!stop</think>Hi", "!stop</think>\nHi", "Hi <THINK>!stop"])
def test_reasoning_is_neither_said_nor_run(reply):
    assert without_reasoning(reply) == "Hi"


@pytest.mark.parametrize(("header", "seconds"), [("7", 7), ("Thu, 01 Jan 2026 00:01:00 GMT", 60), ("soon", None)])
def test_retry_after_is_seconds_or_a_date(header, seconds):
    assert retry_after({"Retry-After": header}, "", datetime(2026, 1, 1, tzinfo=UTC)) == seconds


def test_googles_rate_limit_is_not_taken_for_an_empty_account():
    error = Exception('You exceeded your current quota, please check your plan. "retryDelay": "31s"')
    error.status_code = 429
    google = failure_of(error, ModelRoute("google", "x"), {})
    assert (google.cause, google.retry_seconds) == ("rate_limited", 31)
    assert failure_of(error, ModelRoute("openai", "x"), {}).cause == "no_credit"


def test_settings_are_read_as_people_write_them(monkeypatch):
    written = {
        "DAILY_BUDGET": " Off",
        "TOTAL_BUDGET": "$20",
        "MODEL_PRICES": "A/b:1 = .5 / 2,",
        "FALLBACK_MODELS": "a, b",
    }
    for name, value in written.items():
        monkeypatch.setenv(f"MINEHIVE_{name}", value)
    settings = Settings(nats_url="", database_url="")
    assert (settings.daily_budget, settings.total_budget, settings.fallback_models) == (None, 20, ["a", "b"])
    assert settings.model_prices == {"a/b:1": (Decimal("0.5"), 2)}


@pytest.mark.parametrize(
    "wrong",
    [
        {"daily_budget": "nan"},
        {"daily_budget": "-1"},
        {"calls_per_minute": 0},
        {"model_prices": "a=1"},
        {"ollama_url": "x"},
    ],
)
def test_a_wrong_setting_is_refused(wrong):
    with pytest.raises(ValidationError):
        Settings(nats_url="", database_url="", **wrong)


def test_openrouter_gets_an_openai_embedder_under_its_maker():
    spec = ModelSpec(api="openrouter", model="text-embedding-3-small")
    route = resolve(spec, {"OPENROUTER_API_KEY": "key"}, lambda _: None, embedding=True)
    assert route.name == "openai/text-embedding-3-small"
