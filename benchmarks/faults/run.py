"""One fault run, from an empty folder to its record."""

import asyncio
import time
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from threading import Event, Thread

from benchmarks.faults import invariants
from benchmarks.faults.books import read_books
from benchmarks.faults.deliveries import Deliveries
from benchmarks.faults.lanes import ROUND_SECONDS, Deals, Gifts, Goals, Lane, Sentry, Warden
from benchmarks.faults.record import Record
from benchmarks.faults.rig import Rig
from benchmarks.faults.strikes import CUTS, strike
from tests.cli.user import eventually

# The work runs for a seeded time before each fault, so that faults hit every stage of it.
WORK_SECONDS = (0.5, 6)
CATCH_UP_SECONDS = 70


def run(
    folder: Path,
    faults: Sequence[str],
    rng: Random,
    tell: Callable[[str], None],
    outage: Callable[[str], float],
    is_enough: Callable[[], bool] = lambda: False,
) -> Record:
    """`outage` gives the seconds that a fault lasts."""
    with Rig(folder) as rig:
        rig.open()
        if not rig.island and any(name in CUTS for name in faults):
            tell(f"No runtime is cut off in this run, since that needs a network namespace: {rig.why_no_island}.")
        lanes, sentry, warden = [Gifts(rig), Deals(rig), Goals(rig), Deliveries(rig)], Sentry(rig), Warden(rig)
        rig.enter_context(warden.model())
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda each: each.prepare(), [*lanes, sentry, warden]))
        if "kill world" in faults:  # it needs a save to go back to
            rig.stop("world")
            rig.revive()
        rig.settle()
        work = Work(lanes)
        try:
            for number, name in enumerate((name for name in faults if rig.island or name not in CUTS), 1):
                work.may_begin.set()
                time.sleep(rng.uniform(*WORK_SECONDS))
                noted = strike(rig, name, rng, sentry.try_reflex, outage(name))
                work.may_begin.clear()  # only idle bots move to a runtime that has come back
                rig.settle()
                noted.settled = time.time()
                work.check()
                lasted, settling = noted.healed - noted.began, noted.settled - noted.healed
                tell(f"{number}. {name}: over after {lasted:.0f} s, settled {settling:.0f} s later")
                if is_enough():
                    break
            work.finish(rig.record)
        except AssertionError as error:
            place = traceback.extract_tb(error.__traceback__)[-2].name
            rig.record.strikes[-1].aftermath.append(f"The run broke off in {place}: {error}.")
        _close_books(rig)
        return rig.record


class Work:
    def __init__(self, lanes: list[Lane]) -> None:
        self.may_begin, self._is_over = Event(), Event()
        self._lanes = lanes
        self._failures: list[Exception] = []
        # Daemons, so that a run which breaks off does not wait for a swarm that is gone.
        self._threads = [Thread(target=self._keep_working, args=(lane,), daemon=True) for lane in lanes]
        for thread in self._threads:
            thread.start()

    def _keep_working(self, lane: Lane) -> None:
        try:
            lane.keep_working(self.may_begin, self._is_over)
        except Exception as error:
            self._failures.append(error)

    def check(self) -> None:
        if self._failures:
            raise self._failures[0]

    def finish(self, record: Record) -> None:
        """After one more round in each lane, which shows that the swarm still works."""
        calm_since = time.time()
        self.may_begin.set()
        eventually(
            lambda: self.check() or len({r.lane for r in record.rounds if r.began > calm_since}) == len(self._lanes),
            2 * ROUND_SECONDS,
        )
        self._is_over.set()
        for thread in self._threads:
            thread.join()
        self.check()


def _close_books(rig: Rig) -> None:
    """Events and turns that are on their way get time to arrive."""
    deadline = time.monotonic() + CATCH_UP_SECONDS
    awaited = (invariants.everything_ends_once, invariants.trust_is_counted_once, invariants.memory_and_goal_last)

    def have_arrived() -> bool:
        asyncio.run(read_books(rig.record, rig.postgres.url, rig.nats.url))
        return time.monotonic() > deadline or not any(any(check(rig.record)) for check in awaited)

    eventually(have_arrived)
