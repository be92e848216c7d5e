"""A plain client and a bot ask each other in chat, at levels 2 and 1: `python -m benchmarks.chat_requests`."""

import argparse
import os
import random
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.swarm import TickRate
from tests.cli.user import eventually
from tests.support.asking import ask
from tests.support.game import GROUND, Game
from tests.support.stack import Stack

CLIENT = Path(__file__).with_name("requests-client.js")


def meet(game: Game, level: int, seed: int) -> str:
    """The client is a guest whom nobody knows, a few blocks from the bot."""
    stack, name, chance = game.stack, f"Plain{game.site}", random.Random(seed)
    (bot,) = game.spawn("Smith", profile={"coop_level": level})
    game.give(bot, iron_ingot=16)
    command = [stack.programs.node, CLIENT, stack.server.host, str(stack.server.port), name, bot]
    environment = os.environ | stack.programs.node_settings()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, text=True) as client:
        assert client.stdin and client.stdout
        next(line for line in client.stdout if line.startswith("joined"))
        game.rcon(f"tp {name} {game.x + chance.uniform(4, 16):.1f} {GROUND} {game.z + chance.uniform(-16, 16):.1f}")
        game.rcon(f"give {name} minecraft:bread 3")
        eventually(lambda: name in game.command(bot, "!entities")["text"])

        began = time.monotonic()
        print("ask", file=client.stdin, flush=True)
        answer = next(line for line in client.stdout if " RES:" in line).strip()
        lines = [f"{answer}: it holds {game.count(name, 'iron_ingot')} iron after {time.monotonic() - began:.1f} s"]
        for what, action, params in (("answered", "give", "3 bread"), ("ignored", "status", "")):
            began = time.monotonic()
            status = ask(game, bot, name, action, params)["status"]
            lines.append(f"the bot's request that is to be {what}: {status} after {time.monotonic() - began:.1f} s")
        lines.append(f"the bot holds {game.count(bot, 'bread')} bread")
    return "\n  ".join([f"level {level}, seed {seed}", *lines])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5, help="strangers share their credit, which covers 6")
    runs = [(level, seed) for seed in range(1, parser.parse_args().seeds + 1) for level in (2, 1)]
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder)) as stack, ThreadPoolExecutor(4) as pool:
        stack.start_all(MINEHIVE_GUEST_CREDIT="32")
        rate = TickRate(stack)
        for meeting in [pool.submit(meet, Game(stack), *run) for run in runs]:
            print(meeting.result(), flush=True)
        print(rate)


if __name__ == "__main__":
    main()
