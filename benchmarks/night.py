"""Ten empty-handed bots alone for three days and nights at each of five sites: `python -m benchmarks.night DIR`."""

import argparse
import json
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Thread

import httpx

from benchmarks.swarm import MARK, TickRate, swarm
from minehive._servers.world import SourceSave
from minehive_runtime.modes.catalogue import MODES
from tests.support.stack import Stack

SITES = {
    "savanna": ("savanna-1.20.4", (16, -48)),
    "desert": ("savanna-1.20.4", (-130, 190)),
    "swamp": ("swamp-1.20.2", (0, 0)),
    "coast": ("coast-1.21.11", (0, -16)),
    "birch": ("birch-1.19.4", (96, 96)),
}
DAY_TICKS = 24000
TICKS_PER_HOUR = 72000
LOOK_SECONDS = 5
REPORT_TICKS = 3000


@dataclass(frozen=True)
class Tally:
    deaths: int
    bot_hours: float


def say(site: str, text: str) -> None:
    print(f"{time.strftime('%H:%M:%S')} {site}: {text}", flush=True)


def number(stack: Stack, command: str) -> int:
    found = re.findall(r"\d+", stack.rcon(command))
    return int(found[-1]) if found else 0


def tell_causes(stack: Stack, site: str) -> None:
    """Each is the server's death message."""
    with suppress(httpx.HTTPError), stack.api.stream("GET", "/v1/events", timeout=None) as stream:
        for line in stream.iter_lines():
            if line.startswith("data:") and (event := json.loads(line[5:]))["type"] == "agent.died":
                facts, hour = event["data"], number(stack, "time query daytime")
                place = ", ".join(str(round(facts["position"][axis])) for axis in "xyz")
                say(site, f"DEATH at tick {hour} of the day: {facts['cause']}, at {place}, during {facts['action']}")


def modes_of(stack: Stack) -> list[dict]:
    agents = [agent["name"] for agent in stack.api.get("/v1/agents").json()]
    answers = (stack.api.post(f"/v1/agents/{name}/commands", json={"text": "!modes"}).json() for name in agents)
    return [answer.get("data", {}).get("modes", {}) for answer in answers]


def state(stack: Stack, *, shows_failures: bool) -> str:
    agents, modes = stack.api.get("/v1/agents").json(), modes_of(stack)
    armed = sum(any(item.endswith("_sword") for item in agent["inventory"]) for agent in agents)
    fed = sum(bool({"beef", "porkchop", "mutton", "rabbit"} & set(agent["inventory"])) for agent in agents)
    lasts = [(name, mode["last"]) for each in modes for name, mode in each.items() if mode["last"]]
    hidden = sum(name == "sheltering" and last["text"].startswith("Sheltered") for name, last in lasts)
    health = min(round(agent["health"] or 0) for agent in agents)
    failures = Counter(f"{name}: {last['text']}" for name, last in lasts if last["status"] in ("failed", "timed_out"))
    details = "".join(f"\n    {count} {text}" for text, count in failures.items()) if shows_failures else ""
    return f"{hidden} sheltered, {armed} with a sword, {fed} with meat, least health {health}{details}"


def watch(stack: Stack, site: str, bots: list[str], options: argparse.Namespace) -> Tally:
    rules = (f"gamerule {rule} true" for rule in ("doDaylightCycle", "doMobSpawning", "doWeatherCycle"))
    for command in ("difficulty normal", f"time set {options.start}", *rules, f"effect give @a {MARK} infinite"):
        stack.rcon(command)
    Thread(target=tell_causes, args=(stack, site), daemon=True).start()
    began, whole, lately = number(stack, "time query gametime"), TickRate(stack), TickRate(stack)
    deaths = ticks = reports = 0
    while ticks < options.days * DAY_TICKS:
        time.sleep(LOOK_SECONDS)
        for bot in bots:
            # One that is dead or away just now is marked, and counted, when it is back.
            was_marked = "Removed" in stack.rcon(f"effect clear {bot} {MARK}")
            deaths += "Applied" in stack.rcon(f"effect give {bot} {MARK} infinite") and not was_marked
        ticks = number(stack, "time query gametime") - began
        if ticks // REPORT_TICKS > reports:
            reports += 1
            say(site, f"tick {ticks}, {deaths} deaths, {lately}; {state(stack, shows_failures=options.failures)}")
            lately = TickRate(stack)
    tally = Tally(deaths, len(bots) * ticks / TICKS_PER_HOUR)
    runs = sum((Counter({name: mode["runs"] for name, mode in each.items()}) for each in modes_of(stack)), Counter())
    say(site, f"END {deaths} deaths in {tally.bot_hours:.1f} bot-hours of game time, at {whole}")
    say(site, f"{state(stack, shows_failures=options.failures)}\n    runs of modes: {dict(runs)}")
    return tally


def play(site: str, options: argparse.Namespace) -> Tally:
    save, spawn = SITES[site]
    bots = [f"Bot{index}" for index in range(options.bots)]
    modes = {mode.name: mode.default and not options.modes_off for mode in MODES}
    with swarm(bots, {"modes": modes}, flat=False, origin=SourceSave(options.saves / save, spawn)) as stack:
        return watch(stack, site, bots, options)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("saves", type=lambda text: Path(text).resolve(), help="the folder that holds the saves")
    parser.add_argument("--sites", nargs="+", choices=SITES, default=list(SITES))
    parser.add_argument("--bots", type=int, default=10)
    parser.add_argument("--days", type=float, default=3, help="of 20 minutes each")
    parser.add_argument("--start", type=int, default=0, help="the tick of the day; the sun sets at 12000")
    parser.add_argument("--at-once", type=int, default=len(SITES), help="how many sites share the machine")
    parser.add_argument("--modes-off", action="store_true", help="the control, which shows how dangerous a night is")
    parser.add_argument("--failures", action="store_true", help="also show the modes whose last run failed")
    options = parser.parse_args()
    with ThreadPoolExecutor(options.at_once) as pool:
        tallies = list(pool.map(lambda site: play(site, options), options.sites))
    deaths, hours = sum(tally.deaths for tally in tallies), sum(tally.bot_hours for tally in tallies)
    say("all", f"{deaths} deaths in {hours:.1f} bot-hours, which is {10 * deaths / hours:.2f} in ten")


if __name__ == "__main__":
    main()
