import time
from concurrent.futures import ThreadPoolExecutor

from minehive_coop import solver


async def test_a_slow_start_does_not_use_up_the_time_for_a_plan(monkeypatch):
    with ThreadPoolExecutor(1) as pool:
        monkeypatch.setattr(solver, "ProcessPoolExecutor", lambda *_: pool)
        monkeypatch.setattr(solver, "SOLVE_SECONDS", 1)
        monkeypatch.setattr(solver, "_warm_up", lambda: time.sleep(1.3))
        monkeypatch.setattr(solver, "_plan", lambda *_: "a plan")
        monkeypatch.setattr(solver.Solver, "_restart", lambda _: None)
        assert await solver.Solver().plan(None, "1.21.4") == "a plan"
