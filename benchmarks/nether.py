"""Goals that take a trip to the Nether, with monsters on: `python -m benchmarks.nether SAVE "4 blaze_rod"`."""

import argparse
import json
import tempfile
from contextlib import suppress
from pathlib import Path
from threading import Thread

import httpx

from benchmarks.hive import see_through
from benchmarks.swarm import TickRate, swarm
from minehive._servers.world import SourceSave
from minehive_game.words.columns import parse_column
from tests.support.game import Game
from tests.support.stack import Stack


def joined(overworld: Path, nether: Path | None, folder: Path) -> Path:
    """A save made of links to the two."""
    for part in overworld.iterdir():
        (folder / part.name).symlink_to(part)
    if nether:
        (folder / "DIM-1").symlink_to(nether)
    return folder


def tell_deaths(stack: Stack) -> None:
    with suppress(httpx.HTTPError), stack.api.stream("GET", "/v1/events", timeout=None) as stream:
        for line in stream.iter_lines():
            if line.startswith("data:") and (event := json.loads(line.removeprefix("data:")))["type"] == "agent.died":
                print(f"Death: {event['data']['cause']}, at {event['data']['position']}", flush=True)


def play(game: Game, text: str, names: list[str], options: argparse.Namespace) -> None:
    """It is met if the server shows one bot holding the items, and every bot back in the overworld."""
    body, rate = {"text": text, "timeout_seconds": options.limit}, TickRate(game.stack)
    goal = see_through(game, body, 2, shows_steps=options.steps)
    is_held = any(all(game.count(name, item) >= n for item, n in goal["items"].items()) for name in names)
    away = [name for name in names if "overworld" not in game.rcon(f"data get entity {name} Dimension")]
    verdict = "met" if is_held and not away else "NOT MET"
    print(f"{text}: {verdict} after {goal['seconds']:.0f} s, {len(away)} away, {rate}. {goal['reason']}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("save", type=lambda text: Path(text).resolve())
    parser.add_argument("goals", nargs="+", help="one after another, with the same bots")
    parser.add_argument("--nether", type=lambda text: Path(text).resolve(), help="a DIM-1 folder; default: generated")
    parser.add_argument("--spawn", type=parse_column, metavar="X,Z")
    parser.add_argument("--seed", type=int, default=1, help="of the generated Nether")
    parser.add_argument("--bots", type=int, default=4)
    parser.add_argument("--limit", type=int, default=3600, help="seconds for each goal")
    parser.add_argument("--console", action="append", default=[], help="a command to run first, such as a give")
    parser.add_argument("--steps", action="store_true", help="show when each step began, and how long it took")
    options = parser.parse_args()
    names = [f"Bot{number + 1}" for number in range(options.bots)]
    with tempfile.TemporaryDirectory() as folder:
        origin = SourceSave(joined(options.save, options.nether, Path(folder)), options.spawn)
        with swarm(names, {}, flat=False, seed=options.seed, origin=origin) as stack:
            stack.start("coop")
            rules = [f"gamerule {rule} true" for rule in ("doDaylightCycle", "doMobSpawning", "doWeatherCycle")]
            for command in ["difficulty normal", *rules, *options.console]:
                stack.rcon(command)
            Thread(target=tell_deaths, args=[stack], daemon=True).start()
            for text in options.goals:
                play(Game(stack), text, names, options)


if __name__ == "__main__":
    main()
