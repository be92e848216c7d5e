"""What must hold whatever was broken. Each check yields one sentence for every breach."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import pairwise

from benchmarks.faults.lanes import OPEN
from benchmarks.faults.record import Login, Record, Round, Strike
from benchmarks.faults.strikes import AIMED
from minehive_gateway.placement.login_queue import FIRST_SPACING_SECONDS

RETURN_SECONDS = 10
# From its turn in the queue to the server's door, a login takes a varying moment.
PACE_SLACK_SECONDS = 1
# A drained bot must be at the server's door again within this long.
DRAIN_GAP_SECONDS = 2
# Keep-alives are 15 s apart and awaited for 30 s, so a server that hangs for longer than this may lose its players.
KEEP_ALIVE_SECONDS = 15


def returns(record: Record, strike: Strike) -> list[Login]:
    """The first login elsewhere of each bot that the fault displaced."""
    later = [each for each in record.logins if each.opened > strike.began and each.runtime != strike.runtime]
    firsts = (next((each for each in later if each.bot == bot), None) for bot in strike.displaced)
    return sorted(filter(None, firsts), key=lambda login: login.opened)


def absence(record: Record, login: Login) -> float:
    """How long before it the bot's last connection had ended."""
    return login.opened - max(
        each.closed for each in record.logins if each.bot == login.bot and each.opened < login.opened
    )


def bots_return_in_time(record: Record) -> Iterator[str]:
    for strike in record.strikes:
        if strike.died is None:
            continue
        back = returns(record, strike)
        if not back or len(back) < len(strike.displaced):
            yield f"{strike.name}: only {len(back)} of {len(strike.displaced)} bots came back elsewhere."
        elif strike.name == "drain runtime":
            if (longest := max(absence(record, login) for login in back)) > DRAIN_GAP_SECONDS:
                yield f"{strike.name}: a bot was out of the game for {longest:.1f} s."
        elif (delay := back[0].opened - strike.died) > RETURN_SECONDS:
            yield f"{strike.name}: the first bot came back after {delay:.1f} s."
        elif (
            abs((span := back[-1].opened - back[0].opened) - FIRST_SPACING_SECONDS * (len(back) - 1))
            > PACE_SLACK_SECONDS
        ):
            yield f"{strike.name}: {len(back)} logins took {span:.1f} s, which is not the queue's pace."


def one_owner_and_no_login_fight(record: Record) -> Iterator[str]:
    owners = defaultdict(list)
    for event in sorted(record.outbox, key=lambda event: event["at"]):
        if event["type"] == "agent.state":
            facts = event["data"]
            owners[facts["agent"]].append((datetime.fromisoformat(event["at"]).timestamp(), facts["runtime"]))
            if facts["state"] == "failed":
                yield f"{facts['agent']} gave up: {facts['reason']}"
    for login in record.logins:
        owner = next((runtime for at, runtime in reversed(owners[login.bot]) if at <= login.opened), None)
        if record.runtimes.get(owner) != login.runtime:
            yield f"{login.runtime} logged {login.bot} in without its lease."
    for bot in owners:
        for older, newer in pairwise(each for each in record.logins if each.bot == bot):
            hit = {strike.runtime for strike in record.strikes if strike.began <= newer.opened <= strike.settled}
            if older.closed > newer.opened + PACE_SLACK_SECONDS and older.runtime not in hit:
                yield f"{newer.runtime} logged {bot} in while a healthy {older.runtime} had it in the game."


def an_outage_moves_nobody(record: Record) -> Iterator[str]:
    for strike in record.strikes:
        if strike.runtime is None and strike.name != "kill world" and not _cuts_connections(strike):
            for login in record.logins:
                if strike.began <= login.opened <= strike.settled:
                    yield f"{strike.name}: {login.bot} logged in again."


def _cuts_connections(strike: Strike) -> bool:
    return strike.name in AIMED and strike.healed - strike.began > KEEP_ALIVE_SECONDS


def the_swarm_recovers(record: Record) -> Iterator[str]:
    for strike in record.strikes:
        for trouble in strike.aftermath:
            yield f"{strike.name}: {trouble}"


def everything_ends_once(record: Record) -> Iterator[str]:
    told = defaultdict(list)
    for event in record.outbox:
        kind, _, what = event["type"].partition(".")
        if what == "ended" and kind in record.rows:
            told[kind, event["data"][kind]].append(event["data"]["status"])
    stored = {}
    for kind, rows in record.rows.items():
        for row in rows:
            stored[row["id"]] = row["status"]
            if row["status"] in OPEN or told[kind, row["id"]] != [row["status"]]:
                yield f"The {kind} {row['id']} is {row['status']}, and its endings are {told[kind, row['id']]}."
    for each in record.rounds:
        for id, shown in each.endings.items():
            if stored.get(id) != shown:
                yield f"{id} was shown as {shown}, and is stored as {stored.get(id)}."
    if lost := {event["id"] for event in record.outbox} - {event["id"] for event in record.stream}:
        yield f"{len(lost)} events never reached the stream."


