"""Items from empty hands on vanilla saves, with monsters on: `python -m benchmarks.any_item CASE SAVE...`.

sample      Seeded items among those whose sources the saves hold, each by four bots in a world of its own.
everything  Eight bots put one of each such item into chests, for an hour.
"""

import argparse
import json
import os
import random
import re
import statistics
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from benchmarks.hive import Trial, play_goal
from benchmarks.nether import joined
from benchmarks.real_land import dry_places
from benchmarks.swarm import MARK, TickRate, swarm
from minehive._processes.programs import provide
from minehive._servers.world import SourceSave
from minehive_game.data import load
from minehive_game.habitats import occurs_in
from minehive_game.words.columns import parse_column
from minehive_planner.availability import availability, ways_within_reach
from minehive_planner.catalogue import possible
from minehive_planner.way import Origin
from minehive_proto.basics import OVERWORLD
from tests.cli.user import eventually
from tests.support.game import Game
from tests.support.stack import Stack

GAME = load("1.21.4")
# A block in fewer chunks than this is a stray, such as a village's potted cactus.
LEAST_CHUNKS = 3
SPAWNING = {file.stem for file in (Path(__file__).parents[1] / "world/minehive_world/mobs/monsters").glob("*.js")}
LOOK_SECONDS = 60


@cache
def census_of(save: Path) -> dict[str, dict[str, int]]:
    programs = provide()
    command = [programs.node, Path(__file__).with_name("save-sources.js"), save]
    found = subprocess.run(command, env=os.environ | programs.node_settings(), capture_output=True, check=True)
    return dict(json.loads(found.stdout))


def items_in(save: Path, nether: Path | None = None) -> list[str]:
    """Monsters spawn anywhere, and a generated Nether has everything."""
    census = census_of(save)

    def is_there(origin: Origin) -> bool:
        if not occurs_in(origin.name, OVERWORLD):
            return not nether or census_of(nether)["blocks"].get(origin.name, 0) >= LEAST_CHUNKS
        if origin.is_animal:
            return origin.name in census["creatures"] or origin.name in SPAWNING
        return origin.name not in GAME.blocks or census["blocks"].get(origin.name, 0) >= LEAST_CHUNKS

    ways = [way for way in ways_within_reach(GAME, OVERWORLD) if not way.origin or is_there(way.origin)]
    return sorted(item for item in possible(ways, ())[1] if item in GAME.items and availability(GAME)[item].way)


def let_nature_run(stack: Stack) -> None:
    for rule in ("doDaylightCycle", "doMobSpawning", "doWeatherCycle"):
        stack.rcon(f"gamerule {rule} true")


def play(items: dict[str, int], origin: SourceSave, options: argparse.Namespace) -> Trial:
    names = [f"Bot{number + 1}" for number in range(options.bots or 4)]
    title = "{} on {} at {},{}".format(", ".join(items), origin.folder.name, *origin.spawn)
    with tempfile.TemporaryDirectory() as folder:
        save = SourceSave(joined(origin.folder, options.nether, Path(folder)), origin.spawn)
        with swarm(names, {}, flat=False, origin=save) as stack:
            let_nature_run(stack)
            return play_goal(stack, title, items, names, shows_steps=options.steps, limit=options.limit or 1200)


def play_all(title: str, runs: list[tuple[dict[str, int], SourceSave]], options: argparse.Namespace) -> None:
    with ThreadPoolExecutor(options.at_once) as pool:
        trials = list(pool.map(lambda run: play(*run, options), runs))
    met = [trial.seconds for trial in trials if trial.is_met]
    median = f", median of those {statistics.median(met):.0f} s" if met else ""
    print(f"{title}: {len(met)} of {len(trials)} met{median}", flush=True)


def sample(options: argparse.Namespace) -> None:
    rng, pools = random.Random(options.seed), {save: items_in(save, options.nether) for save in options.saves}
    everything = sorted(set().union(*pools.values()))
    runs, count = [], options.count or 60
    places = {save: dry_places([save], count, options.seed) for save in options.saves}
    for item in rng.sample(everything, count):
        save = rng.choice([save for save, items in pools.items() if item in items])
        runs.append(({item: 1}, places[save].pop()))
    print(f"Drawn from {len(everything)}: {', '.join(item for items, _ in runs for item in items)}", flush=True)
    play_all("Seeded items", runs, options)


