"""A player stands still in the open for three nights, with one guard: `python -m benchmarks.guard SAVE...`."""

import argparse
import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.real_land import dry_places
from benchmarks.swarm import MARK, TickRate, position, swarm
from minehive._servers.world import SourceSave
from tests.support.player import Player
from tests.support.stack import Stack

WARD, GUARD = "Sam", "Guard"
KITS = {"nothing": {}, "sword": {"stone_sword": 1, "bread": 16}}
DUSK, DAY_TICKS = 12_500, 24_000
# Until two minutes after sunrise, when what burns has burnt.
NIGHT_TICKS = 13_000
LOOK_SECONDS = 1


def number(stack: Stack, command: str) -> float:
    return float(re.findall(r"\d+(?:\.\d+)?", stack.rcon(command))[-1])


def has_died(stack: Stack, name: str) -> bool:
    """Since it was last asked."""
    was_marked = "Removed" in stack.rcon(f"effect clear {name} {MARK}")
    stack.rcon(f"effect give {name} {MARK} infinite")
    return not was_marked


def watch(stack: Stack, title: str, nights: int, *, is_guarded: bool) -> bool:
    """Prints each wound of the player. Returns whether the player lived."""
    rate, began = TickRate(stack), number(stack, "time query gametime")
    health, wounds, guard_deaths, ticks = 20.0, 0.0, 0, 0.0
    lives = True
    while lives and ticks < (nights - 1) * DAY_TICKS + NIGHT_TICKS:
        time.sleep(LOOK_SECONDS)
        ticks = number(stack, "time query gametime") - began
        lives = not has_died(stack, WARD)
        if is_guarded and has_died(stack, GUARD):
            guard_deaths += 1
            print(f"{title}, {ticks / 20:.0f} s: the guard has died", flush=True)
        before, health = health, number(stack, f"data get entity {WARD} Health")
        if health < before:
            wounds += before - health
            print(f"{title}, {ticks / 20:.0f} s: {WARD} has {health:.1f} health", flush=True)
    print(
        f"{title}: {WARD} {'lived' if lives else 'died'} after {ticks / 1200:.1f} min, and lost {wounds:.0f} health "
        f"in all. The guard died {guard_deaths} times. {rate}",
        flush=True,
    )
    return lives


def play(origin: SourceSave, options: argparse.Namespace) -> bool:
    with swarm([GUARD], {}, flat=False, origin=origin) as stack:
        stack.api.put(f"/v1/roles/{WARD}", json={"role": "operator"}).raise_for_status()
        ward = Player(stack, WARD)
        try:
            for item, count in KITS[options.kit].items():
                stack.rcon(f"give {GUARD} {item} {count}")
            if options.unguarded:
                stack.api.delete(f"/v1/agents/{GUARD}").raise_for_status()
            else:
                time.sleep(2)
                ward.say(f'{GUARD} !guard("{WARD}")')
                ward.hears(GUARD, "Guarding")
            for rule in ("doDaylightCycle", "doMobSpawning", "doWeatherCycle"):
                stack.rcon(f"gamerule {rule} true")
            for command in ("difficulty normal", f"time set {DUSK}", f"effect give @a {MARK} infinite"):
                stack.rcon(command)
            x, _, z = position(stack, WARD)
            title = f"{origin.folder.name} at {x:.0f},{z:.0f}"
            return watch(stack, title, options.nights, is_guarded=not options.unguarded)
        finally:
            ward.leave()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("saves", nargs="+", type=lambda text: Path(text).resolve())
    parser.add_argument("--places", type=int, default=4, help="all are played at once")
    parser.add_argument("--seed", type=int, default=1, help="draws the places")
    parser.add_argument("--nights", type=int, default=3)
    parser.add_argument("--kit", choices=KITS, default="sword", help="what the guard is given")
    parser.add_argument("--unguarded", action="store_true", help="the control: the guard leaves at once")
    options = parser.parse_args()
    places = dry_places(options.saves, options.places, options.seed)
    with ThreadPoolExecutor(len(places)) as pool:
        lived = list(pool.map(lambda place: play(place, options), places))
    print(f"{sum(lived)} of {len(lived)} players lived")


if __name__ == "__main__":
    main()