def nothing_is_handed_over_twice(record: Record) -> Iterator[str]:
    for each in lasting(record):
        for moved in each.transfers:
            if max(moved.left_giver, moved.reached_receiver) > moved.agreed:
                yield f"{each.lane} {each.endings}: {moved}."


def deliveries_are_counted_truly(record: Record) -> Iterator[str]:
    """A goal may say that it cannot tell, but only if a fault struck while it ran."""
    for each in lasting(record):
        was_struck = any(each.began <= strike.settled and strike.began <= each.ended for strike in record.strikes)
        for moved in (moved for moved in each.transfers if moved.counted is not None):
            if not moved.counted <= moved.reached_receiver <= moved.counted + moved.unknown:
                yield f"A delivery was misreported: {each.endings}: {moved}."
            elif moved.counted < moved.agreed and not was_struck:
                yield f"A delivery fell short with nothing broken: {each.endings}: {moved}."


def success_is_what_the_server_shows(record: Record) -> Iterator[str]:
    """No fault is a reason for a goal to fail. And a lane that never succeeds would pass every other check."""
    reasons = {row["id"]: row["reason"] for row in record.rows["goal"]}
    succeeded = set()
    for each in lasting(record):
        if each.endings and set(each.endings.values()) <= {"done", "kept"}:
            succeeded.add(each.lane)
            if not each.is_met:
                yield f"{each.lane} {each.endings}: the server shows less: {each.transfers}."
        elif each.lane == "goals" and each.endings:
            yield f"A goal was not met: {each.endings} {[reasons.get(id) for id in each.endings]}"
    for lane in {"gifts", "deals", "goals", "deliveries"} - succeeded:
        yield f"None of the {lane} ever succeeded."


def trust_is_counted_once(record: Record) -> Iterator[str]:
    entered = Counter((row["source"], row["subject"]) for row in record.ledger)
    due = [
        (f"request {r['id']}", r["target"])
        for r in record.rows["request"]
        if (r["action"], r["status"]) == ("give", "done")
    ]
    due += [
        (f"deal {r['id']}", r[party])
        for r in record.rows["deal"]
        if r["status"] == "kept"
        for party in ("sender", "target")
    ]
    for source, subject in {(source, subject.lower()) for source, subject in due} | set(entered):
        if entered[source, subject] != 1:
            yield f"The ledger has {entered[source, subject]} entries on {subject} for {source}."
    if {row["id"] for row in record.ledger} != {e["id"] for e in record.outbox if e["type"] == "trust.observed"}:
        yield "The ledger does not hold exactly the broker's trust events."
    if Counter(row["subject"] for row in record.ledger) != Counter(record.tallies):
        yield "The counts of events differ from the ledger."


def an_outage_counts_against_nobody(record: Record) -> Iterator[str]:
    reasons = {f"{kind} {row['id']}": row["reason"] for kind, rows in record.rows.items() for row in rows}
    rolled_back = {id for each in record.rounds if _was_rolled_back(record, each) for id in each.endings}
    for row in record.ledger:
        if row["kind"] in ("failed", "betrayed") and row["source"].split()[1] not in rolled_back:
            yield f"{row['subject']} has {row['kind']} in {row['source']}: {reasons.get(row['source'])}"


def reflexes_go_on(record: Record) -> Iterator[str]:
    for strike in record.strikes:
        if strike.reflex_worked is False:
            yield f"{strike.name}: the sentry left a zombie standing."


def memory_and_goal_last(record: Record) -> Iterator[str]:
    for lacking in {what for _, each in record.prompts for what in each}:
        yield f"A prompt lacked the bot's {lacking}."
    if not record.prompts or record.prompts[-1][0] < record.strikes[-1].settled:
        yield "The bot no longer pursued its goal."


def lasting(record: Record) -> list[Round]:
    return [each for each in record.rounds if not _was_rolled_back(record, each)]


def _was_rolled_back(record: Record, round: Round) -> bool:
    """A game server that is killed goes back to its last save, with every inventory."""
    kills = (strike for strike in record.strikes if strike.name == "kill world")
    return any(round.began <= kill.healed and kill.began <= round.ended for kill in kills)


Check = Callable[[Record], Iterator[str]]
OF_SPEED: tuple[Check, ...] = (bots_return_in_time,)
OF_TRUTH: tuple[Check, ...] = (
    one_owner_and_no_login_fight,
    an_outage_moves_nobody,
    the_swarm_recovers,
    everything_ends_once,
    nothing_is_handed_over_twice,
    deliveries_are_counted_truly,
    success_is_what_the_server_shows,
    trust_is_counted_once,
    an_outage_counts_against_nobody,
    reflexes_go_on,
    memory_and_goal_last,
)
