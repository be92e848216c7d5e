import json
import logging
import socket
from urllib.parse import urlsplit

import pytest

from minehive_brain.models.asks import NativeToolCall, Prompt
from minehive_brain.models.providers.catalogue import PROVIDERS
from minehive_brain.models.providers.client import load_client
from minehive_proto.brain.usage import UsageQuery
from tests.brain.providers.asking import SCHEMA, TOOLS, ask, refusal
from tests.brain.providers.wire import VECTOR

KEY = "key-for-tests"
OPENAI_STYLE = {
    "openai": "OPENAI_API_KEY",
    "openrouter": "OPENROUTER_API_KEY",
    "groq": "GROQCLOUD_API_KEY",
    "mistral": "MISTRAL_API_KEY",
    "deepseek": "DEEPSEEK_API_KEY",
    "xai": "XAI_API_KEY",
    "cerebras": "CEREBRAS_API_KEY",
    "huggingface": "HUGGINGFACE_API_KEY",
    "vllm": "HOSTED_VLLM_API_KEY",
    "novita": "NOVITA_API_KEY",
    "hyperbolic": "HYPERBOLIC_API_KEY",
    "qwen": "QWEN_API_KEY",
    "glhf": "GHLF_API_KEY",
    "mercury": "MERCURY_API_KEY",
}
IMAGE = {"type": "image_url", "image_url": {"url": "data:image/png;base64,iVBORw0KGgo="}}


@pytest.fixture
def send(brain, served, monkeypatch):
    async def send(api, variable, name="", path="", **params):
        monkeypatch.setenv(variable, f" {KEY}\n" if api in PROVIDERS else KEY)
        spec = {"api": api, "model": name, "url": served.url + path, "params": {"temperature": 0.5} | params}
        assert (await brain().complete(ask(spec, max_tokens=77))).text == "Hello"
        return served.seen[0]

    return send


def test_every_api_has_a_test_here():
    assert PROVIDERS.keys() - OPENAI_STYLE.keys() == {"anthropic", "google", "azure", "ollama", "replicate"}


def test_the_guard_refuses_a_port_that_the_test_has_not_listed(guard, served):
    address = ("127.0.0.1", urlsplit(served.url).port)
    guard.ports.remove(address[1])
    with pytest.raises(PermissionError):
        socket.create_connection(address)
    assert guard.refused.pop() == address


