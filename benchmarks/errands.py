"""Seeded errands on rough ground, each checked against the server: `python -m benchmarks.errands`."""

import argparse
import math
import re
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import httpx

from tests.cli.user import eventually
from tests.support.stack import SERVICES, Stack

HANG_SECONDS = 150
REGION_SPACING = 200
REGION_RADIUS = 24
LEAST_RELIEF = 8
ABOVE_GROUND = ("air", "water", "#minecraft:leaves", "#minecraft:logs", "short_grass", "poppy", "dandelion")
RECIPES = [
    ("stone_pickaxe", 1, {"cobblestone": 3, "stick": 2}),
    ("chest", 1, {"birch_planks": 5, "spruce_planks": 3}),
    ("bread", 1, {"wheat": 3}),
    ("ladder", 3, {"stick": 7}),
    ("torch", 4, {"charcoal": 1, "stick": 1}),
]
SMELTS = [("raw_iron", "iron_ingot"), ("oak_log", "charcoal"), ("sand", "glass"), ("beef", "cooked_beef")]

Cell = tuple[int, int, int]


@dataclass(frozen=True)
class Errand:
    command: str
    judge: Callable[[dict[str, Any]], tuple[bool, bool]]
    """From the outcome's data: whether the server shows the errand done, and whether it shows what the data says."""


@dataclass(frozen=True)
class Result:
    kind: str
    succeeded: bool
    hung: bool
    mismatched: bool
    seconds: float
    story: str


class Site:
    """One errand's share of the world. All that it knows of the world comes from the console."""

    def __init__(self, stack: Stack, random: Random, centre: tuple[int, int], bots: list[str]) -> None:
        self.stack = stack
        self.rcon: Callable[[str], str] = stack.rcon
        self.random = random
        self.bots = bots
        self.bot = bots[0]
        self.start = self.dry_cell(centre, 0, REGION_RADIUS)
        self.furniture: list[Cell] = []

    def dry_cell(self, around: tuple[int, int], nearest: int, farthest: int) -> Cell:
        while True:
            angle, distance = self.random.uniform(0, math.tau), self.random.uniform(nearest, farthest)
            x, z = round(around[0] + distance * math.cos(angle)), round(around[1] + distance * math.sin(angle))
            y = ground_level(self.rcon, x, z)
            if "passed" in self.rcon(f"execute if block {x} {y} {z} air if block {x} {y + 1} {z} air"):
                return x, y, z

    def nearby(self, nearest: int, farthest: int) -> Cell:
        return self.dry_cell((self.start[0], self.start[2]), nearest, farthest)

    def put(self, bot: str, cell: Cell) -> None:
        x, y, z = cell
        self.rcon(f"clear {bot}")
        self.rcon(f"effect give {bot} minecraft:saturation 1 20")
        self.rcon(f"tp {bot} {x + 0.5} {y} {z + 0.5}")
        eventually(lambda: math.dist(self.agent(bot)["position"].values(), (x + 0.5, y, z + 0.5)) < 3)
        eventually(lambda: self.command(bot, "!nearbyBlocks")["data"].get("blocks"))

    def equip(self, items: dict[str, int]) -> None:
        for item, count in items.items():
            self.rcon(f"give {self.bot} minecraft:{item} {count}")
        eventually(lambda: self.agent(self.bot)["inventory"] == items)

    def station(self, block: str) -> dict[str, int]:
        """Puts one down nearby, or returns one for the bot to carry."""
        if self.random.random() < 0.5:
            return {block: 1}
        x, y, z = cell = self.nearby(5, 10)
        self.rcon(f"setblock {x} {y} {z} {block}")
        self.furniture.append(cell)
        return {}

    def tidy(self) -> None:
        for x, y, z in self.furniture:
            self.rcon(f"setblock {x} {y} {z} air")
        x, y, z = self.start
        self.rcon(f"kill @e[type=item,x={x},y={y},z={z},distance=..90]")

    def agent(self, bot: str) -> Any:
        return self.stack.api.get(f"/v1/agents/{bot}").json()

    def command(self, bot: str, text: str) -> Any:
        return self.stack.api.post(f"/v1/agents/{bot}/commands", json={"text": text}, timeout=HANG_SECONDS).json()

    def count(self, bot: str, item: str) -> int:
        found = re.match(r"Found (\d+)", self.rcon(f"clear {bot} minecraft:{item} 0"))
        return int(found[1]) if found else 0

    def gains(self, command: str, item: str, wanted: int) -> Errand:
        def judge(data: dict[str, Any]) -> tuple[bool, bool]:
            held = self.count(self.bot, item)
            return held >= wanted, held == data.get("gained", {}).get(item, 0)

        return Errand(command, judge)


