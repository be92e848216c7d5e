"""Deals under lost, repeated and reordered messages, on a virtual clock."""

import asyncio
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minehive_coop.social.actions.reading import stored_action
from minehive_coop.social.deals import bargaining, forms, fulfilment, job_results, settlement
from minehive_coop.social.deals.bargaining import MAX_ROUNDS, ROUND_TIME, Move
from minehive_coop.social.deals.deal import Deal, Pledge, Round
from minehive_coop.social.deals.fulfilment import JobResult
from minehive_coop.social.deals.terms import Cession, Side
from minehive_coop.social.jobs.transitions import Job
from minehive_proto.agents.messages import API_CALLER
from minehive_proto.basics import Position
from minehive_proto.cooperation.claims import Target
from tests.support.virtual_time import run_virtually

START = datetime(2030, 1, 1, tzinfo=UTC)
WALL = stored_action("build", {"block": "cobblestone", "from": [0, 0, 0], "to": [3, 0, 0]})
SITE = Cession(site=Target.site(Position(x=0, y=0, z=0), Position(x=5, y=5, z=5), None))
IRON, BREAD = Side(items={"iron_ingot": 4}), Side(items={"bread": 10})


def offered(give=IRON, want=BREAD, first=None, foreigner=None, makes=()):
    terms = Round(by="Ada", give=give, want=want, first=first or foreigner)
    parties = {"sender": "Ada", "target": "Bob", "foreigner": foreigner, "pledges": {"Ada": Pledge(makes=list(makes))}}
    times = {"made_at": START, "deadline": START + ROUND_TIME}
    return Deal(id="ab12cd", ref="ab12cd", caller=API_CALLER, rounds=[terms], **parties, **times)


def with_jobs(before, deal):
    """As the store does it: what falls due gets a job, and a foreigner is watched from the start."""
    due = dict(fulfilment.newly_due(before, deal))
    obligations = [
        each.but(job=each.job or f"{index}.{each.attempt}")
        if not each.is_cession and (index in due or (each.party == deal.foreigner and each.is_open and deal.has_begun))
        else each
        for index, each in enumerate(deal.obligations)
    ]
    return deal.but(obligations=obligations)


def advance(deal, results, now):
    """Every job that was ordered runs."""
    running = {each.job for each in deal.obligations if each.job}
    return fulfilment.advance(deal, results, now, is_next=True, running=running)


sides = st.builds(
    Side,
    items=st.dictionaries(st.sampled_from(["bread", "cobblestone", "coal"]), st.integers(1, 4), max_size=2),
    task=st.sampled_from([None, WALL, SITE]),
)
gathering = st.lists(st.just(stored_action("gather", {"item": "coal", "count": 2})), max_size=2)
firsts = st.sampled_from(["Ada", "Bob", None])
openings = st.builds(
    offered, sides, sides.filter(lambda s: not s.is_empty), firsts, st.sampled_from(["Bob", None]), gathering
)
arrivals = st.lists(st.integers(0, 100), max_size=3)  # none if it is lost, several if it is repeated
results = st.just(JobResult("done")) | st.builds(
    JobResult,
    st.sampled_from(["failed", "timed_out", "interrupted"]),
    delivered=st.integers(0, 3),
    blame=st.sampled_from(["doer", "mishap", "receiver", "nobody"]),
    may_repeat=st.booleans(),
    has_tossed=st.booleans(),
)


@st.composite
def moves(draw):
    by = draw(st.sampled_from(["Ada", "Bob", "Bob", "Eve"]))
    kind = draw(st.sampled_from(["accept", "accept", "counter", "counter", "reject"]))
    terms = Round(by=by, give=draw(sides), want=IRON, first=draw(firsts) or "Bob") if kind == "counter" else None
    return Move(by, kind, draw(st.none() | st.integers(1, 3)), terms)


class Record:
    """A deal's row, and every change that was stored."""

    def __init__(self, deal):
        self.deal, self.changes = deal, []

    def apply(self, transition, move=None):
        after = transition(self.deal, START + timedelta(seconds=asyncio.get_running_loop().time()))
        if after != self.deal:
            after = with_jobs(self.deal, after)
            self.changes.append((self.deal, after, move))
            self.deal = after


async def play(deal, sent, endings, cancels, brokers):
    record, ended = Record(deal), {}

    async def at(seconds, transition, move=None):
        await asyncio.sleep(seconds)
        record.apply(transition, move)

    async def broker(start, pause):
        await asyncio.sleep(start)
        while record.deal.is_open:
            for each in record.deal.obligations:  # a job always ends, and is then seen again and again
                if each.key and each.key not in ended and (each.status == "due" or (each.job and record.deal.halted)):
                    ended[each.key] = endings[len(ended) % len(endings)]
            record.apply(bargaining.expire)
            record.apply(lambda deal, now: advance(deal, ended, now))
            await asyncio.sleep(pause)

    async with asyncio.timeout(3000):  # well before the deadline that would end any deal
        await asyncio.gather(
            *(at(t, lambda d, now, m=move: bargaining.answer(d, m, now), move) for move, times in sent for t in times),
            *(at(t, lambda d, _: bargaining.call_off(d, "Cancelled.")) for t in cancels),
            *(broker(*each) for each in brokers),
        )
    record.apply(lambda deal, now: advance(bargaining.expire(deal, now), ended, now))
    return record


