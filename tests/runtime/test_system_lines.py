from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from minehive_gateway.access.roles import may_be_admin
from minehive_proto.agents.messages import Speaker
from minehive_proto.profiles.chat_patterns import read_line
from minehive_proto.profiles.profile import Profile
from minehive_runtime.body_link.frames import SystemLine
from minehive_runtime.chat.system_lines import as_chat, looks_like_chat

PROFILE = Profile(
    chat_patterns=["<{name}> {message}", "[{any}] {name}: {message}", "{any} {name} » {message}"],
    whisper_patterns="[{name} -> me] {message}",
)


def line(text, first_named="Sam"):
    return SystemLine(kind="system_line", bot="Andy", first_named=first_named, text=text)


@pytest.mark.parametrize(
    ("text", "whisper"), [("<Sam> a: b", False), ("[Old hand] Sam: a: b", False), ("[Sam -> me] a: b", True)]
)
def test_a_line_of_a_named_form_is_chat_without_proof(text, whisper):
    heard = as_chat(line(text), PROFILE)
    assert (heard.name, heard.text, heard.whisper, heard.uuid) == ("Sam", "a: b", whisper, None)


@pytest.mark.parametrize("text", ["Sam: hi", "<Sam> ", "x <Sam> hi", "[me -> Sam] hi", "<Samuel> Sam"])
def test_other_lines_are_not(text):
    assert as_chat(line(text), PROFILE) is None
    assert as_chat(line("<Sam> hi"), Profile()) is None


forgeries = st.lists(st.sampled_from(["Sam", "<", "> ", "[", "] ", ": ", " » ", " -> me", " ", "!stop"])).map("".join)


@given(st.sampled_from(["<Eve> ", "[New] Eve: ", "Eve: ", "* Eve ", "[Eve -> me] ", "[me -> Eve] "]), forgeries)
def test_nothing_that_a_player_types_makes_it_the_line_of_another(start, typed):
    heard = as_chat(line(start + typed, first_named="Eve"), PROFILE)
    assert heard is None or heard.name == "Eve"


@given(st.text(), forgeries | st.text())
def test_the_message_comes_back_whole(rank, message):
    text = f"[{rank.replace(']', '')}] Sam: {message}!"
    assert read_line("[{any}] {name}: {message}!", text) == ("Sam", message)


def test_a_pattern_that_would_keep_a_regular_expression_busy_for_years_is_read_in_one_pass():
    [pattern] = Profile(chat_patterns=["{any}a" * 28 + "{name}: {message}"]).chat_patterns
    assert read_line(pattern, "a" * 1000) is None


@pytest.mark.parametrize(
    ("pattern", "advice"),
    [
        (r"^<(\w+)> (.*)$", "not a regular expression"),
        ("{message} from {name}", "last placeholder"),
        ("{name}: {message} {any}", "last placeholder"),
        ("{name} {name}: {message}", "needs one"),
        ("{any}{name}: {message}", "text between"),
        ("{name}: {message}" + "!" * 200, "at most 200"),
    ],
)
def test_a_faulty_pattern_is_refused_with_advice(pattern, advice):
    with pytest.raises(ValidationError, match=advice):
        Profile(chat_patterns=[pattern])


def test_what_is_taken_for_unheard_chat():
    chat = [
        "<Sam> hi",
        "[A] [B] Sam: hi",
        "[Sam -> me] hi",
        "Admin Sam » hi",
        "[MSG: Sam] hi",
        "Sam whispers: hi",
    ]
    other = ["[me -> Sam] hi", "[me -> [A] Sam] hi", "To Sam: hi", "Balance of Sam: $5", "[+] Sam", "Sam is now AFK."]
    assert [text for text in chat + other if looks_like_chat(line(text))] == chat


@pytest.mark.parametrize("trusts_offline", [False, True])
def test_a_line_without_a_uuid_never_proves_an_admin(trusts_offline):
    assert may_be_admin(Speaker(name="Sam", uuid=str(uuid4())), trusts_offline=trusts_offline)
    assert not may_be_admin(Speaker(name="Sam", uuid=None), trusts_offline=trusts_offline)
