"""The broker's dealings with the solver's process. It has a planner that does as it is told."""

import asyncio
import sys
from contextlib import aclosing

import psutil
import pytest

from minehive_coop import solver
from minehive_proto.faults import Fault

OBEDIENT = """
import os, sys, time, types
from minehive_coop import solver_process
from minehive_game import data
from minehive_planner.problem import Impossible

data.load("1.21.4")  # or the first plan would include it

def plan(order, game):
    exec(order)
    return Impossible(missing={}, reason=f"{os.getpid()} {order}")

sys.modules["minehive_planner.solve"] = types.SimpleNamespace(plan=plan)
solver_process.main()
"""


@pytest.fixture
async def ask(monkeypatch):
    """Returns the process that answered."""
    monkeypatch.setattr(solver, "PROGRAM", (sys.executable, "-c", OBEDIENT))

    async def ask(order):
        pid, _, answered = (await running.plan(order, "1.21.4")).reason.partition(" ")
        assert answered == order
        return int(pid)

    async with aclosing(solver.Solver()) as running:
        ask.solver = running
        yield ask


async def test_a_slow_start_does_not_use_up_the_time_for_a_plan_and_a_slow_plan_is_ended(ask, monkeypatch):
    monkeypatch.setattr(solver, "PROGRAM", (sys.executable, "-c", f"import time; time.sleep(3){OBEDIENT}"))
    monkeypatch.setattr(solver, "SOLVE_SECONDS", 3)
    pid = await ask("pass")
    monkeypatch.setattr(solver, "SOLVE_SECONDS", 0.1)
    assert "No plan was found" in (await ask.solver.plan("time.sleep(60)", "1.21.4")).reason
    assert not psutil.pid_exists(pid)


async def test_each_caller_gets_its_own_answer_whatever_became_of_the_one_before(ask):
    first = await ask("print('noise', flush=True)")
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(ask("time.sleep(0.3)"), 0.05)
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        await ask("1 / 0")
    assert await ask("pass") == first
    with pytest.raises(Fault, match="died"):
        await ask("os._exit(1)")
    assert await ask("pass") != first


async def test_an_idle_solver_ends_and_a_busy_one_does_not(ask, monkeypatch):
    monkeypatch.setattr(solver, "IDLE_SECONDS", 0.1)
    first = await ask("pass")
    assert await ask("time.sleep(0.3)") == first
    async with asyncio.timeout(30):
        while psutil.pid_exists(first):
            await asyncio.sleep(0.05)
    assert await ask("pass") != first