@settings(max_examples=250, deadline=None, derandomize=True)
@given(
    deal=openings,
    sent=st.lists(st.tuples(moves(), arrivals), max_size=8),
    accepted=arrivals,
    endings=st.lists(results, min_size=1, max_size=6),
    cancels=st.lists(st.integers(0, 300), max_size=1),
    brokers=st.lists(st.tuples(st.integers(0, 90), st.integers(5, 40)), min_size=1, max_size=3),
)
def test_every_deal_ends_exactly_once(deal, sent, accepted, endings, cancels, brokers):
    record = run_virtually(play(deal, [*sent, (Move("Bob", "accept"), accepted)], endings, cancels, brokers))
    assert [after.is_open for _, after, _ in record.changes] == [True] * (len(record.changes) - 1) + [False]
    assert len(record.deal.rounds) <= MAX_ROUNDS
    assert not any(each.is_open for each in record.deal.obligations)
    said = Counter(form.partition(":")[0] for change in record.changes for _, form in forms.spoken(*change))
    assert said["ACCEPT"] <= 1 and said["SETTLED"] + said["REJECT"] <= 1
    for before, after, move in record.changes:
        assert move is None or (move.by in deal.parties and before.status == "negotiating")
        assert move is None or move.kind == "reject" or move.by == before.turn
        for was, now in zip(before.obligations, after.obligations, strict=False):
            assert was.is_open or was == now
        for _, each in fulfilment.newly_due(before, after):
            if each.purpose == "deliver" and after.terms.first not in (None, each.party):
                assert not any(other.is_open for other in after.deliveries(after.terms.first))
    for conduct in settlement.conduct(record.deal):
        if conduct.kind == "betrayed":
            assert record.deal.share_delivered(conduct.observer) > record.deal.share_delivered(conduct.subject)
        if all(each.blame == "nobody" for each in endings):
            assert conduct.kind == "kept"


def carried_out(deal, *endings):
    """Each ending is that of the first obligation that is due."""
    deal = bargaining.answer(deal, Move("Bob", "accept"), START)
    for ending in (None, *endings):
        seen = {next(each.key for each in deal.obligations if each.status == "due"): ending} if ending else {}
        deal = with_jobs(deal, advance(deal, seen, START))
        deal = with_jobs(deal, advance(deal, {}, START))
    return deal


DONE, OUTAGE = JobResult("done"), JobResult("interrupted", may_repeat=True)
DODGED = JobResult("failed", blame="receiver", has_tossed=True)


def short(delivered, blame="doer"):
    return JobResult("timed_out", delivered=delivered, blame=blame)


@pytest.mark.parametrize(
    ("first", "endings", "status", "verdicts"),
    [
        ("Ada", [DONE, DONE], "kept", {"Ada": "kept", "Bob": "kept"}),
        ("Ada", [DONE, short(0)], "betrayed", {"Ada": "kept", "Bob": "betrayed"}),
        ("Ada", [DONE, short(1)], "betrayed", {"Ada": "kept", "Bob": "betrayed"}),
        ("Ada", [DONE, short(9)], "failed", {"Ada": "kept", "Bob": "failed"}),
        ("Ada", [DONE, JobResult("interrupted")], "interrupted", {"Ada": "kept"}),
        ("Ada", [short(3, "receiver"), short(0)], "betrayed", {"Bob": "betrayed"}),
        ("Ada", [short(2, "nobody"), short(5)], "failed", {"Bob": "kept"}),
        ("Bob", [short(0)], "failed", {"Bob": "failed"}),
        ("Bob", [short(3), DONE], "failed", {"Bob": "failed"}),
        ("Bob", [DONE, OUTAGE, DONE], "kept", {"Ada": "kept", "Bob": "kept"}),
        ("Bob", [DONE, short(0), DONE], "failed", {"Ada": "failed"}),
        ("Bob", [DONE, short(0), short(0)], "failed", {"Ada": "failed", "Bob": "kept"}),
        ("Bob", [DONE, short(0, "nobody"), short(0)], "failed", {"Ada": "failed", "Bob": "kept"}),
        ("Bob", [DONE, short(0, "receiver"), DONE], "failed", {}),
        ("Bob", [DONE, DODGED], "failed", {"Bob": "kept"}),
    ],
)
def test_a_deal_with_a_player_is_settled_by_what_arrived(first, endings, status, verdicts):
    deal = carried_out(offered(first=first, foreigner="Bob"), *endings)
    assert (deal.status, {each.subject: each.kind for each in settlement.conduct(deal)}) == (status, verdicts)


