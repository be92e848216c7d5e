from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minehive_proto.cooperation.trust import TrustScore
from minehive_proto.policies import Deed, Record
from minehive_reputation.beta import judge
from minehive_service.policy_calls import ask_policy

deeds = st.builds(
    Deed,
    partner=st.sampled_from(["ada", "bob", "cat"]),
    kind=st.sampled_from(["fulfilled", "kept", "failed", "betrayed"]),
    items=st.dictionaries(st.sampled_from(["dirt", "coal"]), st.integers(1, 2000)),
    hours_ago=st.integers(0, 2000),
    outsider=st.booleans(),
)


def after(*done, received=(), asker=None):
    return judge(Record("sam", done, tuple(received), asker))


def each(kind, count, *, outsider=False, **items):
    """With a different partner every time."""
    return [Deed(f"bot{number}", kind, items, outsider=outsider) for number in range(count)]


def test_a_stranger_is_what_the_protocol_says():
    assert TrustScore(**vars(after())) == TrustScore()


@given(st.lists(deeds, max_size=20), st.lists(deeds, max_size=5), st.randoms())
def test_the_order_of_events_does_not_matter(done, received, chance):
    shuffled = chance.sample(done, len(done))
    assert after(*shuffled, received=received[::-1]) == after(*done, received=received)


@given(st.lists(deeds, max_size=12), deeds)
def test_keeping_raises_failing_lowers_and_betrayal_lowers_further(done, deed):
    kept, failed, betrayed = (after(*done, replace(deed, kind=kind)).score for kind in ("kept", "failed", "betrayed"))
    assert 0 < betrayed < failed < after(*done).score < kept < 1


@pytest.mark.parametrize("favours", [[], each("fulfilled", 7, dirt=1) * 14, each("kept", 7, coal=16) * 2])
def test_three_betrayals_shut_a_trader_out_whatever_small_favours_came_first(favours):
    assert not after(*favours, *each("betrayed", 1)).shut_out
    thief = after(*favours, *each("betrayed", 3))
    assert (thief.shut_out, thief.weight) == (True, 0)


def test_a_victim_needs_no_second_lesson_and_a_friend_cannot_overrule_the_swarm():
    assert after(*each("betrayed", 1), asker="bot0").shut_out
    assert not after(*each("betrayed", 1), asker="bot1").shut_out
    assert after(*each("betrayed", 2), *[Deed("pal", "kept", {"coal": 16})] * 9, asker="pal").shut_out


def test_odd_failures_shut_nobody_out():
    assert not after(*[Deed("ada", "failed", {})] * 3, asker="ada").shut_out
    assert after(*each("kept", 7, coal=5) * 13, *each("failed", 9)).score > 0.7


@pytest.mark.parametrize("items", [{}, {"coal": 1}, {"coal": 16}])
def test_a_steady_partner_is_judged_by_its_share_of_failures_and_can_earn_its_way_back(items):
    failures, kept = [Deed("ada", "failed", {})] * 20, [Deed("ada", "kept", items)]
    seen = [after(*failures, *kept * count, asker="ada") for count in (0, 2, 20, 50, 100)]
    assert [trust.shut_out for trust in seen] == [True, True, False, False, False]
    assert all(less.score < more.score for less, more in pairwise(seen))
    assert after(*failures, *[Deed("pal", "kept", items)] * 100, asker="ada").shut_out


def test_no_record_with_the_victim_thins_a_betrayal_out():
    assert after(*[Deed("ada", "kept", {"coal": 16})] * 100, *[Deed("ada", "betrayed", {})] * 2).shut_out


def test_the_way_back_is_slow():
    thefts = each("betrayed", 2)
    assert after(*thefts, *each("fulfilled", 3, coal=5)).shut_out
    assert not after(*thefts, *each("fulfilled", 6, coal=5)).shut_out
    assert after(*(replace(deed, hours_ago=3 * 24) for deed in thefts)).shut_out
    assert not after(*(replace(deed, hours_ago=7 * 24) for deed in thefts)).shut_out


@pytest.mark.parametrize("items", [{"dirt": 1}, {"diamond": 64}])
def test_passing_items_back_and_forth_gains_almost_nothing(items):
    swaps = [Deed("pal", "kept", items)] * 100
    assert 0.5 < after(*swaps, received=swaps[1:]).score < 0.53
    assert after(*each("kept", 7, **items)).score > 0.7


def test_a_crowd_of_fresh_names_can_neither_lift_nor_sink():
    assert after(*each("kept", 100, outsider=True, diamond=64)).score < 0.56
    assert after(*each("failed", 100, outsider=True)).score > 0.47
    assert not after(*each("betrayed", 100, outsider=True)).shut_out


@pytest.mark.parametrize("policy", [lambda _: 1 / 0, lambda _: "nonsense", lambda _: exit(), "no function"])
def test_a_faulty_policy_is_logged_and_leaves_it_to_the_default(policy, caplog):
    assert ask_policy({"trust": policy}, "trust", Record("sam"), lambda answer: answer == "sound") is None
    assert "the default holds" in caplog.text
