"""Breaks a working swarm again and again, and checks what must hold: `python -m benchmarks.faults`.

Nine bots on two runtimes make gifts, deals, goals and deliveries. Each fault is undone before the next one comes.
SIGTERM ends the run after the fault in hand, and it is judged so far.
"""

import argparse
import json
import os
import signal
import statistics
import sys
import tempfile
from collections import Counter
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from random import Random
from threading import Event

from benchmarks.faults import invariants
from benchmarks.faults.record import Record
from benchmarks.faults.run import run
from benchmarks.faults.strikes import FAULTS, durations, schedule


def tell(line: str) -> None:
    print(f"{line} (load {os.getloadavg()[0]:.0f})", flush=True)


def describe(record: Record) -> None:
    for kind, rows in record.rows.items():
        print(f"{kind}s: {dict(Counter(row['status'] for row in rows))}")
    tried = [strike.reflex_worked for strike in record.strikes if strike.reflex_worked is not None]
    print(f"{len(record.logins)} logins, {len(record.ledger)} trust events, {len(record.prompts)} turns")
    print(f"Reflexes worked in {sum(tried)} of {len(tried)} outages")
    lost = sum(
        moved.left_giver > moved.reached_receiver for each in invariants.lasting(record) for moved in each.transfers
    )
    print(f"Hand-overs that left items on the ground: {lost}")
    deliveries = [moved for each in invariants.lasting(record) for moved in each.transfers if moved.counted is not None]
    unknown = sum(moved.unknown > 0 for moved in deliveries)
    print(f"Deliveries whose fate was reported as unknown: {unknown} of {len(deliveries)}")
    for strike in record.strikes:
        if strike.died and (back := invariants.returns(record, strike)):
            first, last = (login.opened - strike.died for login in (back[0], back[-1]))
            away = statistics.median(invariants.absence(record, login) for login in back)
            out = f", each away for about {away:.2f} s" if strike.name == "drain runtime" else ""
            print(f"{strike.name}: {len(back)} bots back after {first:.1f} to {last:.1f} s{out}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--faults", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", action="append", choices=FAULTS, metavar="FAULT", help=", ".join(FAULTS))
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="a new folder for the logs and the record")
    options = parser.parse_args()
    rng, enough = Random(options.seed), Event()
    signal.signal(signal.SIGTERM, lambda *_: enough.set())
    if options.keep:
        options.keep.mkdir(parents=True)
    with nullcontext(options.keep) if options.keep else tempfile.TemporaryDirectory() as folder:
        faults = schedule(rng, options.faults, options.only or list(FAULTS))
        record = run(Path(folder).resolve(), faults, rng, tell, durations(rng), enough.is_set)
        (Path(folder) / "record.json").write_text(json.dumps(asdict(record)))
    describe(record)
    breaches = {check.__name__: list(check(record)) for check in (*invariants.OF_SPEED, *invariants.OF_TRUTH)}
    for name, found in breaches.items():
        print(f"{'BROKEN' if found else 'held'}: {name.replace('_', ' ')}", *found, sep="\n  ")
    sys.exit(any(breaches.values()))


if __name__ == "__main__":
    main()
