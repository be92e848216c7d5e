"""Secrets are encrypted in Postgres, also those of an earlier release, and a lost key costs only them."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minehive_proto import subjects
from minehive_proto.agents.messages import AgentRef, LoginRequest, RosterQuery
from minehive_proto.faults import Fault
from minehive_proto.profiles.personas import Candidates
from minehive_proto.profiles.whole_profile import WholeProfile
from minehive_service.bus import connect
from minehive_store.encryption import Keyring
from minehive_store.stored_secrets import decrypt, encrypt_profile
from tests.services.test_stored_data import sql
from tests.support.stack import SECRETS_KEY

KEYS, OTHER_KEY = Keyring(SECRETS_KEY), "another-key-" * 4
WITH_SECRETS = [
    {"model": {"model": "gpt-4o", "params": {"api_key": "CANARY"}}},
    {"model": {"model": "gpt-4o", "params": {"extra_headers": {"X-Any": "CANARY"}}}},
    {"model": {"model": "gpt-4o", "params": {"extra_body": {"anything": ["CANARY"]}}}},
    {"code_model": {"api": "openai", "url": "https://me:CANARY@example.test/v1"}},
    {"vision_model": {"api": "openai", "url": "https://example.test/v1?key=CANARY"}},
    {"embedding": {"api": "openai", "url": "https://example.test/CANARY/v1"}},
    {"fallback_models": ["gpt-4o", {"model": "gpt-4o", "params": {"token": "CANARY"}}]},
    {"model": "https://me:CANARY@example.test"},
    {"skin": {"model": "slim", "path": "https://me:CANARY@example.test/skin.png"}},
    {"join_commands": ["/login CANARY"]},
    {"openai": "CANARY"},
]


@pytest.mark.parametrize("secret", WITH_SECRETS)
def test_a_secret_is_hidden_wherever_it_stands_and_the_rest_outlives_the_key(secret):
    profile = WholeProfile.model_validate(secret | {"blocked_actions": ["!attack"]}).written()
    stored = encrypt_profile(profile, KEYS)
    assert "CANARY" not in json.dumps(stored)
    assert decrypt(stored, Keyring(f"{OTHER_KEY} {SECRETS_KEY}")) == (profile, [])
    rest, lost = decrypt(stored, Keyring(OTHER_KEY))
    assert WholeProfile.model_validate(rest).blocks("attack")
    assert lost == [key for key in secret if key != "openai"]


def test_a_profile_without_secrets_needs_no_key():
    model = {"api": "ollama", "model": "llama3:8b", "url": "http://127.0.0.1:11434", "params": {"max_tokens": 9}}
    profile = {"name": "Ada", "model": model, "join_commands": ["/login ${MINEHIVE_JOIN_SECRET}"]}
    assert encrypt_profile(profile, Keyring("")) == profile


@given(
    st.dictionaries(
        st.sampled_from(["model", "fallback_models", "join_commands", "skin", "x"]),
        st.from_type(int | str | None | list[str] | dict[str, str] | list[dict[str, int]]),
    )
)
def test_whatever_was_stored_comes_back(profile):
    assert decrypt(encrypt_profile(profile, KEYS), KEYS) == (profile, [])


def files_with_secrets(stack):
    return [file for file in stack.folder.rglob("*") if file.is_file() and b"CANARY" in file.read_bytes()]


async def test_clear_secrets_are_encrypted_without_a_trace_and_a_wrong_key_loses_nothing(own_stack):
    stack = own_stack
    stack.start_postgres()
    sql(stack, "-f", Path(__file__).with_name("clear_secrets.sql"))
    for _ in range(2):  # dead rows, and segments of the log that wait to be used again
        sql(stack, "-c", "update gateway.agents set profile = profile::text::json", "-c", "select pg_switch_wal()")
    sql(stack, "-c", "checkpoint")
    assert {"pg_wal", "5"} <= {file.parent.name for file in files_with_secrets(stack)}
    stack.start_nats()

    def restart_gateway(**settings):
        if stack.is_running("gateway"):
            stack.stop("gateway")
        stack.start("gateway", **settings)
        stack.wait_until_ready("/v1/agents")

    async def secrets_of(bus, name):
        members = (await bus.call(subjects.ROSTER, RosterQuery(after=0))).members
        [ref] = [AgentRef(name=name, epoch=member.epoch) for member in members if member.name == name]
        if name == "Real":
            return (
                await bus.call(subjects.LOGIN, LoginRequest(agent=ref, server=str(stack.ports.take(None, ""))))
            ).account.caches
        return (await bus.call(subjects.PERSONA, Candidates(agents=[name]))).model.params

    async with connect(stack.nats.url, "test") as bus:
        restart_gateway()
        stack.api.post("/v1/agents", json={"name": "Real", "profile": WITH_SECRETS[0]}).raise_for_status()
        assert files_with_secrets(stack) == []

        restart_gateway(MINEHIVE_SECRETS_KEY=OTHER_KEY)
        assert [agent["name"] for agent in stack.api.get("/v1/agents").json()] == ["Andy", "Ada", "Real"]
        lost = " ".join(stack.api.get("/v1/lost-secrets").json())
        assert "Ada's profile (join_commands, model)" in lost or "Ada's profile (model, join_commands)" in lost
        assert "minehive login real" in lost and "Andy" not in lost
        for name in ("Ada", "Real"):
            with pytest.raises(Fault, match="a key that this swarm lacks"):
                await secrets_of(bus, name)

        restart_gateway(MINEHIVE_SECRETS_KEY=f"{OTHER_KEY} {SECRETS_KEY}")
        assert stack.api.get("/v1/lost-secrets").json() == []
        assert await secrets_of(bus, "Ada") == {"api_key": "sk-CANARYsecond", "temperature": 0.5}
        assert await secrets_of(bus, "Real") == {"live": {"token": {"refresh_token": "CANARYmicrosoft"}}}
