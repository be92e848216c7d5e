from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from minehive._launcher.swarm import Options, service_launches
from minehive_proto.basics import Address
from minehive_proto.faults import explain
from minehive_proto.profiles.whole_profile import WholeProfile
from minehive_runtime.body_link.join_secrets import BadSecret, JoinSecrets

ENVIRONMENT = {
    "MINEHIVE_JOIN_SECRET": "correct-horse-battery",
    "MINEHIVE_JOIN_SECRET_JILL": "a$MINEHIVE_TOKEN",
    "MINEHIVE_TOKEN": "not-for-servers",
    "MINEHIVE_NATS_URL": "not-for-servers",
    "OPENAI_API_KEY": "not-for-servers",
}
SECRETS = JoinSecrets(ENVIRONMENT)


def profile(*commands):
    return WholeProfile.model_validate({"join_commands": commands})


def test_secrets_are_filled_in_once_and_as_they_are():
    commands = profile("/register ${MINEHIVE_JOIN_SECRET} $MINEHIVE_JOIN_SECRET_JILL", " /pay Bob $5 ").join_commands
    assert SECRETS.filled_in(commands) == ["/register correct-horse-battery a$MINEHIVE_TOKEN", "/pay Bob $5"]


@pytest.mark.parametrize(
    "command",
    ["hunter2", "/", "/a hunter2\n/b", "/a hunter2 ${PASSWORD}", "/a hunter2 $OPENAI_API_KEY", "/a hunter2 ${"],
)
def test_a_bad_command_is_refused_without_being_quoted(command):
    with pytest.raises(ValidationError) as caught:
        profile(command)
    assert "MINEHIVE_JOIN_SECRET" in explain(caught.value) and "hunter2" not in explain(caught.value)


def test_a_password_in_the_profile_itself_gets_a_warning():
    [warning] = profile("/login hunter2").warnings
    assert "hunter2" not in warning
    assert not profile("/login ${MINEHIVE_JOIN_SECRET}").warnings


@given(st.lists(st.sampled_from(["$", "{", "}", "${", " ", "_", *ENVIRONMENT]), max_size=8))
def test_no_command_gets_at_another_secret_even_unchecked(pieces):
    lines = []
    with suppress(BadSecret):
        lines = SECRETS.filled_in(["/say " + "".join(pieces)])
    assert "not-for-servers" not in "".join(lines)


@pytest.mark.parametrize("value", ["", "abc", "two\nlines", "colour§c", "long" * 70])
def test_a_secret_that_cannot_be_used_is_not_shown(value):
    with pytest.raises(BadSecret) as caught:
        JoinSecrets({"MINEHIVE_JOIN_SECRET": value}).filled_in(["/login ${MINEHIVE_JOIN_SECRET}"])
    assert not value or value not in str(caught.value)


def test_a_secret_that_the_server_repeats_is_hidden():
    frame = {"kind": "result", "text": "CORRECT-horse-battery!", "data": {"text": "...battery x<--[HERE]", "count": 1}}
    hidden = {"kind": "result", "text": "[hidden]!", "data": {"text": "...[hidden] x<--[HERE]", "count": 1}}
    assert SECRETS.hidden_in(frame) == hidden


def test_only_the_runtimes_are_started_with_them(monkeypatch):
    monkeypatch.setattr("os.environ", ENVIRONMENT)
    anywhere = Address(host="host", port=1)
    launches = service_launches(Options(server=anywhere, model="", owners=[]), "", {}, "", anywhere, anywhere)
    [runtime] = [each for each in launches if any("JOIN_SECRET" in name for name in each.environment)]
    assert runtime.name == "runtime-1"
    assert runtime.environment["MINEHIVE_JOIN_SECRET_JILL"] == ENVIRONMENT["MINEHIVE_JOIN_SECRET_JILL"]
    assert "not-for-servers" not in runtime.environment.values()
