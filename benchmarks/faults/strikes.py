"""The faults, and the order in which a seed brings them."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from random import Random

import psutil

from benchmarks.faults.lanes import Warden
from benchmarks.faults.record import Strike
from benchmarks.faults.rig import ON_ISLAND, OTHER_SERVICES, RUNTIMES, Rig
from minehive_proto.agents import LEASE_SECONDS
from tests.cli.user import eventually

TARGETS = (*OTHER_SERVICES, "runtime", "node", "nats", "postgres", "world")
CUTS = {"cut bus": ("bus",), "cut network": ("bus", "game")}
FAULTS = (
    *(f"{verb} {target}" for verb in ("kill", "freeze") for target in TARGETS),
    "stall runtime",  # Python alone is frozen, so that its bots stay in the game
    "wipe nats",
    "drain runtime",
    *CUTS,
)
OUTAGE_SECONDS = (2, 2 * LEASE_SECONDS)


def schedule(rng: Random, count: int, kinds: list[str]) -> list[str]:
    """Every kind comes once before any comes again."""
    rounds = (rng.sample(kinds, len(kinds)) for _ in range(count // len(kinds) + 1))
    return [kind for each in rounds for kind in each][:count]


def strike(rig: Rig, name: str, rng: Random, try_reflex: Callable[[], bool], seconds: float) -> Strike:
    """Returns once what was broken runs again: after `seconds`, or for a runtime, once its bots have moved."""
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
