"""A request and its job on a virtual clock, under lost, repeated, forged and reordered messages."""

import asyncio
import json
from datetime import UTC, datetime, timedelta

from hypothesis import given
from hypothesis import strategies as st

from minehive_coop.social.actions.reading import stored_action
from minehive_coop.social.jobs import transitions as job_transitions
from minehive_coop.social.jobs.transitions import Job
from minehive_coop.social.requests import transitions
from minehive_coop.social.requests.forms import RequestAnswer
from minehive_coop.social.requests.transitions import StoredRequest
from minehive_proto.basics import Outcome
from tests.support.virtual_time import run_virtually

START = datetime(2030, 1, 1, tzinfo=UTC)
BREAD = {"bread": 5}
WORK = {"action": "give", "params": {"item": "bread", "count": 5}}
ANSWERS = [RequestAnswer(success=True), RequestAnswer(success=False), RequestAnswer(success=True, result={"job": "j1"})]
REPORTS = [
    Outcome(status="done", text="Arrived.", data={"received": BREAD}),
    Outcome(status="failed", text="5 bread lay on the ground at 12, 64, -7.", data={"code": "not_received"}),
    Outcome(status="failed", text="Gone.", data={"code": "disconnected"}),
    Outcome(status="timed_out", text="Late."),
    Outcome(status="interrupted", text="Stopped."),
]
messages = st.tuples(st.sampled_from(["Ali", "Bob", "bob", "Eve"]), st.sampled_from(ANSWERS + REPORTS))
# Each message arrives never, once or several times, at any moment.
traffic = st.lists(st.tuples(messages, st.lists(st.floats(0, 60), max_size=3)), max_size=6)
routes = st.sampled_from(["inner", "inbound", "outbound"])


def after(seconds):
    return START + timedelta(seconds=seconds)


class Broker:
    """Ali asks Bob. The rows are kept in memory, and every decision is the real one."""

    def __init__(self, route, away=(0, 0)):
        is_out = route == "outbound"
        names = {"id": "abc123", "ref": "abc123", "sender": "Ali", "target": "Bob", "job": "job"}
        self.request = StoredRequest(**names, **WORK, route=route, is_guest=route == "inbound", deadline=after(30))
        names = {"id": "job", "origin": "", "doer": "Bob", "beneficiary": "Ali"}
        self.job = Job(
            **names,
            action=stored_action(*WORK.values()),
            is_watched=is_out,
            status="running",
            data={},
            deadline=after(70 if is_out else 27),
        )
        self.away = away
        self.endings, self.job_endings, self.said, self.conduct = [], [], [], []

    def run(self, traffic):
        async def deliver(seconds, message):
            await asyncio.sleep(seconds)
            self.act(self.hear, *message)

        async def sweep():
            for _ in range(100):
                await asyncio.sleep(1)
                self.act(self.look)

        async def everything():
            await asyncio.gather(sweep(), *(deliver(at, message) for message, times in traffic for at in times))

        run_virtually(everything())
        return self

    def act(self, handler, *arguments):
        seconds = asyncio.get_running_loop().time()
        self.now = after(seconds)
        if not self.away[0] < seconds < sum(self.away):
            handler(*arguments)

    def hear(self, speaker, message):
        if isinstance(message, RequestAnswer):
            self.apply(transitions.hear_answer(self.request, speaker, message, self.now))
        else:
            self.end_job(job_transitions.judge_report(self.job, speaker, message, self.now))

    def look(self):
        self.end_job(job_transitions.expiry(self.job, self.now))
        self.apply(transitions.advance(self.request, self.job, self.now))

    def end_job(self, ending):
        if ending:
            self.job_endings.append(ending)
            self.job = self.job.model_copy(update={"status": ending.status, "reason": ending.text, "data": ending.data})

    def apply(self, turn):
        if turn:
            if turn.request.status != self.request.status:
                self.endings.append((turn.request.status, self.now))
            if turn.job_seconds is not None:
                sooner = min(self.job.deadline, self.now + timedelta(seconds=turn.job_seconds))
                self.job = self.job.model_copy(update={"deadline": sooner})
            self.request = turn.request
            self.said += turn.says
            self.conduct += [turn.conduct] if turn.conduct else []


@given(routes, traffic, st.tuples(st.integers(0, 40), st.integers(0, 20)))
def test_a_request_and_its_job_each_end_once_even_across_an_outage(route, traffic, away):
    broker = Broker(route, away).run(traffic)
    ((status, ended_at),) = broker.endings
    assert ended_at <= after(max(30, sum(away)))
    assert (len(broker.job_endings), broker.request.is_open) == (1, False)
    assert broker.said == ([] if route == "outbound" else [transitions.answer_form(broker.request)])
    for form in broker.said:
        assert json.loads(form.removeprefix("RES:abc123 "))["success"] == (status == "done")
        assert route != "inbound" or "12, 64" not in form
    if status == "done" and broker.request.result != {"job": "j1"}:
        assert broker.job.delivered == BREAD


@given(routes, traffic)
def test_trust_follows_what_was_seen_and_never_a_refusal_silence_or_outage(route, traffic):
    broker = Broker(route).run(traffic)
    kinds = [conduct.kind for conduct in broker.conduct]
    if broker.job.delivered:
        assert kinds == ["fulfilled"]
    elif broker.request.is_claimed and broker.job.status == "timed_out":
        assert kinds == ["failed"]
    else:
        assert kinds == []


@given(traffic)
def test_only_the_targets_first_answer_in_time_counts(traffic):
    arrivals = {at: message for message, times in traffic for at in times if round(at, 3) == at}
    answers = [
        at for at, (speaker, said) in arrivals.items() if isinstance(said, RequestAnswer) and speaker.lower() == "bob"
    ]
    first = min((at for at in answers if at < 30), default=None)
    everything = [(message, [at]) for at, message in arrivals.items()]
    sifted = [(message, [at]) for at, message in arrivals.items() if at == first or isinstance(message[1], Outcome)]
    assert Broker("outbound").run(everything).request == Broker("outbound").run(sifted).request


def test_silence_times_out_at_30_seconds():
    assert Broker("outbound").run([]).endings == [("timed_out", after(30))]


def test_a_server_that_hangs_counts_against_nobody_and_is_no_reason_to_toss_again():
    job = Broker("inner").job
    ending = job_transitions.judge_report(
        job, "Bob", Outcome(status="failed", text="", data={"code": "no_answer"}), after(6)
    )
    ended = job.model_copy(update={"status": ending.status, "data": ending.data})
    assert (ended.status, ended.is_doers_fault, ended.was_outage) == ("interrupted", False, False)


def test_a_hand_over_that_is_cut_short_says_where_the_items_are():
    job = Broker("inner").job
    cut = Outcome(status="timed_out", text="", data={"tossed": BREAD, "received": {"bread": 2}})
    assert job_transitions.judge_report(job, "Bob", cut, after(27)).text.endswith(
        "5 were tossed, and Ali was seen to pick up 2."
    )
