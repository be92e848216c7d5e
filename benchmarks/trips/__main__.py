"""Seeded trips in vanilla saves, to caves, ravines, islands and treetops: `python -m benchmarks.trips SAVE...`.

The places are drawn from the saves' blocks alone, and the server says who arrived and who died.
"""

import argparse
import statistics
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.scale.walkers import HOSTS
from benchmarks.trips.playing import Ending, play
from benchmarks.trips.trip import draw


def summary(endings: list[Ending]) -> str:
    seconds = [ending.seconds for ending in endings if ending.arrived] or [0]
    arrived, died = sum(ending.arrived for ending in endings), sum(ending.died for ending in endings)
    return (
        f"{arrived} of {len(endings)} arrived ({arrived / len(endings):.1%}), {died} died; "
        f"median {statistics.median(seconds):.0f} s, longest {max(seconds):.0f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("saves", nargs="+", type=lambda text: Path(text).resolve())
    parser.add_argument("--trips", type=int, default=75, help="in each save")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--host", choices=HOSTS, default="minehive")
    parser.add_argument("--bots", type=int, default=25, help="how many are under way at once in a save")
    parser.add_argument("--at-once", type=int, default=2, help="how many saves share the machine")
    parser.add_argument("--monsters", action="store_true", help="let them spawn, besides those that the save holds")
    options = parser.parse_args()

    def play_in(save: Path) -> list[Ending]:
        trips = draw(save, options.trips, options.seed)
        endings, rates = play(HOSTS[options.host], save, trips, options.bots, monsters=options.monsters)
        print(f"{save.name}: {summary(endings)}; {rates}", flush=True)
        return endings

    with ThreadPoolExecutor(options.at_once) as pool:
        endings = [ending for each in pool.map(play_in, options.saves) for ending in each]
    for kind in sorted({kind for ending in endings for kind in ending.trip.kinds}):
        print(f"From or to {kind}: {summary([ending for ending in endings if kind in ending.trip.kinds])}")
    print(f"{options.host}: {summary(endings)}")


if __name__ == "__main__":
    main()