def ground_level(rcon: Callable[[str], str], x: int, z: int) -> int:
    low, high = 30, 130
    while high - low > 1:
        y = (low + high) // 2
        is_ground = "passed" in rcon("execute " + " ".join(f"unless block {x} {y} {z} {b}" for b in ABOVE_GROUND))
        low, high = (y, high) if is_ground else (low, y)
    return high


def rough_region(rcon: Callable[[str], str], random: Random, lane: int) -> tuple[int, int]:
    """The first place along a bot's own lane that is dry and hilly."""
    x, z = lane * REGION_SPACING, 0
    while True:
        z += random.randrange(40, 120)
        heights = [ground_level(rcon, x + dx, z + dz) for dx in (-24, 24) for dz in (-24, 24)]
        if min(heights) > 63 and max(heights) - min(heights) >= LEAST_RELIEF:
            return x, z


def go(site: Site) -> Errand:
    x, y, z = site.nearby(20, 45)
    site.equip({})

    def judge(data: dict[str, Any]) -> tuple[bool, bool]:
        at = [float(n) for n in re.findall(r"(-?[\d.]+(?:E-?\d+)?)d", site.rcon(f"data get entity {site.bot} Pos"))]
        return math.dist(at, (x + 0.5, y, z + 0.5)) <= 1.5, math.dist(at, data["position"].values()) < 1

    return Errand(f"!goToCoordinates({x + 0.5}, {y}, {z + 0.5}, 1.5)", judge)


def collect(site: Site) -> Errand:
    count = site.random.randint(2, 5)
    block, item = site.random.choice(
        [("stone", "cobblestone"), ("dirt", "dirt"), ("iron_ore", "raw_iron"), ("cherry_log", "cherry_log")]
    )
    x, y, z = site.nearby(6, 20)
    if block == "iron_ore":
        site.rcon(f"fill {x} {y - 3} {z} {x + count - 1} {y - 3} {z} iron_ore")
    elif block == "cherry_log":
        site.rcon(f"fill {x - 2} {y + 3} {z - 2} {x + 2} {y + 5} {z + 2} cherry_leaves keep")
        site.rcon(f"fill {x} {y} {z} {x} {y + 4} {z} cherry_log")
    site.equip({"stone_pickaxe": 1})
    return site.gains(f'!collectBlocks("{block}", {count})', item, count)


def craft(site: Site) -> Errand:
    item, each, ingredients = site.random.choice(RECIPES)
    runs = site.random.randint(1, 3)
    site.equip({name: count * runs for name, count in ingredients.items()} | site.station("crafting_table"))
    return site.gains(f'!craftRecipe("{item}", {runs})', item, each * runs)


def smelt(site: Site) -> Errand:
    item, result = site.random.choice(SMELTS)
    count = site.random.randint(1, 2)
    fuel = site.random.choice([{"coal": 1}, {"birch_planks": 2}, {"stick": 4}])
    site.equip({item: count, "stone_pickaxe": 1} | fuel | site.station("furnace"))
    return site.gains(f'!smeltItem("{item}", {count})', result, count)