def kinds_in(stack: Stack, chests: list[dict]) -> set[str]:
    """The goal only says where its chests are. What they hold is asked of the server."""
    held = (stack.rcon("data get block {x:.0f} {y:.0f} {z:.0f} Items".format(**chest["position"])) for chest in chests)
    return {name for text in held for name in re.findall(r'id: "minecraft:(\w+)"', text)} & GAME.items.keys()


def everything(options: argparse.Namespace) -> None:
    save, names = options.saves[0], [f"Bot{number + 1}" for number in range(options.bots or 8)]
    items = items_in(save)
    body = {"items": dict.fromkeys(items, 1), "in_chests": True, "timeout_seconds": options.limit or 3600}
    with swarm(names, {}, flat=False, origin=SourceSave(save, options.spawn)) as stack:
        let_nature_run(stack)
        stack.start("coop")
        game, rate = Game(stack), TickRate(stack)
        goal = eventually(lambda: (answer := stack.api.post("/v1/goals", json=body)).is_success and answer.json())
        stack.rcon(f"effect give @a {MARK} infinite")
        shown, deaths = set[str](), 0
        while goal["status"] in ("queued", "running"):
            time.sleep(max(1, min(LOOK_SECONDS, body["timeout_seconds"] + 2 - goal["seconds"])))
            goal = game.goal(goal)
            ended = [step for step in goal["plan"]["steps"] if step["ended_seconds"] and step["started_seconds"]]
            for step in sorted(ended, key=lambda step: step["started_seconds"]) if options.steps else ():
                if step["id"] not in shown:
                    shown.add(step["id"])
                    print(_told(step))
            deaths += sum(_has_died(stack, name) for name in names)
            worked = sum(step["ended_seconds"] - step["started_seconds"] for step in ended)
            print(
                f"{goal['seconds']:5.0f} s: {len(kinds_in(stack, goal['chests']))} kinds, {deaths} deaths, "
                f"{worked / len(names) / goal['seconds']:.0%} of the time in steps, {rate}",
                flush=True,
            )
        kinds = kinds_in(stack, goal["chests"])
        print(f"Lacking: {', '.join(sorted(set(items) - kinds))}")
        print(
            f"{len(kinds)} of {len(items)} kinds in {len(goal['chests'])} chests after {goal['seconds']:.0f} s, "
            f"{goal['plan']['revision']} plans, {goal['model_calls']} model calls, {rate}. {goal['reason']}"
        )


def _told(step: dict) -> str:
    times = f"{step['ended_seconds'] - step['started_seconds']:5.1f} of {step['estimate_seconds']:5.1f}"
    ending = "" if step["status"] == "done" else f" {step['status'].upper()} {step['data'].get('code')}:"
    return f"{step['started_seconds']:7.1f} {step['bot']} {times} {step['text']}.{ending} {step['reason']}"


def _has_died(stack: Stack, name: str) -> bool:
    """Since the last look. Two deaths between looks count as one."""
    was_marked = "Removed" in stack.rcon(f"effect clear {name} {MARK}")
    return "Applied" in stack.rcon(f"effect give {name} {MARK} infinite") and not was_marked


def main() -> None:
    cases = {case.__name__: case for case in (sample, everything)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("case", choices=cases)
    parser.add_argument("saves", nargs="+", type=lambda text: Path(text).resolve())
    parser.add_argument("--seed", type=int, default=1, help="draws the items and the places")
    parser.add_argument("--nether", type=lambda text: Path(text).resolve(), help="a DIM-1 folder; default: generated")
    parser.add_argument("--count", type=int, help="default: 60 items")
    parser.add_argument("--spawn", type=parse_column, metavar="X,Z", help="where everything begins")
    parser.add_argument("--bots", type=int, help="default: 4, or 8 for everything")
    parser.add_argument("--limit", type=int, help="seconds for each goal; default: 1200, or 3600 for everything")
    parser.add_argument("--at-once", type=int, default=3, help="how many swarms share the machine")
    parser.add_argument("--steps", action="store_true", help="show when each step began, and how long it took")
    options = parser.parse_args()
    cases[options.case](options)


if __name__ == "__main__":
    main()
