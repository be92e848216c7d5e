"""Runs the planner in a process of its own, so that a hard problem never stalls the broker's timers."""

import asyncio
import multiprocessing
import os
import signal
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from threading import Thread

from minehive_game import data
from minehive_planner.problem import Impossible, Plan, Problem
from minehive_proto.faults import Fault

SOLVE_SECONDS = 60


class Solver:
    def __init__(self) -> None:
        self._one_at_a_time = asyncio.Lock()
        self._start()

    @property
    def is_warm(self) -> bool:
        return self._warmed.done()

    async def plan(self, problem: Problem, version: str) -> Plan | Impossible:
        async with self._one_at_a_time:
            try:
                # Were the start counted, one time-out on a slow machine would bring on the next, for ever.
                await asyncio.shield(asyncio.wrap_future(self._warmed))
                async with asyncio.timeout(SOLVE_SECONDS):
                    return await asyncio.wrap_future(self._pool.submit(_plan, problem, version))
            except TimeoutError:
                self._restart()
                reason = f"No plan was found in {SOLVE_SECONDS} s. Split the goal up, unless the machine is overloaded."
                return Impossible(missing={}, reason=reason)
            except BrokenExecutor:
                self._restart()
                raise Fault("unavailable", "The solver's process died and was started again.") from None

    def close(self) -> None:
        for worker in multiprocessing.active_children():
            worker.kill()
        self._pool.shutdown(cancel_futures=True)

    def _start(self) -> None:
        self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _tie_to_parent)
        self._warmed = self._pool.submit(_warm_up)

    def _restart(self) -> None:
        self.close()
        self._start()


def _tie_to_parent() -> None:
    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=follow, daemon=True).start()


def _warm_up() -> None:
    import minehive_planner.solve  # noqa: F401


def _plan(problem: Problem, version: str) -> Plan | Impossible:
    from minehive_planner.solve import plan  # OR-Tools stays out of the broker's own process

    return plan(problem, data.load(version))
