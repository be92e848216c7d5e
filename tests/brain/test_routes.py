import pytest

from minehive_brain.models import call_arguments, without_reasoning
from minehive_proto.personas import ModelSpec


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        ("gpt-4o-mini", "gpt-4o-mini"),
        ("ollama/deepseek-r1", "ollama_chat/deepseek-r1"),
        (ModelSpec(api="openrouter", model="google/gemini-2.5-flash"), "openrouter/google/gemini-2.5-flash"),
        (ModelSpec(api="google", model="google/gemini-2.5-flash"), "gemini/gemini-2.5-flash"),
    ],
)
def test_a_model_goes_to_the_api_that_was_named(model, expected):
    assert call_arguments(model, {})["model"] == expected


@pytest.mark.parametrize("reply", ["<think>!stop</think>Hi", "!stop</think>\nHi", "Hi <THINK>!stop"])
def test_reasoning_is_neither_said_nor_run(reply):
    assert without_reasoning(reply) == "Hi"


def test_only_a_server_that_was_named_as_openai_gets_its_key():
    environ = {"OPENAI_API_KEY": "secret"}
    other = call_arguments(ModelSpec(model="meta-llama/Llama-3", url="http://127.0.0.1:1/v1"), environ)
    assert (other["model"], other["api_key"]) == ("openai/meta-llama/Llama-3", "none")
    assert "api_key" not in call_arguments(ModelSpec(api="openai", model="x", url="http://127.0.0.1:1/v1"), environ)
