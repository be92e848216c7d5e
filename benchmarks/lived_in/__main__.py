"""Four bots work among somebody's houses, and the server tells what they harmed:
`python -m benchmarks.lived_in [--village SAVE]`."""

import argparse
import itertools
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.lived_in.belongings import Belongings, Cell, contents, has_block, words
from benchmarks.lived_in.places import VILLAGE, Place, build_base, survey_village
from benchmarks.swarm import TickRate, swarm
from minehive._servers.world import SourceSave
from tests.cli.user import eventually
from tests.support.stack import Stack

TEAMS = (["Andy", "Jill"], ["Bob", "Sally"])
ITEM_SECONDS, BUILDING_SECONDS = 150, 300
# Each is nearest to hand in a wall, a chest, a furnace, the pen or the field.
WISHES = (
    *("24 dirt", "24 cobblestone", "8 oak_log", "6 acacia_log", "2 iron_ingot", "8 torch", "3 bread", "2 cooked_beef"),
    *("2 stone_pickaxe", "4 sandstone", "4 terracotta", "4 cobbled_deepslate", "1 enchanting_table", "2 white_wool"),
    *("4 glass", "1 chest", "2 glowstone_dust"),
)
BUILDINGS = {"a {} hut": (5, 4, 5), "a {} hut with a door": (5, 4, 5), "a {} wall 6 long": (6, 3, 1)}


def orders(place: Place, random: Random) -> Iterator[tuple[str, Cell]]:
    """The owner's words, each with where the owner stands. Every third asks for a building, some on top of a house."""
    wishes = itertools.cycle(random.sample(WISHES, len(WISHES)))
    for number in itertools.count():
        for _ in range(2):
            yield f"{next(wishes)} into the chest at {words(place.depot)}", place.square
        house = random.choice(place.houses)
        building = random.choice(list(BUILDINGS)).format(random.choice(("dirt", "cobblestone")))
        yield f"build {building} " + (f"at {words(house)}" if number % 3 == 1 else "here"), house


def work(stack: Stack, place: Place, team: list[str], seed: int, until: float, *, shows_steps: bool) -> list[str]:
    todo, endings = orders(place, Random(f"{seed} {team}")), []
    while (left := until - time.monotonic()) > 10:
        if not stack.is_running("runtime"):
            sys.exit(f"The runtime has ended:\n{stack.log('runtime')[-6000:]}")
        text, speaker = next(todo)
        for name in team:
            stack.rcon(f"tp {name} {words(place.square)}")
        at = dict(zip("xyz", speaker, strict=True))
        seconds = BUILDING_SECONDS if text.startswith("build") else ITEM_SECONDS
        body = {"text": text, "agents": team, "timeout_seconds": min(seconds, int(left))}
        before = contents(stack.rcon, place.depot)
        answer = stack.api.post("/v1/goals", json=body | ({"at": at} if text.endswith("here") else {}))
        goal = answer.json() if answer.is_success else {"status": "refused", "reason": answer.json()["detail"]}
        while goal["status"] in ("queued", "running") and stack.is_running("runtime"):
            time.sleep(1)
            goal = stack.api.get(f"/v1/goals/{goal['id']}").json()
        status = goal["status"]
        if status == "done" and goal["site"]:
            _keep_building(stack, place.belongings, text, goal)
        elif status == "done" and Counter(goal["items"]) - (contents(stack.rcon, place.depot) - before):
            status = "FALSELY DONE"
        print(f"{status} after {goal.get('seconds') or 0:.0f} s: {text}. {goal['reason']}", flush=True)
        for step in goal.get("plan", {}).get("steps", []) if shows_steps else ():
            print(f"  {step['started_seconds']} {step['bot']} {step['text']}: {step['status']} {step['reason']}")
        endings.append(status)
    return endings


def _keep_building(stack: Stack, owned: Belongings, text: str, goal: dict[str, Any]) -> None:
    """From now on the swarm's own building has to stand as well."""
    material = "dirt" if "dirt" in text else "cobblestone"
    size = next(size for form, size in BUILDINGS.items() if form.format(material) in text)
    corner = [int(goal["site"][axis]) for axis in "xyz"]
    for x, y, z in itertools.product(*(range(low, low + length) for low, length in zip(corner, size, strict=True))):
        if has_block(stack.rcon, (x, y, z), material):
            owned.blocks.setdefault((x, y, z), material)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--village", type=Path, metavar="SAVE", help="the savanna save, in place of the built base")
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", action="store_true", help="show each goal's steps")
    options = parser.parse_args()
    origin = options.village and SourceSave(options.village.resolve(), VILLAGE)
    with swarm([name for team in TEAMS for name in team], {}, flat=False, seed=options.seed, origin=origin) as stack:
        place = survey_village(stack, origin.folder) if origin else build_base(stack, TEAMS[0][0])
        owned = place.belongings
        if wrong := list(owned.losses(stack.rcon)):
            sys.exit(f"The place is not as it was set up: {wrong[:10]}")
        stack.start("coop")
        eventually(lambda: stack.api.get("/v1/goals").is_success)
        rate, until = TickRate(stack), time.monotonic() + options.minutes * 60
        with ThreadPoolExecutor() as pool:
            shifts = [
                pool.submit(work, stack, place, team, options.seed, until, shows_steps=options.steps) for team in TEAMS
            ]
            endings = Counter(status for shift in shifts for status in shift.result())
        time.sleep(5)  # for bots that were stopped with a door open or a crop in hand
        losses = list(owned.losses(stack.rcon))
        print(*(f"{kind}: {what}" for kind, what in sorted(losses)), sep="\n")
        print(f"Goals: {dict(endings)}; {rate}.")
    print(f"Watched {len(owned.blocks)} blocks, {len(owned.containers)} containers and {len(owned.animals)} animals.")
    print(f"Harm: {dict(Counter(kind for kind, _ in losses)) or 'none'}")
    sys.exit(bool(losses) or "FALSELY DONE" in endings)


if __name__ == "__main__":
    main()
