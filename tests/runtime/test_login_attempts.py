from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minehive_game.servers.finding import Server, ServerProblem
from minehive_game.servers.status import Status
from minehive_proto.basics import Address
from minehive_runtime.body_link.frames import EndCause, Ended, Transfer
from minehive_runtime.login.attempts import MAX_TRANSFERS, LoginAttempts

HOME = Address(host="play.example.test", port=25565)
MODDED = {"is_modded": True, "mods": ("create", "jei")}


def end(attempts, cause, detail="", *, version="1.21.4", to=None, has_commands=False, **status):
    transfer = to and Transfer(host=to[0], port=to[1], cookies={})
    ended = Ended(kind="ended", bot="Andy", cause=cause, detail=detail, transfer=transfer)
    server = Server(attempts.address, attempts.address, version, Status(769, **status))
    return attempts.after_end(ended, server, 1, has_commands=has_commands)


@pytest.fixture
def attempts():
    return LoginAttempts(HOME, "auto")


def test_a_full_lan_world_is_not_told_to_raise_a_setting_that_it_lacks(attempts):
    lan = end(attempts, "server_full", capacity=8, description="Steve - New World").reason
    assert "8 players" in lan and "max-players" not in lan
    assert "max-players" in end(attempts, "server_full", capacity=8, description="A Minecraft Server").reason


def test_a_modded_server_that_keeps_hanging_up_is_given_up_with_its_mods_named(attempts):
    verdicts = [end(attempts, "lost", "read ECONNRESET", **MODDED) for _ in range(3)]
    assert all("create, jei" in verdict.reason for verdict in verdicts)
    assert [verdict.wait_seconds for verdict in verdicts] == [1, 2, None]


def test_mods_are_not_blamed_by_a_bot_that_has_been_in(attempts):
    attempts.arrived()
    verdicts = [end(attempts, "lost", **MODDED) for _ in range(9)]
    assert all(verdict.wait_seconds and "mods" not in verdict.reason for verdict in verdicts)
    assert verdicts[-1].wait_seconds == 30


def test_a_call_for_a_password_is_final_only_without_join_commands(attempts):
    assert end(attempts, "needs_password", has_commands=True).wait_seconds
    assert end(attempts, "needs_password").wait_seconds is None


def test_the_version_that_a_refusal_names_is_tried_once_unless_one_was_set(attempts):
    refusal = "Unable to connect to hub: Incompatible client! Please use 1.21.7"
    assert end(attempts, "wrong_version", refusal, version="26.1").wait_seconds == 0
    assert attempts.preferred_version == "1.21.8"
    assert end(attempts, "wrong_version", "Outdated client! Please use 26.1", version="1.21.8").wait_seconds is None
    assert end(LoginAttempts(HOME, "26.1"), "wrong_version", refusal, version="26.1").wait_seconds is None


def test_a_server_behind_a_proxy_that_is_too_new_gets_the_ways_in(attempts):
    verdict = end(
        attempts, "wrong_version", "Unable to connect to hub: Outdated client! Please use 26.3", version="26.1"
    )
    assert verdict.wait_seconds is None and "ViaBackwards" in verdict.reason


def test_a_transfer_is_followed_and_a_failure_there_leads_back(attempts):
    end(attempts, "transferred", to=("PLAY.example.test", 25570))
    assert (attempts.address.port, attempts.is_at_home) == (25570, True)
    end(attempts, "transferred", to=("other.example.test", 25570))
    assert not attempts.is_at_home
    assert attempts.after_problem(ServerProblem("Too new.", permanent=True)).wait_seconds
    assert (attempts.address, attempts.transfer) == (HOME, None)


@pytest.mark.parametrize("to", [("", 1), ("a b", 1), ("example.test", 0), ("example.test", 70000)])
def test_a_transfer_to_no_address_is_not_followed(attempts, to):
    assert end(attempts, "transferred", to=to).wait_seconds
    assert attempts.address == HOME


@given(st.lists(st.sampled_from([*get_args(EndCause), *["transferred"] * 30]), max_size=30), st.booleans())
def test_no_run_of_endings_makes_a_bot_hop_between_servers_without_a_pause(causes, is_modded):
    attempts, hops = LoginAttempts(HOME, "auto"), 0
    for cause in causes:
        verdict = end(attempts, cause, to=("example.test", 1) if cause == "transferred" else None, is_modded=is_modded)
        if verdict.wait_seconds is None:
            break
        hops = 0 if verdict.wait_seconds else hops + (cause == "transferred")
        assert hops <= MAX_TRANSFERS
        assert not verdict.wait_seconds or attempts.address == HOME
