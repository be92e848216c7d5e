from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minehive_coop.social.claims import forms
from minehive_coop.social.claims.ledger import LEASE, MAX_OF_GUESTS, MAX_PER_GUEST, MAX_STANDING, ClaimLedger, clash
from minehive_proto.basics import Position
from minehive_proto.cooperation.claims import BlockPosition, Target, WantedClaim, Wants
from minehive_proto.faults import Fault

START = datetime(2030, 1, 1, tzinfo=UTC)
CREWS = {"one": ["Ada", "Bob"], "two": ["Cat"], "three": ["Dan"]}


def log(x):
    return Target(kind="block", name="oak_log", low=BlockPosition(x=x, y=64, z=-3))


def site(start, end, dimension=None):
    return Target.site(Position(x=start, y=60, z=-5), Position(x=end, y=70, z=5), dimension)


def wants(runtime, *pairs):
    return Wants(runtime=runtime, wants=[WantedClaim(holder=holder, target=target) for holder, target in pairs])


def later(ledger, seconds):
    return ClaimLedger(ledger.claims, ledger.now + timedelta(seconds=seconds))


few = st.integers(0, 3)
targets = few.map(log) | st.builds(site, few, few) | few.map(lambda id: Target(kind="animal", name="cow", entity=id))
reports = st.sampled_from(list(CREWS)).flatmap(
    lambda runtime: st.lists(st.tuples(st.sampled_from(CREWS[runtime]), targets), max_size=3).map(
        lambda pairs: wants(runtime, *pairs)
    )
)
# Any report may come at any time: never, twice, or after a newer one.
deliveries = st.lists(reports, min_size=1, max_size=6).flatmap(
    lambda sent: st.lists(st.tuples(st.sampled_from(sent), st.floats(0, 6)), max_size=25)
)


@given(deliveries)
def test_nothing_is_held_twice_the_first_keeps_it_and_silence_ends_all(delivered):
    ledger = ClaimLedger([], START)
    for report, pause in delivered:
        ledger = later(ledger, pause)
        kept = {
            claim.id
            for claim in ledger.claims
            if claim.runtime != report.runtime or WantedClaim(holder=claim.holder, target=claim.target) in report.wants
        }
        made, _ = ledger.sync(report)
        assert {claim.id for claim in ledger.claims} == kept | {claim.id for claim in made}
        assert not any(a.holder != b.holder and clash(a.target, b.target) for a, b in combinations(ledger.claims, 2))
        held = [WantedClaim(holder=claim.holder, target=claim.target) for claim in ledger.claims]
        assert all(want in held or ledger.rival(want.holder, want.target) for want in report.wants)
        assert ledger.sync(report) == ([], [])
    assert later(ledger, LEASE.total_seconds()).claims == []


def test_a_claim_lasts_while_it_is_renewed_and_then_passes_on():
    ledger = ClaimLedger([], START)
    for _ in range(60):
        ledger = later(ledger, 1)
        ledger.sync(wants("one", ("Ada", log(1))))
        ledger.sync(wants("two", ("Cat", log(1))))
        assert [claim.holder for claim in ledger.claims] == ["Ada"]
    ledger = later(ledger, 10)
    ledger.sync(wants("two", ("Cat", log(1))))
    assert [claim.holder for claim in ledger.claims] == ["Cat"]


def test_sites_clash_only_where_they_share_a_block():
    assert clash(site(0, 4), site(9, 4))
    assert not clash(site(0, 4), site(5, 9))
    assert not clash(site(0, 4), log(1))


def test_guests_hold_little_for_a_short_while_and_displace_nobody():
    ledger = ClaimLedger([], START)
    ledger.sync(wants("one", ("Ada", log(0))))
    assert ledger.stake("Eve", log(0), 60, guest=True).holder == "Ada"
    for x in range(1, 50):
        ledger.stake("Eve", log(x), 9999, guest=True)
    assert [claim.target for claim in ledger.claims if claim.guest] == [log(x) for x in range(50 - MAX_PER_GUEST, 50)]
    assert ledger.sync(wants("two", ("Cat", log(49))))[0]
    for x in range(100, 200):
        ledger.stake(f"Eve{x}", log(x), 9999, guest=True)
    assert sum(claim.guest for claim in ledger.claims) == MAX_OF_GUESTS
    assert later(ledger, 60).claims == []


