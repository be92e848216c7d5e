"""The trips of one save, shared out among bots that are all in one world."""

import math
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue

from benchmarks.errands import Cell
from benchmarks.scale.hosts import Host, Stock
from benchmarks.scale.land import is_at, put
from benchmarks.swarm import MARK, TickRate, position
from benchmarks.trips.trip import Trip
from minehive._servers.world import SourceSave
from tests.cli.user import eventually
from tests.support.stack import Stack

LIMIT_SECONDS = 600
KIT = {
    "iron_pickaxe": 1,
    "stone_sword": 1,
    "stone_shovel": 1,
    "water_bucket": 1,
    "oak_boat": 1,
    "dirt": 32,
    "bread": 16,
}
SETTLE_SECONDS = 3
POLL_SECONDS = 2
REJOIN_SECONDS = 120
# A bot that has not left a spot for so long has failed.
STUCK_SECONDS, STUCK_BLOCKS = 90, 3
# Stock gives up after a search of 5 s, but walks the best path that it has. It is then ordered again.
STOCK_WALK_SECONDS, STOCK_ORDERS = 10, 8


class Disconnected(Exception):
    pass


@dataclass(frozen=True)
class Ending:
    trip: Trip
    arrived: bool
    died: bool
    seconds: float


def prepare(host: Host, name: str, start: Cell) -> None:
    """The bot stands at the start, whole and fed, with a new kit."""
    rcon = host.stack.rcon
    host.halt(name)
    rcon(f"effect give {name} resistance infinite 4")
    put(host.stack, name, start)
    for command in ("clear {}", "effect give {} instant_health 1 4", "effect give {} saturation 20"):
        rcon(command.format(name))
    for item, count in KIT.items():
        rcon(f"give {name} {item} {count}")
    time.sleep(SETTLE_SECONDS)
    rcon(f"effect clear {name}")
    rcon(f"effect give {name} {MARK} infinite")


def whereabouts(stack: Stack, name: str) -> list[float]:
    if not (here := position(stack, name)):
        raise Disconnected
    return here


def has_died(stack: Stack, name: str) -> bool:
    is_marked = MARK in stack.rcon(f"data get entity {name} active_effects")
    return bool(whereabouts(stack, name)) and not is_marked


def make_trip(host: Host, name: str, trip: Trip) -> Ending:
    stack = host.stack
    prepare(host, name, trip.start.cell)
    began = moved = time.monotonic()
    spot, answer = whereabouts(stack, name), "It did not answer."

    def is_lost() -> bool:
        nonlocal spot, moved
        now, here = time.monotonic(), whereabouts(stack, name)
        if math.dist(here, spot) > STUCK_BLOCKS:
            spot, moved = here, now
        return now - began > LIMIT_SECONDS or now - moved > STUCK_SECONDS or has_died(stack, name)

    with ExitStack() as ends:
        # An order that a lost connection has left unanswered is not waited for.
        ends.callback((pool := ThreadPoolExecutor()).shutdown, wait=False)
        for _ in range(STOCK_ORDERS if isinstance(host, Stock) else 1):
            order = pool.submit(host.walk, name, trip.end.cell)
            while wait([order], POLL_SECONDS).not_done and not is_lost():
                pass
            answer = order.result() if order.done() else answer
            # The server hears of the last step a moment later.
            for _ in range(4 * (STOCK_WALK_SECONDS if isinstance(host, Stock) else 1)):
                if arrived := is_at(stack, name, trip.end.cell):
                    break
                time.sleep(0.25)
            if arrived or is_lost():
                break
        died = has_died(stack, name)
        ending = Ending(trip, arrived and not died, died, time.monotonic() - began)
        if not ending.arrived:
            where = [math.floor(value) for value in whereabouts(stack, name)]
            print(
                f"  {trip}: {'died' if died else 'failed'} after {ending.seconds:.0f} s, at {where}. {answer}",
                flush=True,
            )
        host.halt(name)
    return ending


def make_trip_connected(host: Host, name: str, trip: Trip) -> Ending:
    """On a busy machine long searches can cost a bot its connection, so it gets a second try."""
    for _ in range(2):
        try:
            eventually(lambda: position(host.stack, name), REJOIN_SECONDS)
            return make_trip(host, name, trip)
        except Disconnected:
            print(f"  {trip}: the bot lost its connection.", flush=True)
    return Ending(trip, arrived=False, died=False, seconds=0)


def play(kind: type[Host], save: Path, trips: list[Trip], bots: int, *, monsters: bool) -> tuple[list[Ending], str]:
    """Also says how well the server and the bots kept time."""
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder)) as stack, ThreadPoolExecutor(bots) as pool:
        stack.start_world(flat=False, origin=SourceSave(save, None))
        stack.rcon("difficulty normal")
        host, names, idle = kind(stack), [f"Bot{number}" for number in range(bots)], SimpleQueue[str]()
        host.http.timeout = LIMIT_SECONDS + 60
        host.join(names)
        stack.rcon(f"gamerule doMobSpawning {str(monsters).lower()}")
        for name in names:
            idle.put(name)

        def by_any_bot(trip: Trip) -> Ending:
            name = idle.get()
            try:
                return make_trip_connected(host, name, trip)
            finally:
                idle.put(name)

        host.tick_figures()
        began, rate = time.monotonic(), TickRate(stack)
        # The longest climbs go first, so that none is left to run alone at the end.
        endings = list(
            pool.map(by_any_bot, sorted(trips, key=lambda trip: -abs(trip.start.cell[1] - trip.end.cell[1])))
        )
        steps = host.tick_figures()["ticks"] / bots / (time.monotonic() - began)
        return endings, f"server {rate}, bots {steps:.1f} steps/s"