@pytest.mark.parametrize(("api", "variable"), OPENAI_STYLE.items())
async def test_an_api_in_openais_format(send, api, variable):
    name = {"openai": "gpt-4.1-mini", "vllm": "org/some-model"}.get(api, PROVIDERS[api].chat)
    request = await send(api, variable, name, "/v1")
    assert (request.path, request.headers["authorization"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    assert (request.body["model"], request.body["temperature"]) == (name, 0.5)
    assert request.body.get("max_tokens", request.body.get("max_completion_tokens")) == 77
    assert request.body["messages"][-1] == {"role": "user", "content": "hi"}


async def test_anthropic_gets_tools_and_a_cache_mark_and_cached_tokens_cost_less(send, brain):
    request = await send("anthropic", "ANTHROPIC_API_KEY")
    assert (request.path, request.headers["x-api-key"]) == ("/v1/messages", KEY)
    assert [request.body[name] for name in ("model", "max_tokens", "temperature")] == ["claude-haiku-4-5", 77, 0.5]
    assert request.body["tools"][0]["name"] == "stop"
    assert request.body["system"] == [
        {"type": "text", "text": "Rules.", "cache_control": {"type": "ephemeral"}},
        {"type": "text", "text": " News."},
    ]
    total = (await brain().usage(UsageQuery())).total
    assert (total.prompt_tokens, total.dollars) == (1020, pytest.approx((20 * 1 + 1000 * 0.1 + 10 * 5) / 1e6))


async def test_anthropic_gets_its_cache_mark_through_openrouter(send):
    request = await send("openrouter", "OPENROUTER_API_KEY", "anthropic/claude-haiku-4.5", reasoning={"effort": "low"})
    assert request.body["messages"][0]["content"][0]["cache_control"] == {"type": "ephemeral"}
    assert (request.body["reasoning"], request.body["tools"]) == ({"effort": "low"}, TOOLS)


async def test_openai_gets_reasoning_with_tools_through_its_responses_api(brain, served, monkeypatch):
    monkeypatch.setenv("OPENAI_ORG_ID", "org-1")
    params = {"api_key": KEY, "reasoning": {"effort": "low"}, "max_output_tokens": 900}
    await brain().complete(ask({"api": "openai", "model": "gpt-5.4", "url": f"{served.url}/v1", "params": params}))
    (request,) = served.seen
    assert (request.path, request.body["reasoning"]["effort"]) == ("/v1/responses", "low")
    assert (request.body["max_output_tokens"], request.body["tools"][0]["name"]) == (900, "stop")
    assert request.headers["openai-organization"] == "org-1"


async def test_google(send):
    request = await send("google", "GEMINI_API_KEY", generationConfig={"topP": 0.9})
    assert (request.path, request.headers["x-goog-api-key"]) == ("/models/gemini-flash-latest:generateContent", KEY)
    assert (
        request.body["generationConfig"].items() >= {"temperature": 0.5, "max_output_tokens": 77, "top_p": 0.9}.items()
    )
    assert "stop" in json.dumps(request.body["tools"])


async def test_azure_takes_mindcrafts_params(send):
    request = await send("azure", "AZURE_OPENAI_API_KEY", "mine", apiVersion="2024-10-21", reasoning={"effort": "low"})
    assert request.path == "/openai/deployments/mine/chat/completions?api-version=2024-10-21"
    assert (request.headers["api-key"], request.body["reasoning_effort"]) == (KEY, "low")
    assert request.body["temperature"] == 0.5 and "apiVersion" not in request.body


async def test_ollama_gets_a_context_size_and_a_schema(send):
    request = await send("ollama", "OLLAMA_API_KEY", "llama3.2:3b")
    assert (request.path, request.headers["authorization"]) == ("/api/chat", f"Bearer {KEY}")
    assert [request.body[name] for name in ("model", "format", "keep_alive")] == ["llama3.2:3b", SCHEMA, "30m"]
    assert request.body["options"].items() >= {"num_ctx": 8192, "num_predict": 77, "temperature": 0.5}.items()


async def test_replicate_with_its_fixed_host_swapped_for_ours(send, served, monkeypatch):
    await load_client()
    from litellm import ReplicateConfig

    real = ReplicateConfig.get_complete_url
    monkeypatch.setattr(ReplicateConfig, "get_complete_url", lambda *a, **k: served.url + urlsplit(real(*a, **k)).path)
    request = await send("replicate", "REPLICATE_API_KEY")
    assert request.path == "/v1/models/meta/meta-llama-3-70b-instruct/predictions"
    assert request.headers["authorization"].split()[1] == KEY
    assert request.body["input"].items() >= {"temperature": 0.5, "max_new_tokens": 77}.items()


async def test_another_prefix_of_litellms_reads_its_own_key(send):
    request = await send("together_ai", "TOGETHERAI_API_KEY", "org/model", "/v1")
    assert (request.headers["authorization"], request.body["model"]) == (f"Bearer {KEY}", "org/model")


async def test_any_server_in_openais_format_works_and_gets_nobodys_key(brain, served, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    completion = await brain().complete(ask({"model": "deepseek/deepseek-r1", "url": f"{served.url}/v1/"}))
    (request,) = served.seen
    assert (completion.text, completion.format, completion.tokens) == ("Hello", "text", 30)
    assert (request.path, request.body["model"]) == ("/v1/chat/completions", "deepseek/deepseek-r1")
    assert KEY not in str(request.headers)


@pytest.mark.parametrize(
    ("model", "path", "sent"),
    [("openai/gpt-oss-20b", "/v1", "openai/gpt-oss-20b"), ("vllm/mine", "/v1", "mine"), ("ollama/mine", "", "mine")],
)
async def test_a_prefix_sends_no_key_to_another_host(brain, served, monkeypatch, model, path, sent):
    for variable in ("OPENAI_API_KEY", "HOSTED_VLLM_API_KEY", "OLLAMA_API_KEY"):
        monkeypatch.setenv(variable, KEY)
    await brain().complete(ask({"model": model, "url": served.url + path}))
    (request,) = served.seen
    assert request.body["model"] == sent
    assert KEY not in str(request.headers)


async def test_a_local_model_stays_local_whatever_its_name(brain, served):
    completion = await brain(ollama_url=served.url).complete(ask("ollama/deepseek-r1"))
    assert (completion.model, [r.path for r in served.seen]) == ("ollama/deepseek-r1", ["/api/chat"])


async def test_with_no_model_named_one_is_picked_for_the_key_or_from_ollama(brain, served, monkeypatch):
    assert (await refusal(brain().complete(ask()))).code == "no_model"
    served.installed = [{"name": "nomic-embed-text"}, {"name": "big:cloud", "remote_host": "elsewhere"}]
    assert not await brain(ollama_url=served.url).has_model(ask().persona)
    models = brain(ollama_url=served.url)
    served.installed += [{"name": "llama3.2"}, {"name": "sweaterdog/andy-4:micro"}]
    completion = await models.complete(ask())
    assert (completion.model, completion.format) == ("ollama/sweaterdog/andy-4:micro", "text")

    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("OPENAI_BASE_URL", f"{served.url}/v1")
    completion = await models.complete(ask())
    assert (completion.model, completion.format) == ("openai/gpt-5.4-mini", "tools")
    assert served.seen[-1].path == "/v1/chat/completions"
    assert not await brain(model="off").has_model(ask().persona)


async def test_the_purpose_picks_the_model(brain, served):
    specs = {name: served.spec | {"model": name} for name in ("model", "code_model", "vision_model")}
    for purpose in ("chat", "summary", "code", "vision"):
        await brain().complete(ask(purpose=purpose, **specs))
    await brain().complete(ask(specs["model"], purpose="code"))
    assert [r.body["model"] for r in served.seen] == ["model", "model", "code_model", "vision_model", "model"]


async def test_a_reply_may_be_only_a_tool_call_and_reasoning_is_dropped(brain, served):
    call = {"id": "1", "type": "function", "function": {"name": "stop", "arguments": "{}"}}
    served.replies = [{"tool_calls": [call]}, "<think>!stop</think>Hi"]
    completion = await brain().complete(ask(served.spec, command_format="tools"))
    assert (completion.text, completion.tool_call, served.seen[0].body["tools"]) == (
        "",
        NativeToolCall("stop", "{}"),
        TOOLS,
    )
    assert (await brain().complete(ask(served.spec))).text == "Hi"


async def test_a_rejected_schema_is_tried_once_in_text_unless_the_profile_chose_it(brain, served):
    spec = served.spec | {"api": "vllm"}
    served.replies = [(400, "response_format is not supported"), "Hi", (400, "response_format is not supported")]
    assert (await brain().complete(ask(spec))).format == "text"
    assert (await refusal(brain().complete(ask(spec, command_format="json")))).code == "model_failed"
    assert ["response_format" in r.body for r in served.seen] == [True, False, True]


@pytest.mark.parametrize("api", ["openai", "anthropic", "google", "ollama"])
async def test_an_image_reaches_the_model_but_not_the_log(brain, served, caplog, api):
    caplog.set_level(logging.INFO, "minehive_brain")
    messages = [{"role": "user", "content": [{"type": "text", "text": f"Look, {KEY}"}, IMAGE]}]
    spec = {"api": api, "url": served.url, "params": {"api_key": KEY}}
    await brain().complete(ask(spec, prompt=lambda _: Prompt(messages), log_all_prompts=True))
    assert "iVBORw0KGgo=" in json.dumps(served.seen[0].body)
    assert "Look" in caplog.text and "Hello" in caplog.text
    assert "iVBOR" not in caplog.text and KEY not in caplog.text


@pytest.mark.parametrize("api", [api for api, provider in PROVIDERS.items() if provider.embedder])
async def test_a_provider_embeds_with_its_default_embedder(brain, served, api):
    params = {"api_key": KEY} | ({"apiVersion": "2024-10-21"} if api == "azure" else {})
    spec = ask(embedding={"api": api, "url": served.url, "params": params}).persona.embedding
    assert await brain().embed(spec, ["a", "b"], "Ada") == [VECTOR, VECTOR]
    assert PROVIDERS[api].embedder in f"{served.seen[0].path} {served.seen[0].body}"
    assert KEY in str(served.seen[0].headers)
    assert (await brain().usage(UsageQuery())).agents["Ada"].calls == 1
