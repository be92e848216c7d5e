"""Runs the planner in a process of its own, so that a hard problem never stalls the broker's timers."""

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from typing import Any

from minehive_coop.solver_process import LENGTH, framed
from minehive_planner.problem import Impossible, Plan, Problem
from minehive_proto.faults import Fault
from minehive_service.background import Tasks

SOLVE_SECONDS = 60
IDLE_SECONDS = 300
PROGRAM = (sys.executable, "-P", "-m", "minehive_coop.solver_process")


class Solver:
    """The process starts when it is first needed, and ends when it has long been idle."""

    def __init__(self) -> None:
        self._one_at_a_time = asyncio.Lock()
        self._process: Process | None = None
        self._tasks = Tasks()
        self._idle: asyncio.TimerHandle | None = None

    def prepare(self) -> None:
        """For when a plan is likely to be asked for soon."""
        if not self._process and not self._one_at_a_time.locked():
            self._tasks.start(self._warm_up())

    async def plan(self, problem: Problem, version: str) -> Plan | Impossible:
        await self._one_at_a_time.acquire()
        # If the caller gives up, the answer must still be read, or the next caller would get it.
        work = self._tasks.start(self._answer(problem, version))
        work.add_done_callback(lambda _: self._release())
        answer = await asyncio.shield(work)
        if isinstance(answer, Exception):
            raise answer
        assert isinstance(answer, Plan | Impossible)
        return answer

    async def aclose(self) -> None:
        await self._tasks.cancel()
        if self._idle:
            self._idle.cancel()
        await self._end()

    async def _warm_up(self) -> None:
        await self._one_at_a_time.acquire()
        try:
            with suppress(asyncio.IncompleteReadError, OSError):  # the next plan tries again, and reports it
                await self._running()
        finally:
            self._release()

    async def _answer(self, problem: Problem, version: str) -> Plan | Impossible | Exception:
        try:
            # Were the start counted, one time-out on a slow machine would bring on the next, for ever.
            process = await self._running()
            assert process.stdin
            async with asyncio.timeout(SOLVE_SECONDS):
                process.stdin.write(framed((problem, version)))
                answer: Plan | Impossible | Exception = await _read(process)
                return answer
        except TimeoutError:
            await self._end()
            reason = f"No plan was found in {SOLVE_SECONDS} s. Split the goal up, unless the machine is overloaded."
            return Impossible(missing={}, reason=reason)
        except (asyncio.IncompleteReadError, OSError, RuntimeError):  # the last is uvloop's for a closed pipe
            await self._end()
            return Fault("unavailable", "The solver's process died, and will be started again.")

    async def _running(self) -> Process:
        if not self._process or self._process.returncode is not None:
            # The planner uses numpy for nothing, and each of its threads would take memory.
            environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
            self._process = await asyncio.create_subprocess_exec(*PROGRAM, stdin=PIPE, stdout=PIPE, env=environment)
            await _read(self._process)
        return self._process

    def _release(self) -> None:
        if self._idle:
            self._idle.cancel()
        self._idle = asyncio.get_running_loop().call_later(IDLE_SECONDS, lambda: self._tasks.start(self._retire()))
        self._one_at_a_time.release()

    async def _retire(self) -> None:
        if not self._one_at_a_time.locked():
            await self._end()

    async def _end(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


async def _read(process: Process) -> Any:
    assert process.stdout
    (length,) = LENGTH.unpack(await process.stdout.readexactly(LENGTH.size))
    return pickle.loads(await process.stdout.readexactly(length))
