import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minehive_proto.agents.messages import Member, Roster
from minehive_proto.profiles.profile import Profile
from minehive_runtime.body_link.safe_lines import public_lines, whisper_lines
from minehive_runtime.chat.who_answers import answerers, calls_everyone, names
from minehive_runtime.speech.chat_queue import ChatQueue

awkward = st.lists(st.sampled_from(["/", " ", "\n", "§", "\x00", "\x7f", "@a", "\U0001f600", "x" * 127, "y"])).map(
    "".join
)


def is_accepted(line):
    return 0 < len(line.encode("utf-16-le")) <= 512 and not re.search("[§\x00-\x1f\x7f]", line)


@given(awkward | st.text())
def test_any_text_gives_lines_that_a_server_takes_as_speech(text):
    assert all(is_accepted(line) and not line.lstrip().startswith("/") for line in public_lines(text))
    for line in whisper_lines("Owner1", text):
        assert is_accepted(line) and line.startswith("/tell Owner1 ") and "@a" not in line


@given(st.lists(st.sampled_from([" ", "\U0001f600", "x" * 127, "y"])).map("".join))
def test_cutting_loses_nothing_but_spaces(text):
    assert "".join(public_lines(text)).replace(" ", "") == text.replace(" ", "")


def test_a_name_that_is_a_selector_gets_no_whisper():
    assert whisper_lines("@a", "secret") == []


@given(st.dictionaries(st.integers(0, 600), st.integers(1, 30), max_size=3), st.sampled_from([20, 16]))
def test_the_queue_never_trips_vanillas_spam_counter(arrivals, ticks_per_second):
    queue, counter, sent = ChatQueue(), 0, 0
    for tick in range(3000):
        queue.add(["line"] * arrivals.get(tick, 0))
        lines = len(queue.due(1000 + tick / ticks_per_second))
        sent += lines
        counter = max(counter - 1, 0) + 20 * lines
        assert counter < 200
    assert sent == sum(arrivals.values())


def member(number, name, state="online", **profile):
    return Member(name=name, number=number, epoch=1, profile=Profile(**profile), runtime="a", state=state)


SWARM = Roster(
    [member(1, "Gone", "joining"), member(2, "Shy", only_chat_with=["owner1"]), member(3, "Ada"), member(4, "Bob")],
    None,
)


@pytest.mark.parametrize(
    ("speaker", "text", "whispered_to", "expected"),
    [
        ("Eve", "hello", None, ["Ada"]),
        ("Owner1", "hello", None, ["Shy"]),
        ("Eve", "@bob give Ada a torch", None, ["Bob"]),
        ("Eve", "Ada and Bob, come", None, ["Ada", "Bob"]),
        ("Eve", "how are you, Bob?", None, ["Bob"]),
        ("Eve", '!goToPlayer("Bob")', None, ["Ada"]),
        ("Eve", "Bobby?", None, ["Ada"]),
        ("Eve", "Shy, come", None, []),
        ("Eve", "Ada is slow", "Bob", ["Bob"]),
        ("Ada", "Bob, hello", None, []),
        ("Eve", "Bob\u4f60\u597d\uff0c\u8bf7\u8fc7\u6765", None, ["Bob"]),
        ("Eve", "come here Ada and Bob please", None, ["Ada", "Bob"]),
        ("Eve", "give Ada a torch", None, ["Bob"]),
        ("Eve", "follow Ada, Bob", None, ["Bob"]),
    ],
)
def test_who_answers(speaker, text, whispered_to, expected):
    assert answerers(speaker, text, whispered_to, SWARM) == expected


@pytest.mark.parametrize("text", ["bob", "hi, BOB!", "@Bob !stats", "is that Bob's?", "Bob.", "Bob: come - now"])
def test_a_name_by_itself_names_a_bot(text):
    assert names(text, "Bob")


@pytest.mark.parametrize("text", ["Bobby", "kebob", "Bob_2", "bob-sled", "see bob.example.org", '!trust("Bob")', ""])
def test_a_name_inside_a_word_or_an_argument_names_no_bot(text):
    assert not names(text, "Bob")


def test_a_call_to_everyone_is_for_all_that_listen_unless_it_names_one():
    assert all(map(calls_everyone, ["all ", "ok guys, come", "come here everybody!", "stop, all"]))
    assert not any(map(calls_everyone, ["put it all", "give me all your wood", "make a bed for everyone"]))
    assert answerers("Eve", "all stop", None, SWARM, is_for_all=True) == ["Ada", "Bob"]
    assert answerers("Eve", "Bob stop", None, SWARM, is_for_all=True) == ["Bob"]
