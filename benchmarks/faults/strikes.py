"""The faults, and the order in which a seed brings them."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import cycle
from random import Random

import psutil

from benchmarks.faults.lanes import ROUND_SECONDS, Warden
from benchmarks.faults.record import Strike
from benchmarks.faults.rig import ON_ISLAND, OTHER_SERVICES, RUNTIMES, Rig
from benchmarks.faults.tripwire import Tripwire
from minehive_proto.agents.messages import LEASE_SECONDS
from tests.cli.user import eventually

TARGETS = (*OTHER_SERVICES, "runtime", "node", "nats", "postgres", "world")
CUTS = {"cut bus": ("bus",), "cut network": ("bus", "game")}
# The world is frozen just before or after such a click. Each comes with the lanes whose bots may make it.
AIMED = {
    "freeze toss": ("Deliveries",),
    "freeze click": ("Deliveries",),
    "freeze handover": ("Goals", "Gifts", "Deals"),
}
FAULTS = (
    *(f"{verb} {target}" for verb in ("kill", "freeze") for target in TARGETS),
    "stall runtime",  # Python alone is frozen, so that its bots stay in the game
    "wipe nats",
    "drain runtime",
    *CUTS,
    *AIMED,
)
OUTAGE_SECONDS = (2, 2 * LEASE_SECONDS)
# A hiccup, longer than a bot waits for most answers, and longer than any connection lasts.
AIMED_SECONDS = (5, 20, 60)
# Before the click arrives, as the server deals with it, and while a tossed item is in the air.
AIMED_DELAYS = (None, 0, 0.5)
# A server that wakes throws out those whom it has not heard from.
AFTERSHOCK_SECONDS = 1


def schedule(rng: Random, count: int, kinds: list[str]) -> list[str]:
    """Every kind comes once before any comes again."""
    rounds = (rng.sample(kinds, len(kinds)) for _ in range(count // len(kinds) + 1))
    return [kind for each in rounds for kind in each][:count]


def durations(rng: Random) -> Callable[[str], float]:
    """The aimed freezes take each of their lengths in turn."""
    lengths = cycle(AIMED_SECONDS)
    return lambda name: next(lengths) if name in AIMED else rng.uniform(*OUTAGE_SECONDS)


def strike(rig: Rig, name: str, rng: Random, try_reflex: Callable[[], bool], seconds: float) -> Strike:
    """Returns once what was broken runs again: after `seconds`, or for a runtime, once its bots have moved."""
    if name in AIMED:
        return _aimed_freeze(rig, name, rng, seconds)
    verb, target = name.split()
    hosted = eventually(rig.hosted)
    runtime = ON_ISLAND if verb == "cut" else None
    if target in ("runtime", "node"):
        # The first hits the bot that has a memory to lose, so that even a short run moves it.
        is_first = not any(each.runtime for each in rig.record.strikes)
        wardens = [host for host, bots in hosted.items() if any(bot.startswith(Warden.__name__) for bot in bots)]
        runtime = rng.choice(wardens if is_first else RUNTIMES)
    displaced = hosted[runtime] if runtime else []
    rig.is_whole.clear()
    rig.record.strikes.append(noted := Strike(name, time.time(), runtime=runtime, displaced=displaced))
    with _broken(rig, name, runtime):
        if runtime:
            if name == "freeze node":  # which counts as dead once Python has given up on it
                eventually(lambda: not rig.is_running(runtime))
            noted.died = time.time()
            eventually(lambda: _have_moved(rig, noted))
        else:
            if target != "world":
                noted.reflex_worked = try_reflex()
            time.sleep(max(noted.began + seconds - time.time(), 0))
    if runtime and verb in ("kill", "drain"):
        eventually(lambda: not rig.is_running(runtime))
    rig.revive()
    noted.healed = time.time()
    return noted


def _aimed_freeze(rig: Rig, name: str, rng: Random, seconds: float) -> Strike:
    world, kind = rig.family("world"), "click" if name == "freeze click" else "toss"
    rig.record.strikes.append(noted := Strike(name, time.time()))
    delay = rng.choice(AIMED_DELAYS if kind == "toss" else AIMED_DELAYS[:2])
    wire = rig.tripwire = Tripwire(kind, rng.choice(AIMED[name]), lambda: _each(world, psutil.Process.suspend), delay)
    try:
        eventually(wire.tripped.is_set, ROUND_SECONDS)
        rig.is_whole.clear()
        noted.began = time.time()
        time.sleep(seconds)
    finally:
        rig.tripwire = None
        _each(world, psutil.Process.resume)
    rig.revive()
    noted.healed = time.time()
    time.sleep(AFTERSHOCK_SECONDS)
    return noted


def _have_moved(rig: Rig, strike: Strike) -> bool:
    arrivals = {each.bot for each in rig.record.logins if each.opened > strike.began and each.runtime != strike.runtime}
    return arrivals.issuperset(strike.displaced)


@contextmanager
def _broken(rig: Rig, name: str, runtime: str | None) -> Iterator[None]:
    verb, target = name.split()
    family = rig.family(runtime or target)
    hit = family[1:] if target == "node" else family[:1] if verb == "stall" else family
    if verb == "cut":
        assert rig.island
        for cable in CUTS[name]:
            rig.island.switch(cable, on=False)
        yield
        for cable in CUTS[name]:
            rig.island.switch(cable, on=True)
    elif verb in ("freeze", "stall"):
        _each(hit, psutil.Process.suspend)
        yield
        _each(hit, psutil.Process.resume)
    elif verb == "drain":
        family[0].terminate()
        yield
    else:
        _each(hit, psutil.Process.kill)
        yield
        eventually(lambda: not rig.is_running(runtime or target))
        if verb == "wipe":
            rig.wipe_nats()


def _each(processes: list[psutil.Process], signal: Callable[[psutil.Process], None]) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            signal(process)
