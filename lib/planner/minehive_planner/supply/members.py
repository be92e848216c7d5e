"""Settles which members of its families a goal is met with: those in stock, and then the cheapest to get."""

from collections import Counter
from contextlib import suppress

from minehive_game.families import allotted, filling
from minehive_planner.chores import Style
from minehive_planner.problem import Problem
from minehive_planner.scene import Claims, Scene, Stuck
from minehive_planner.supply.bill import Bill, Kit
from minehive_planner.supply.integer_programme import solve_supply
from minehive_planner.supply.prices import Prices
from minehive_planner.supply.stock import Stock
from minehive_proto.basics import Items


def with_members_chosen(scene: Scene) -> Problem | None:
    """The same problem with single items only. None if the supplies are too few."""
    problem = scene.problem
    if not scene.reached.issuperset(problem.goal) or not (goal := _by_bill(scene) or _by_programme(scene)):
        return None
    return problem.model_copy(update={"goal": dict(sorted(goal.items())), "shares": _shared_out(goal, problem)})


def _by_bill(scene: Scene) -> Counter[str] | None:
    """As one bot would choose that may use all that the team holds."""
    problem, families = scene.problem, scene.game.families
    bot = max(
        scene.bots,
        key=lambda bot: (scene.names[bot] == problem.holder, sum(filling(problem.goal, bot.items).values())),
    )
    taken = Claims()
    for style in (Style(borrows=True), Style(borrows=True, frugal=True)):
        bill = Bill(scene, bot, Stock(scene, bot, taken, {}), Prices(scene, bot, taken), style, Kit())
        chosen = Counter[str]()
        with suppress(Stuck):
            for name in sorted(problem.goal, key=lambda name: len(families.get(name, ()))):
                chosen += bill.need(families.get(name, (name,)), problem.goal[name], set())
            return chosen
    return None


def _by_programme(scene: Scene) -> Counter[str] | None:
    if (run_list := solve_supply(scene)) is None:
        return None
    goal, families = scene.problem.goal, scene.game.families
    chosen = Counter({item: count for item, count in goal.items() if item not in families})
    for way, _, takes, _ in run_list:
        if way.result in families:
            chosen.update(takes)
    return Counter(filling(goal, chosen))


def _shared_out(chosen: Counter[str], problem: Problem) -> dict[str, Items]:
    """Single items are set aside first. Then each bot keeps the members that it holds, and then the rest is dealt."""
    parts = allotted(problem.goal, chosen)
    held = {worker.name: Counter(worker.inventory) for worker in problem.workers}
    shares = {bot: Counter[str]() for bot in problem.shares}
    for name, left in parts.items():
        short = {bot: share.get(name, 0) for bot, share in problem.shares.items()}
        for is_held in (True, False):
            for bot in shares:
                dealt = Counter(filling({name: short[bot]}, left & (held[bot] - shares[bot]) if is_held else left))
                shares[bot] += dealt
                short[bot] -= dealt.total()
                left.subtract(dealt)
    return {bot: dict(share) for bot, share in shares.items()}
