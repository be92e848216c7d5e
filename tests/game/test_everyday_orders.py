from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minehive_game.data import load
from minehive_game.orders.reading import read_line
from minehive_game.orders.wishes import QUESTIONS, Company

GAME = load("1.21.4")
COMPANY = Company(frozenset({"ada", "bob"}), frozenset({"alex"}), "steve")
ROWS = [row.split(": ", 1) for row in Path(__file__).with_name("everyday_lines.txt").read_text().splitlines()[1:]]
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)


def meaning(line, company=COMPANY):
    def told(wish):
        items = (f"{'all' if each.is_all else each.entry.amount(GAME)} {each.entry.item}" for each in wish.items)
        return " ".join(filter(None, [wish.kind + "?" * (not wish.is_sure), wish.who, *items]))

    return ", ".join(map(told, read_line(line, company, GAME).wishes)) or "nothing"


def deeds(line):
    return [wish for wish in read_line(line, COMPANY, GAME).wishes if wish.kind not in QUESTIONS and wish.is_sure]


@pytest.mark.parametrize(("expected", "lines"), ROWS, ids=[f"{n} {row[0]}" for n, row in enumerate(ROWS)])
def test_lines_as_players_type_them(expected, lines):
    assert {line: found for line in lines.split(" | ") if (found := meaning(line)) != expected} == {}


def test_what_may_be_said_to_anyone_is_an_order_only_where_a_bot_must_be_meant():
    alone, whispered = Company(frozenset({"bob"})), Company(frozenset({"bob"}), frozenset({"alex"}), is_direct=True)
    assert [meaning("I need 3 coal", each) for each in (COMPANY, alone, whispered)] == [
        "nothing",
        *["give me 3 coal"] * 2,
    ]


def test_a_remark_that_is_passed_over_leaves_the_line_to_a_model_and_an_unknown_item_is_asked_about():
    assert read_line("Bob come here please", COMPANY, GAME).is_sure
    assert not read_line("come here, I have a job for you", COMPANY, GAME).is_sure
    assert read_line("Bob get me 5 moonrock", COMPANY, GAME).question == "'5 moonrock' is not a known item."


plain_orders = st.sampled_from(
    [
        "come here",
        "follow me",
        "stay here",
        "go to bed",
        "guard me",
        "get 20 logs",
        "give me 5 bread",
        "put everything away",
    ]
)


@seeded
@given(
    st.sampled_from(["", "Bob ", "hey Bob, ", "@ada ", "ok guys ", "Ada and Bob: "]),
    st.sampled_from(["", "please ", "can u ", "could you please ", "i need you to ", "just "]),
    plain_orders,
    st.sampled_from(["", " pls", ", thanks", " now", " Bob", " real quick"]),
    st.sampled_from(["", "!", "...", " :)"]),
    st.sampled_from([str, str.upper]),
)
def test_names_and_politeness_change_nothing(call, asking, order, tail, mark, case):
    assert meaning(case(call + asking + order + tail + mark)) == meaning(order) != "nothing"


@seeded
@given(
    st.sampled_from(["", "Bob ", "Bob, ", "please ", "everyone "]),
    st.sampled_from(
        ["don't {}", "do not {}", "never {}", "can you not {}", "I will {}", "did you {}", "why would you {}",
         "he said {}", "{}, not",
         "{} if I die", "{} tomorrow", "no need to {}", "I didn't say {}",
         "how do I {}", "{}, jk", "I don't want you to {}"]
    ),
    plain_orders,
)  # fmt: skip
def test_an_order_that_is_denied_reported_or_put_off_is_none(call, frame, order):
    assert deeds(call + frame.format(order)) == []


@seeded
@given(
    st.lists(plain_orders, min_size=2, max_size=3, unique=True),
    st.sampled_from([" and ", ", then ", " and then ", ". "]),
)
def test_several_orders_keep_their_order(orders, joiner):
    assert meaning(joiner.join(orders)) == ", ".join(map(meaning, orders))


@seeded
@given(st.sampled_from(sorted(GAME.items)), st.integers(1, 999))
def test_any_item_is_handed_over_by_its_id(item, count):
    assert meaning(f"give me {count} {item}") == f"give me {count} {item}"


@seeded
@given(
    st.lists(
        st.sampled_from(
            [
                "get",
                "me",
                "and",
                ",",
                "then",
                "stop",
                "bob",
                "5",
                "wood",
                "the",
                "chest",
                "in",
                "a",
                "please",
                "you",
                "i",
            ]
        )
        | st.text(max_size=4),
        max_size=40,
    )
)
def test_any_text_is_read_without_error(words):
    assert all(each.entry.amount(GAME) > 0 for wish in deeds(" ".join(words)) for each in wish.items)
