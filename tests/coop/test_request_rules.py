"""Reading requests, a guest's credit, and counting what a player pays."""

from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minehive_coop.social.actions.reading import ACTIONS, read_action, stored_action
from minehive_coop.social.requests import credit, forms
from minehive_game import data
from minehive_game.buildings.cells import cells_of
from minehive_proto.basics import Position
from minehive_proto.cooperation.trust import TrustScore
from minehive_proto.faults import Fault
from minehive_runtime.cooperation.awaiting_delivery import Debt, PaymentCounter

GAME = data.load("1.21.4")
HERE = Position(x=0.5, y=64, z=-0.5)
IRON = 'give {"item":"iron_ingot","count":5}'
WALL = 'build {"block":"cobblestone","from":[3,64,2],"to":[7,65,2]}'


@pytest.mark.parametrize(
    ("action", "params", "form"),
    [
        ("give", '{"item":"iron_ingot","count":5}', IRON),
        (" GIVE ", '{ "Item": "minecraft:Iron Ingots", "count": "5" }', IRON),
        ("give", {"params": {"item": "iron_ingot", "count": 5}}, IRON),
        ("give", "five iron ingots", IRON),
        ("build", "a 5x2 cobblestone wall", WALL),
        ("build", "cobblestone from 3, 64, 2 to 7, 65, 2", WALL),
        ("build", {"block": "cobblestone", "from": {"x": 3, "y": 64, "z": 2}, "to": [7, 65, 2]}, WALL),
        ("build", "cobblestone from x=3 z=2 y=64 to z=2 y=65 x=7", WALL),
        ("come", "to x=-3.5 z=9 y=64", 'come {"to":[-4,64,9]}'),
        ("come", "here", "come {}"),
        ("come", "to -3.5 64 9", 'come {"to":[-4,64,9]}'),
        ("come", {"x": -3.5, "y": 64, "z": 9}, 'come {"to":[-4,64,9]}'),
        ("guard", "2 minutes", 'guard {"seconds":120}'),
        ("guard", "1 hour", 'guard {"seconds":3600}'),
        ("follow", "me for 1.5 Minutes.", 'follow {"seconds":90}'),
        ("follow", "for a minute", 'follow {"seconds":60}'),
        ("follow", "me", 'follow {"seconds":60}'),
    ],
)
def test_words_and_json_give_one_form(action, params, form):
    work = read_action(action, params, GAME, HERE)
    assert work.form == form
    assert stored_action(work.name, work.params) == work


@pytest.mark.parametrize("action", ACTIONS)
def test_the_example_that_a_refusal_shows_can_be_read(action):
    assert read_action(action, ACTIONS[action].example, GAME).describe()


@pytest.mark.parametrize(
    ("action", "params", "cause"),
    [
        ("dance", "", "There is no action 'dance'"),
        ("give", "5 iron_ingt", "Did you mean iron_ingot"),
        ("give", "1 stick, 2 torch", "one kind of item"),
        ("give", {"item": "stick", "count": True}, "must be a number"),
        ("give", {"item": "stick", "amount": 3}, "amount"),
        ("give", '{"item":' + "[" * 1000, "Invalid JSON"),
        ("build", "stone 100x100", "more than 512"),
        ("build", "stick 2x2", "no block"),
        ("build", "stone at 1 64 1", "either a size"),
        ("build", "10 stone 5x2", "either a size"),
        ("build", "stone 2.5x2", "either a size"),
        ("guard", "1 day", "length of time"),
        ("follow", "1 min 30 s", "length of time"),
        ("follow", "Sam", "length of time"),
        ("come", "to Sam", "three coordinates"),
        ("come", "~1 ~2 ~3", "three coordinates"),
    ],
)
def test_bad_params_get_their_cause(action, params, cause):
    with pytest.raises(Fault, match=cause):
        read_action(action, params, GAME, HERE)


values = st.recursive(st.none() | st.integers() | st.floats() | st.sampled_from(["stone", ""]), st.lists, max_leaves=4)
keys = st.sampled_from(["item", "count", "block", "from", "to", "size", "seconds", "params", "x", "y", "z"])


@given(st.sampled_from(sorted(ACTIONS)), st.text() | st.dictionaries(keys, values, max_size=3))
def test_any_params_are_read_or_refused(action, params):
    with suppress(Fault):
        work = read_action(action, params, GAME, HERE)
        asked = forms.read_request(f"abc123 {work.form}")
        assert read_action(asked.action, asked.params, GAME) == work


def test_an_answer_needs_a_plain_yes_or_no_and_holds_only_json():
    assert forms.read_answer('abc123 {"success":"no"}') == ("abc123", None)
    assert forms.read_answer('abc123 {"success":true,"result":[NaN,1e999]}')[1].result == [None, None]


@given(st.lists(st.tuples(*[st.integers(-3, 3)] * 3), min_size=2, max_size=2))
def test_the_hive_is_given_the_very_box_that_was_asked_for(corners):
    build = read_action("build", {"block": "stone", "from": corners[0], "to": corners[1]}, GAME)
    assert set(cells_of(build.blueprint)) == set(build.cells) >= set(corners)


def test_credit_is_small_shared_by_all_guests_and_grows_with_trust():
    def left(score, spent=0, pooled=0, base=32):
        return credit.credit_left(base, TrustScore(score=score), spent, pooled)

    assert left(0.5) > credit.worth({"iron_ingot": 5}) > left(0.5, spent=20)
    assert (left(0.5, pooled=128), left(0.3), left(1, base=0)) == (0, 0, 0)
    assert 2 * left(0.5) >= left(1) > left(0.6) > left(0.5)
    assert left(1, pooled=128) == 0


def test_no_tool_armour_or_valuable_is_a_gift():
    gifts = {item for item in GAME.items if credit.worth({item: 1})}
    assert not any(GAME.items[item].durability for item in gifts)
    assert not any(word in item for item in gifts for word in ("diamond", "netherite", "emerald", "gold", "shulker"))


def test_a_gain_pays_one_debt_and_only_while_the_debtor_is_near():
    far, first, second = (Debt(Counter(bread=5), near_until=until) for until in (0, 10, 10))
    till = PaymentCounter({"bread": 3}, [far, first, second])
    till.count({"bread": 2}, now=1)
    till.count({"bread": 9, "dirt": 1}, now=2)
    assert [debt.paid["bread"] for debt in till.debts] == [0, 5, 2]


def test_a_bots_own_missed_toss_pays_no_debt():
    till = PaymentCounter({"bread": 5}, [debt := Debt(Counter(bread=9), near_until=10)])
    for held in (0, 5, 0, 7, 2):
        till.count({"bread": held}, now=1, is_giving=True)
    assert debt.paid["bread"] == 2
    till.count({"bread": 2}, now=2)
    till.count({"bread": 5}, now=3)
    assert debt.paid["bread"] == 5, "a toss that arrived takes nothing off a later payment"