@pytest.mark.parametrize(
    ("first", "foreigner", "endings", "status", "site"),
    [
        (None, None, [DONE, DONE], "kept", "done"),
        (None, None, [short(0)], "failed", "dropped"),
        ("Ada", "Bob", [DONE, short(0)], "betrayed", "done"),
        ("Bob", "Bob", [DONE, JobResult("failed"), DONE], "failed", "failed"),
    ],
)
def test_a_site_passes_once_it_is_paid_for_unless_its_holder_goes_first(first, foreigner, endings, status, site):
    deal = carried_out(offered(give=Side(task=SITE), first=first, foreigner=foreigner), *endings)
    assert (deal.status, deal.deliveries("Ada")[0].status) == (status, site)
    assert any(each.purpose == "refund" for each in deal.obligations) == (site == "failed")


def priced(give, want, **prices):
    deal = offered(Side(items=give), Side(items=want), first="Ada", foreigner="Bob")
    return deal.but(pledges={"Ada": Pledge(prices=prices)})


def test_trifles_in_the_terms_do_not_hide_a_theft():
    goods = {"coal": 4, "dirt": 1, "stick": 1, "cobblestone": 1}
    deal = carried_out(priced(goods, {"bread": 3}, coal=10, bread=15), DONE, short(0, "receiver"))
    assert fulfilment.owed(deal, *deal.deliveries("Bob")) == 3
    deal = carried_out(priced(goods, {"bread": 3}, coal=10, bread=15), DONE, short(0, "receiver"), short(0))
    assert (deal.status, deal.balance) == ("betrayed", -40)
    price = priced({"coal": 4}, {"dirt": 1, "stick": 1, "diamond": 1}, diamond=600)
    assert carried_out(price, DONE, DONE, DONE, short(0)).status == "betrayed"


def test_part_of_the_goods_is_never_free():
    deal = carried_out(priced({"coal": 8}, {"iron_ingot": 1}), short(7, "receiver"), short(0))
    assert deal.status == "betrayed"


def test_the_balance_is_what_a_player_gave_beyond_what_it_got():
    deal = priced({"coal": 4}, {"iron_ingot": 1}, coal=10, iron_ingot=70)
    assert deal.balance == carried_out(deal).balance == -40
    assert carried_out(deal, DONE, DONE).balance == 30
    assert carried_out(deal, DODGED).but(status="failed").balance == -40
    paid_first = deal.but(rounds=[deal.terms.but(first="Bob")])
    assert paid_first.balance == carried_out(paid_first, DONE, short(0), DONE).balance == 0


def test_a_player_is_told_to_pay_only_once_the_bot_watches():
    struck = bargaining.answer(offered(foreigner="Bob"), Move("Bob", "accept"), START)
    ordered = with_jobs(struck, advance(struck, {}, START))
    assert forms.spoken(struck, ordered, None) == []
    assert fulfilment.advance(ordered, {}, START, is_next=True, running=()) == ordered
    [(_, form)] = forms.spoken(ordered, advance(ordered, {}, START), None)
    assert form.startswith("DUE:")


def test_a_toss_that_our_outage_hid_is_no_debt():
    (each,) = carried_out(deal := offered(first="Ada", foreigner="Bob")).deliveries("Ada")
    parties = {"origin": "deal", "doer": "Ada", "beneficiary": "Bob", "is_watched": False}
    job = Job(id="1", **parties, action=each.task, status="interrupted", data={"code": "outage"}, deadline=START)
    unseen = job_results.after_outage(each, job, gain=-4)
    deal = carried_out(deal, unseen)
    assert [each.status for each in deal.obligations] == ["interrupted", "waiting"], "Bob is never told to pay"
    deal = advance(deal, {deal.obligations[1].job: short(0)}, START)
    assert (deal.is_open, settlement.conduct(deal)) == (False, [])


def test_a_late_or_repeated_answer_changes_nothing():
    deal, counter = offered(), Move("Bob", "counter", terms=Round(by="Bob", give=BREAD, want=Side(items={"coal": 9})))
    assert bargaining.answer(deal, Move("Bob", "accept"), START + 2 * ROUND_TIME) == deal
    third = bargaining.answer(bargaining.answer(deal, counter, START), Move("Ada", "counter", 2, deal.terms), START)
    assert len(third.rounds) == 3
    assert (
        bargaining.answer(third, counter, START) == third == bargaining.answer(third, Move("Bob", "accept", 1), START)
    )


def test_haggling_is_bounded():
    deal = offered()
    while deal.is_open:
        deal = bargaining.answer(
            deal, Move(deal.turn, "counter", len(deal.rounds), deal.terms.turned(deal.turn)), START
        )
    assert (deal.status, len(deal.rounds)) == ("refused", MAX_ROUNDS)
