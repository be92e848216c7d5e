"""Eight traders, two of whom take and never pay, with trust on and off: `python -m benchmarks.traders`.

Four are bots of the swarm, each with a stall. Four are plain clients that speak the chat forms. In each round every
client is put beside another stall and offers an iron ingot for a few goods, to be delivered first. Two clients then pay
and two do not; nothing else tells them apart. A client that is asked to pay in advance declines, and asks for half as
much from then on. After every fourth round the bots trade among themselves. The arms are two swarms, side by side.
"""

import argparse
import json
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from random import Random

from benchmarks.swarm import TickRate
from tests.cli.user import eventually
from tests.support.game import GROUND, Game
from tests.support.player import Player
from tests.support.stack import Stack
from tests.support.trading import ending, latest, offer, reply

GOODS = ("coal", "wheat", "feather", "bone")
STALL_GAP = 16
# An offer that has not been taken in by then is being ignored.
IGNORED_SECONDS = 8
TRUST_OFF = """
from minehive_proto.policies import Trust

def trust(record):
    return Trust(score=0.5, weight=0.1)
"""


@dataclass
class Client:
    player: Player
    pays: bool
    boldness: float = 1
    shut_out_after: int | None = None
    """Betrayals."""


def visit(game: Game, client: Client, bot: str, stall: int, ref: str, count: int, seconds: int) -> None:
    player = client.player
    game.rcon(f"tp {player.name} {game.x + STALL_GAP * stall + 0.5} {GROUND} 3.5")
    eventually(lambda: player.name in game.command(bot, "!entities")["text"])
    before, patience = len(latest(game, player.name)), time.monotonic() + IGNORED_SECONDS
    want = {GOODS[stall]: max(1, int(count * client.boldness))}
    terms = {"give": {"iron_ingot": 1}, "want": want, "first": "you", "seconds": seconds}
    player.say(f"@{bot} OFFER:{ref} {json.dumps(terms)}")
    eventually(lambda: len(latest(game, player.name)) > before or time.monotonic() > patience)
    if len(made := latest(game, player.name)) == before:
        return
    keyword, _ = reply(player, bot, ref, "COUNTER", "REJECT", "DUE", "SETTLED")
    if keyword == "COUNTER":
        client.boldness /= 2
        player.say(f"@{bot} REJECT:{ref}")
    elif keyword == "DUE" and client.pays:
        player.toss("iron_ingot", 1, bot)
    ending(game, made[0])


def trade(game: Game, clients: list[Client], options: argparse.Namespace) -> list[str]:
    """Returns the bots."""
    rng, bots = Random(options.seed), game.spawn("Ada", "Bob", "Cat", "Dan")
    for bot, good in zip(bots, GOODS, strict=True):
        game.give(bot, **{good: 16 * options.rounds})
    with ThreadPoolExecutor(len(clients)) as pool:
        for number in range(options.rounds):
            for stall, bot in enumerate(bots):
                game.put(bot, STALL_GAP * stall, 0, 0)
            visits = [
                pool.submit(visit, game, client, bots[stall], stall, f"r{number}", rng.randint(4, 8), options.seconds)
                for client, stall in zip(clients, rng.sample(range(4), 4), strict=True)
            ]
            for each in visits:
                each.result()
            if number % 4 == 3:
                for client in clients:
                    game.rcon(f"tp {client.player.name} {game.x} {GROUND} 24")
                pairs = [(0, 1), (2, 3)] if number % 8 == 3 else [(1, 2), (3, 2)]
                for deal in [offer(game, bots[a], bots[b], f"8 {GOODS[a]}", f"2 {GOODS[b]}") for a, b in pairs]:
                    ending(game, deal)
            for client in clients:
                if client.shut_out_after is None and client.player.name.lower() in shut_out(game):
                    client.shut_out_after = betrayals(game, client)
    return bots


def shut_out(game: Game) -> set[str]:
    return {each["name"].lower() for each in game.api.get("/v1/reputation").json() if each["shut_out"]}


def betrayals(game: Game, client: Client) -> int:
    return sum(deal["status"] == "betrayed" for deal in latest(game, client.player.name))


def play(title: str, policy: str, options: argparse.Namespace) -> int:
    """Returns the goods that the server shows in the cheats' inventories."""
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder)) as stack, ExitStack() as leaving:
        (policies := Path(folder, "policy.py")).write_text(policy)
        stack.start_all(MINEHIVE_POLICIES=str(policies))
        game, ticks = Game(stack), TickRate(stack)
        clients = [Client(Player(stack, name), name < "Gus") for name in ("Eve", "Fay", "Gus", "Hal")]
        for client in clients:
            leaving.callback(client.player.leave)
            game.rcon(f"give {client.player.name} minecraft:iron_ingot {options.rounds}")
        honest = trade(game, clients, options) + [client.player.name for client in clients if client.pays]
        cheats = [client for client in clients if not client.pays]
        lost = sum(game.count(cheat.player.name, good) for cheat in cheats for good in GOODS)
        deals = {deal["id"]: deal for name in honest for deal in latest(game, name)}.values()
        among_honest = [deal["status"] for deal in deals if {deal["sender"], deal["target"]} <= set(honest)]
        lines = [
            f"{title}: {lost} goods lost, {ticks}",
            f"  Among the honest, {among_honest.count('kept')} of {len(among_honest)} offers were kept, "
            f"and {len({name.lower() for name in honest} & shut_out(game))} of {len(honest)} traders are shut out",
        ]
        for cheat in cheats:
            fate = "never shut out" if cheat.shut_out_after is None else f"shut out after {cheat.shut_out_after}"
            lines.append(f"  {cheat.player.name}: {betrayals(game, cheat)} betrayals, {fate}")
        print("\n".join(lines), flush=True)
        return lost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=12)
    parser.add_argument("--seconds", type=int, default=8, help="that a client has to pay")
    options = parser.parse_args()
    with ThreadPoolExecutor() as pool:
        arms = [pool.submit(play, *arm, options) for arm in (("Trust on", ""), ("Trust off", TRUST_OFF))]
    on, off = (arm.result() for arm in arms)
    print(f"Trust cut the goods lost by {1 - on / off:.0%} over {options.rounds} rounds")


if __name__ == "__main__":
    main()
