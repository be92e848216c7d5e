"""Terms in words, chat forms, prices and the default strategy."""

import math
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minehive_coop.social.actions.reading import stored_action
from minehive_coop.social.deals import forms, strategy
from minehive_coop.social.deals.fallback_prices import scarcity
from minehive_coop.social.deals.terms import Side, read_side
from minehive_coop.social.deals.valuation import value
from minehive_game import data
from minehive_proto.basics import Position
from minehive_proto.cooperation.trust import TrustScore
from minehive_proto.faults import Fault
from minehive_proto.policies import Offer, Terms

GAME = data.load("1.21.4")
HERE = Position(x=0, y=64, z=0)


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        (" 5 Iron Ingots and 3 bread ", "5 iron_ingot, 3 bread"),
        ("you mine 20 stone", "20 cobblestone"),
        ("mine 5 gravel", "5 gravel"),
        ("mine 2 coal ore and give 3 stone", "2 coal, 3 stone"),
        ("guard 1 hour", "guard 3600 s"),
        ("I give you a flint and steel", "1 flint_and_steel"),
        ("5 iron and 2 gold nuggets", "5 iron_ingot, 2 gold_nugget"),
        ("", "nothing"),
        ("Nothing.", "nothing"),
        ("I build the 5x2 cobblestone wall", "build cobblestone from 3 64 3 to 7 65 3"),
        ("build a 2x2 wall of dirt, 3 bread", "3 bread, build dirt from 3 64 3 to 4 65 3"),
        ("1 apple and build dirt from 1, 2, 3 to 1, 2, -4", "1 apple, build dirt from 1 2 3 to 1 2 -4"),
        ("guard me for 2 minutes", "guard 120 s"),
        ("Your site 9, 70, 9  0, 60, -4", "site 0,60,-4 9,70,9"),
        ("site 0,60,0 9,70,9, 3 bread", "3 bread, site 0,60,0 9,70,9"),
        ("3 bread, site 0,60,0 9,70,9", "3 bread, site 0,60,0 9,70,9"),
    ],
)
def test_terms_are_read_as_people_write_them(words, meant):
    assert str(read_side(words, GAME, HERE)) == meant


@pytest.mark.parametrize(
    "written",
    [
        "5 unobtainium",
        "0 bread",
        {"bread": -1},
        "9999 dirt",
        "build wall",
        "your site",
        "site 0,0,0 900,0,0",
        "guard 5 s and follow 5 s",
        "mine 5 oak_leaves",
    ],
)
def test_bad_terms_are_refused_with_an_example(written):
    with pytest.raises(Fault, match=r"Write|Split"):
        read_side(written, GAME, HERE)


corner = st.tuples(*[st.integers(-3, 3)] * 3).map(list)
boxes = st.fixed_dictionaries({"block": st.sampled_from(["dirt", "oak_log", "glass"]), "from": corner, "to": corner})
tasks = st.builds(stored_action, st.just("build"), boxes) | st.just(stored_action("guard", {"seconds": 9}))


@given(st.dictionaries(st.sampled_from(sorted(GAME.items)), st.integers(1, 8), max_size=4), st.none() | tasks)
def test_what_a_bot_says_is_read_back_the_same(items, task):
    side = Side(items=items, task=task)
    assert read_side(str(side), GAME, HERE) == side


@pytest.mark.parametrize(
    ("rest", "ref", "give", "want"),
    [
        ('Abc {"give":{"bread":2},"want":"1 coal"}', "abc", {"bread": 2}, "1 coal"),
        ("a1 2 bread for 1 coal", "a1", "2 bread ", " 1 coal"),
        ("2 bread for 1 coal", None, "2 bread ", " 1 coal"),
        ("bread for guard for 60 s", None, "bread ", " guard for 60 s"),
        ("I build 5x2 dirt if you mine 9 stone", None, "I build 5x2 dirt ", " you mine 9 stone"),
    ],
)
def test_an_offer_is_read_from_json_or_words(rest, ref, give, want):
    found, proposal = forms.read_proposal(rest)
    assert (found, proposal.give, proposal.want) == (ref, give, want)


@given(st.lists(st.sampled_from([*'{}[]":,', "a1", " for ", "give", "want", "build", "5", "x", "dirt", " ", "\0"])))
def test_any_text_is_read_or_refused(pieces):
    for read in (forms.read_proposal, forms.read_answer, lambda text: read_side(text, GAME, HERE)):
        with suppress(Fault):
            assert read("".join(pieces))


def test_rare_things_cost_more_and_a_heap_counts_for_less():
    assert scarcity("stick", GAME) < scarcity("iron_ingot", GAME) < scarcity("diamond_sword", GAME)
    assert scarcity("diamond", GAME) > 10 * max(scarcity(item, GAME) for item in ("bread", "oak_sapling", "apple"))
    assert scarcity("gold_ingot", GAME) > scarcity("bread", GAME) and scarcity("red_dye", GAME) > 0
    assert scarcity("elytra", GAME) is scarcity("nether_star", GAME) is None
    one, heap = (value({"dirt": count}, {"dirt": 1}, Counter(), GAME) for count in (1, 2000))
    assert one == 1 and heap < 250


@given(
    st.integers(1, 30), st.integers(1, 30), st.floats(0.1, 99), st.floats(0, 99), st.integers(0, 30), st.integers(1, 5)
)
def test_the_default_never_names_terms_that_lose(gives, gets, cost, worth, held, round):
    offer = Offer("Ada", "Bob", Terms({"coal": gives}), Terms({"bread": gets}), gives * cost, gets * worth, 0.5, round)
    answer = strategy.default_answer(offer, "Ada is short." if held < gives else None, {"coal": held})
    assert (answer.verdict == "accept") == (held >= gives and offer.worth >= offer.cost)
    if answer.verdict == "counter":
        gives, gets = (answer.give or offer.give).items["coal"], (answer.want or offer.want).items["bread"]
        assert 0 < gives <= held and gets * worth >= gives * cost * 0.999


def test_credit_follows_trust_and_one_of_two_bots_always_goes_first():
    low, lower, proven = TrustScore(score=0.45), TrustScore(score=0.35), TrustScore(score=0.8, weight=0.8)
    credits = [strategy.credit(partner, None) for partner in (lower, TrustScore(), proven)]
    assert credits == sorted(set(credits)) and credits[-1] < math.inf
    assert strategy.credit(lower, low) < strategy.credit(low, lower) == math.inf


def test_an_outsider_gets_no_more_than_a_stranger_beyond_what_it_has_given():
    stranger, proven = strategy.credit(TrustScore(), None), TrustScore(score=0.8, weight=0.8)
    assert strategy.outsiders_credit(proven, 0, 0) == strategy.outsiders_credit(TrustScore(), 900, 0) == stranger
    assert strategy.outsiders_credit(proven, 45, 0) == stranger + 45
    assert strategy.outsiders_credit(proven, 45, strategy.DEBTORS) == 45


@pytest.mark.parametrize(
    "task",
    [
        {"action": "build", "params": {"block": "dirt", "from": [1, 2, 3], "to": [1, 2, 4]}},
        {"action": "guard", "params": {"seconds": 9}},
    ],
)
def test_work_is_stored_as_its_action_and_params(task):
    stored = {"items": {"bread": 2}, "task": task}
    assert Side.model_validate(stored).model_dump(mode="json") == stored
