"""The short form of benchmarks/faults: parts of a swarm die during goals and trades, and the work goes on."""

import copy
import warnings
from random import Random

import pytest

from benchmarks.faults import invariants
from benchmarks.faults.record import Login
from benchmarks.faults.run import run
from tests.support.outcomes import note_play

FAULTS = ("kill coop", "kill node", "wipe nats", "kill postgres", "kill brain", "cut bus", "freeze toss")
OUTAGE_SECONDS = {"kill postgres": 7, "freeze toss": 5}  # the first is longer than a lease

pytestmark = pytest.mark.timeout(900)


@pytest.fixture(scope="module")
def record(tmp_path_factory):
    def tell(line):
        if "namespace" in line:
            warnings.warn(line, stacklevel=1)

    return run(tmp_path_factory.mktemp("faults"), FAULTS, Random(1), tell, lambda name: OUTAGE_SECONDS.get(name, 0))


@pytest.mark.parametrize("check", invariants.OF_TRUTH)
def test_it_holds(record, check):
    note_play()  # the record was played before this test began
    assert list(check(record)) == []


def first(things, **facts):
    return next(each for each in things if all(dict_of(each).get(name) == value for name, value in facts.items()))


def dict_of(thing):
    return thing if isinstance(thing, dict) else vars(thing)


def last_gift(record):
    return first(reversed(record.rounds), lane="gifts")


def change_last_delivery(**facts):
    return lambda record: dict_of(first(reversed(record.rounds), lane="deliveries").transfers[0]).update(facts)


def log_in_elsewhere(record):
    last = record.logins[-1]
    other = next(login.runtime for login in record.logins if login.runtime != last.runtime)
    last.closed = float("inf")
    record.logins.append(Login(last.bot, other, record.strikes[-1].settled + 1))


def log_in_during_an_outage(record):
    record.logins[0].opened = first(record.strikes, name="wipe nats").began


BREACHES = {
    "the first bot came back after": lambda r: dict_of(first(r.strikes, name="kill node")).update(died=0.1),
    "bots came back elsewhere": lambda r: first(r.strikes, name="kill node").displaced.append("Nobody"),
    "without its lease": log_in_elsewhere,
    "had it in the game": log_in_elsewhere,
    "gave up": lambda r: first(r.outbox, type="agent.state")["data"].update(state="failed"),
    "logged in again": log_in_during_an_outage,
    "ended too": lambda r: r.strikes[0].aftermath.append("gateway ended too."),
    "its endings are ['done', 'done']": lambda r: r.outbox.extend(list(r.outbox)),
    "its endings are []": lambda r: r.outbox.remove(first(r.outbox, type="deal.ended")),
    "is running": lambda r: r.rows["goal"][0].update(status="running"),
    "was shown as refused": lambda r: last_gift(r).endings.update(dict.fromkeys(last_gift(r).endings, "refused")),
    "never reached the stream": lambda r: r.stream.clear(),
    "left_giver=6": lambda r: dict_of(last_gift(r).transfers[0]).update(left_giver=6),
    "reached_receiver=6": change_last_delivery(reached_receiver=6, counted=6),
    "was misreported": change_last_delivery(counted=0),
    "fell short with nothing broken": change_last_delivery(counted=0, unknown=3),
    "the server shows less": lambda r: dict_of(last_gift(r)).update(is_met=False),
    "A goal was not met": lambda r: first(r.rounds, lane="goals").endings.update(other="failed"),
    "ever succeeded": lambda r: r.rounds.clear(),
    "The ledger has 2 entries": lambda r: r.ledger.append(r.ledger[0]),
    "The ledger has 0 entries": lambda r: r.ledger.clear(),
    "exactly the broker's trust events": lambda r: r.outbox.remove(first(r.outbox, type="trust.observed")),
    "differ from the ledger": lambda r: r.tallies.update(stranger=1),
    "has betrayed": lambda r: r.ledger[0].update(kind="betrayed"),
    "left a zombie standing": lambda r: dict_of(r.strikes[0]).update(reflex_worked=False),
    "lacked the bot's place": lambda r: r.prompts[0][1].append("place"),
    "no longer pursued": lambda r: r.prompts.clear(),
}


@pytest.mark.parametrize("words", BREACHES)
def test_a_breach_is_found(record, words):
    record = copy.deepcopy(record)
    BREACHES[words](record)
    assert any(words in found for check in (*invariants.OF_SPEED, *invariants.OF_TRUTH) for found in check(record))
