"""How a profile is read and merged."""

import json
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

import minehive_runtime.commands  # noqa: F401
from minehive_gateway.agents.profiles import Profiles
from minehive_gateway.settings import Settings
from minehive_proto.profiles.personas import ModelSpec
from minehive_proto.profiles.profile import Profile
from minehive_proto.profiles.warnings import MODES, misspelt_commands
from minehive_proto.profiles.whole_profile import WholeProfile, salvage
from minehive_runtime.commands.catalogue import usable_by
from minehive_runtime.modes import catalogue


def profiles(**settings):
    return Profiles(Settings.model_validate({"nats_url": "", "database_url": "", "token": "t"} | settings))


def merged(own, task_blocked=(), **settings):
    return profiles(**settings).profile(SimpleNamespace(name="Andy", profile=own, task_blocked=task_blocked))


HARMLESS = {"sleeping", "item_returning", "homecoming", "idle_staring", "cheat_mode"}


def modes_on(profile):
    return {mode.name for mode in catalogue.MODES if profile.modes.get(mode.name, mode.default)} & set(MODES)


@pytest.mark.parametrize(
    ("own", "on"),
    [
        ({}, set(MODES) - {"cheat"}),
        ({"base_profile": "assistant"}, set(MODES) - {"cheat", "hunting", "food_gathering"}),
        ({"base_profile": "creative"}, {*HARMLESS, "elbow_room"}),
        ({"base_profile": "god_mode"}, {*HARMLESS, "cheat"}),
    ],
)
def test_each_base_has_its_modes_on(own, on):
    assert modes_on(merged(own)) == on


def test_the_names_used_for_suggestions_are_the_runtimes():
    assert set(MODES) <= {mode.name for mode in catalogue.MODES}
    assert not list(misspelt_commands([command.name for command in usable_by("admin", Profile.model_validate({}))]))


def test_each_layer_beats_the_one_below_and_blocked_actions_add_up():
    swarm = {"base_profile": "god_mode", "modes": {"hunting": True, "unstuck": True}, "chat_ingame": False}
    swarm |= {"blocked_actions": ["!a"], "coop_level": 1, "personality": "calm", "max_tokens": 50}
    settings = {"swarm_profile": json.dumps(swarm), "blocked_actions": "!b", "COOP_LEVEL": "4"}
    profile = merged({"modes": {"unstuck": False}, "blocked_actions": ["!c"]}, ["!d"], **settings)
    assert [profile.modes[name] for name in ("cheat", "hunting", "unstuck", "auto_eat")] == [True, True, False, False]
    assert (profile.blocked_actions, profile.chat_ingame, profile.coop_level) == (["!a", "!b", "!c", "!d"], False, 4)

    profile = merged({"base_profile": "survival", "coop_level": 2}, **settings)
    assert ("cheat" in modes_on(profile), profile.coop_level) == (False, 2)

    persona = profiles(**settings).persona("Andy", {"max_tokens": None, "personality": None})
    assert (persona.max_tokens, persona.personality) == (None, "calm")
    assert "$NAME" in persona.conversing


def test_a_coop_level_out_of_range_is_named():
    with pytest.raises(ValidationError, match="COOP_LEVEL"):
        profiles(COOP_LEVEL="6")


words = st.sampled_from(["api", "model", "params", "role", "content", "user", "hunting", "dig", "", "1.000", "$X_Y"])
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | words,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(words, inner, max_size=3),
    max_leaves=5,
)


@given(st.dictionaries(st.sampled_from(list(WholeProfile.model_fields)), junk, max_size=12))
def test_any_profile_that_was_accepted_opens(written):
    reader, stored = profiles(), salvage(written)[0].written()
    assert reader.profile(SimpleNamespace(name="Andy", profile=stored, task_blocked=[])).coop_level in range(1, 6)
    assert reader.persona("Andy", stored).max_messages >= 2


def test_mindcrafts_values_read_right():
    written = {"model": {"api": "OpenAI", "url": None}, "embedding": "openai", "max_tokens": None, "language": "en"}
    written |= {"Modes": {"Cheat": True, "hunting": None}, "cooldown": None, "onlyChatWith": [" Steve "]}
    profile = WholeProfile.model_validate(written | {"base_profile": "./profiles/defaults/god_mode.json"})
    assert (profile.model, profile.embedding, profile.max_tokens) == (ModelSpec(api="openai"), "openai", None)
    assert (profile.language, profile.modes, profile.only_chat_with) == ("", {"cheat": True}, ["Steve"])
    assert (profile.base_profile, profile.warnings, "cooldown" in profile.written()) == ("god_mode", [], False)


@pytest.mark.parametrize("written", [{"cooldown": "3.000"}, {"max_tokens": True}, {"base_profile": "peaceful"}])
def test_a_value_that_could_be_misread_is_refused(written):
    with pytest.raises(ValidationError, match=next(iter(written))):
        WholeProfile.model_validate(written)


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ({"personalty": "calm"}, 'Did you mean "personality"'),
        ({"modes": {"self_defence": False}}, 'Did you mean "self_defense"'),
        ({"blocked_actions": ["!atackPlayer"]}, 'Did you mean "!attackPlayer"'),
        ({"fallback_models": [{"model": "m", "base_url": "u"}]}, 'Did you mean "url"'),
        ({"model": {"model": "m", "api_key": "sk-secret"}}, 'go into "params"'),
        ({"model": {"model": "m", "params": {"temperature": "0.5"}}}, "temperature is sent as text"),
        ({"conversing": "$SELF_PROMPTBe brief. It costs $5. $INVENTROY"}, 'Did you mean "$INVENTORY"'),
        ({"speak_model": "system"}, "unused"),
        ({"npc": {"goals": []}}, "unused"),
    ],
)
def test_what_is_probably_not_meant_draws_one_warning(written, words):
    [warning] = WholeProfile.model_validate(written).warnings
    assert words in warning
    assert "sk-secret" not in warning