def give(site: Site) -> Errand:
    giver, taker = site.bots
    item, count = site.random.choice(["iron_ingot", "oak_planks", "cobblestone", "stick"]), site.random.randint(1, 80)
    site.put(taker, site.nearby(3, 25))
    site.equip({item: count + 5})

    def judge(data: dict[str, Any]) -> tuple[bool, bool]:
        got = site.count(taker, item)
        return got == count and site.count(giver, item) >= 5, got == data.get("received", {}).get(item, 0)

    return Errand(f'!givePlayer("{taker}", "{item}", {count})', judge)


def run(site: Site, kind: Callable[[Site], Errand]) -> Result:
    site.put(site.bot, site.start)
    errand = kind(site)
    began = time.monotonic()
    try:
        outcome = site.command(site.bot, errand.command)
    except httpx.TimeoutException:
        site.command(site.bot, "!stop")
        outcome = {"status": "timed_out", "text": "No outcome came."}
    seconds = time.monotonic() - began
    hung, claimed = outcome["status"] == "timed_out", outcome["status"] == "done"
    is_done, is_true = (False, True) if hung else errand.judge(outcome["data"])
    site.tidy()
    story = f"{site.bot} from {site.start}: {errand.command} -> {outcome}"
    result = Result(kind.__name__, claimed and is_done, hung, claimed != is_done or not is_true, seconds, story)
    if not result.succeeded or result.mismatched:
        print(f"  {'MISMATCH ' * result.mismatched}{story}", flush=True)
    return result


def play(stack: Stack, seed: int, errands: int, team: int) -> list[Result]:
    bots = [f"Runner{number}" for number in range(team)]
    for bot in bots:
        stack.api.post("/v1/agents", json={"name": bot}).raise_for_status()
    eventually(lambda: all(agent["state"] == "online" for agent in stack.api.get("/v1/agents").json()))
    regions = [rough_region(stack.rcon, Random(f"{seed} region {lane}"), lane) for lane in range(team)]

    def work(lane: int, crew: list[str], share: list[tuple[int, Callable[[Site], Errand]]]) -> list[Result]:
        return [run(Site(stack, Random(f"{seed} {n}"), regions[lane], crew), kind) for n, kind in share]

    kinds = (go, collect, craft, smelt, give)
    numbered = [(number, kinds[number % len(kinds)]) for number in range(errands)]
    alone = [errand for errand in numbered if errand[1] is not give]
    Random(seed).shuffle(alone)
    gifts = [errand for errand in numbered if errand[1] is give]
    pairs = team // 2
    with ThreadPoolExecutor(team) as pool:
        first = list(pool.map(lambda n: work(n, [bots[n]], alone[n::team]), range(team)))
        second = list(pool.map(lambda n: work(n, [bots[n], bots[n + pairs]], gifts[n::pairs]), range(pairs)))
    return [result for share in first + second for result in share]


def report(title: str, results: list[Result]) -> None:
    seconds = [result.seconds for result in results]
    print(
        f"{title}: {sum(r.succeeded for r in results)} of {len(results)} succeeded, "
        f"{sum(r.hung for r in results)} hung, {sum(r.mismatched for r in results)} differ from the server, "
        f"median {statistics.median(seconds):.1f} s, slowest {max(seconds):.1f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--errands", type=int, default=200)
    parser.add_argument("--bots", type=int, default=10, help="at least 2")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder)) as stack:
        stack.start_world(flat=False, seed=options.seed)
        for service in SERVICES:
            stack.start(service)
        stack.start_nats()
        stack.start_postgres()
        stack.wait_until_ready()
        began, first_tick = time.monotonic(), int(stack.rcon("time query gametime").split()[-1])
        results = play(stack, options.seed, options.errands, options.bots)
        seconds, ticks = time.monotonic() - began, int(stack.rcon("time query gametime").split()[-1]) - first_tick
    for kind in sorted({result.kind for result in results}):
        report(kind, [result for result in results if result.kind == kind])
    report("All", results)
    print(f"{seconds:.0f} s in all, at {ticks / seconds:.1f} server ticks/s")


if __name__ == "__main__":
    main()