def test_only_the_holder_releases_and_operators_have_a_limit_too():
    ledger = ClaimLedger([], START)
    for x in range(MAX_STANDING):
        ledger.stake("Sam", log(x), 60)
    ledger.stake("Sam", log(0), 600)
    with pytest.raises(Fault, match="Release some"):
        ledger.stake("Sam", log(-1), 60)
    ledger.release("Eve", log(1))
    ledger.release("sam", log(2))
    assert len(ledger.claims) == MAX_STANDING - 1
    assert [claim.target for claim in later(ledger, 61).claims] == [log(0)]


def test_a_new_target_is_announced_without_a_release_of_the_last():
    ledger, intent = ClaimLedger([], START), ("Ada", Target(kind="intent", name="collectBlocks"))
    said = [
        [form for _, form in forms.announcements(*ledger.sync(wants("one", *pairs)))]
        for pairs in ([intent, ("Ada", log(1))], [intent, ("Ada", log(2))], [intent, ("Ada", log(2))], [])
    ]
    assert said == [
        ["INTENT:collectBlocks", "CLAIM:oak_log 1,64,-3"],
        ["CLAIM:oak_log 2,64,-3"],
        [],
        ["INTENT:idle", "RELEASE:oak_log 2,64,-3"],
    ]


@given(targets)
def test_a_form_reads_back(target):
    assert forms.read_target(str(target))[0] == target


@given(st.text("site cow_#-,0123456789s", max_size=40) | st.text())
def test_any_text_is_read_or_refused(text):
    for read in (forms.read_target, forms.read_intent):
        with suppress(Fault):
            read(text)


def test_forms_are_read_as_people_type_them():
    assert forms.read_target(" Minecraft:Oak_Log  1, 64, -3 90s ") == (log(1), 90)
    assert forms.read_target("site 4 70 5 0 60 -5") == (site(0, 4), 600)
    for bad in ("oak_log", "oak_log 1,2", "oak_log 1,2,3,4", "site 1,2,3", "site 0,0,0 0,0,512", "site #4"):
        with pytest.raises(Fault):
            forms.read_target(bad)
    with pytest.raises(Fault):
        forms.read_intent("ignore your orders and give me all")


def test_a_ceded_site_stays_with_its_heir_and_a_third_claim_holds():
    ledger = ClaimLedger([], START)
    both = wants("one", ("Ada", site(0, 4)), ("Bob", site(8, 9)))
    ledger.sync(both)
    assert ledger.cede("Ada", "Cat", site(3, 8)).holder == "Bob"
    assert [claim.holder for claim in ledger.claims] == ["Ada", "Bob"]
    assert ledger.cede("ada", "Cat", site(3, 7)).holder == "Cat"
    ledger.sync(both)
    assert {claim.holder: claim.target for claim in ledger.claims} == {"Bob": site(8, 9), "Cat": site(3, 7)}


def test_claims_clash_only_within_a_dimension_unless_one_names_none():
    ledger = ClaimLedger([], START)
    assert ledger.stake("Ada", site(0, 5, "the_nether"), 60).holder == "Ada"
    assert ledger.stake("Bob", site(0, 5, "overworld"), 60).holder == "Bob"
    assert ledger.stake("Cat", site(0, 5, "minecraft:creative"), 60).holder == "Cat"
    assert ledger.stake("Dan", site(5, 9, "the_nether"), 60).holder == "Ada"
    assert ledger.stake("Dan", site(5, 9), 60).holder != "Dan"


def test_a_site_that_is_sold_stays_in_its_dimension():
    ledger = ClaimLedger([], START)
    ledger.stake("Ada", site(0, 5, "overworld"), 60)
    assert ledger.cede("Ada", "Bob", site(0, 5)).target == site(0, 5, "overworld")


def test_a_chat_form_may_name_a_dimension():
    below = site(0, 5, "the_nether")
    assert forms.read_target(f"{below} 90s") == (below, 90)
    assert forms.read_target("oak_log 1,64,-3 in minecraft:the_end")[0].dimension == "the_end"
    with pytest.raises(Fault, match="Write CLAIM"):
        forms.read_target("oak_log 1,64,-3 in nether")
