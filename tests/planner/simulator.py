"""A referee for plans. It reads the exported game data and shares no code with the planner."""

import math
from collections import Counter
from functools import cache


@cache
def recipes_by_result(game):
    found = {}
    for recipe in game.export()["recipes"]:
        found.setdefault(recipe["result"], []).append(recipe)
    return found


def fits(recipe, grid):
    if "shape" in recipe:
        same_size = [len(row) for row in grid] == [len(row) for row in recipe["shape"]]
        pairs = (pair for rows in zip(grid, recipe["shape"], strict=True) for pair in zip(*rows, strict=True))
        return same_size and all(item in choices if choices else item is None for item, choices in pairs)
    items = [item for row in grid for item in row if item]
    for choices in recipe["ingredients"]:
        match = next((item for item in items if item in choices), None)
        if match is None:
            return False
        items.remove(match)
    return not items


class Simulator:
    def __init__(self, problem, game):
        self.game = game
        self.tables = problem.tables
        self.held = {worker.name: Counter(worker.inventory) for worker in problem.workers}
        self.wear = {worker.name: Counter() for worker in problem.workers}
        self.deposits = problem.deposits
        self.in_ground = Counter()
        for deposit in problem.deposits:
            self.in_ground[deposit.block] += deposit.count
        self.placed = set()

    def take(self, bot, items):
        for item, count in items.items():
            assert 0 < count <= self.held[bot][item], f"{bot} lacks {count} {item}"
        self.held[bot] -= Counter(items)

    def add(self, bot, items):
        self.held[bot] += Counter(items)
        assert sum(math.ceil(n / self.game.stack_size(item)) for item, n in self.held[bot].items()) <= 36

    def gather(self, step):
        work = step.work
        (block,) = work.blocks
        assert block in self.game.natural
        assert any((deposit.block, deposit.position) == (block, work.near) for deposit in self.deposits)
        (drop,) = [drop for drop in self.game.drops[block] if drop.item == work.item]
        blocks = math.ceil(work.count / drop.min / (1 if drop.chance >= 0.9 else drop.chance))
        self.in_ground[block] -= blocks
        assert self.in_ground[block] >= 0, f"there is not that much {block}"
        if tools := self.game.harvest_tools(block):
            for _ in range(blocks):
                self.use_tool(step.bot, tools)
        self.add(step.bot, {work.item: work.count})

    def use_tool(self, bot, tools):
        """The longest lasting tool is used until it breaks."""
        held = [tool for tool in tools if self.held[bot][tool]]
        assert held, f"{bot} has none of {tools}"
        tool = max(held, key=lambda tool: self.game.items[tool].durability)
        self.wear[bot][tool] += 1
        if self.wear[bot][tool] == self.game.items[tool].durability:
            self.wear[bot][tool] = 0
            self.take(bot, {tool: 1})

    def craft(self, step):
        work = step.work
        (recipe, *_) = [recipe for recipe in recipes_by_result(self.game)[work.item] if fits(recipe, work.grid)]
        assert work.count == recipe["count"] * work.runs
        if len(work.grid) > 2 or len(work.grid[0]) > 2:
            assert work.table in self.tables or work.table_from in self.placed
        used = Counter(item for row in work.grid for item in row * work.runs if item)
        self.take(step.bot, used)
        left = {self.game.remainders[item]: count for item, count in used.items() if item in self.game.remainders}
        self.add(step.bot, {work.item: work.count, **left})

    def place(self, step):
        assert step.work.item == "crafting_table"
        self.take(step.bot, {"crafting_table": 1})
        self.placed.add(step.number)

    def give(self, step):
        assert step.work.items
        assert step.work.to != step.bot
        self.take(step.bot, step.work.items)
        self.add(step.work.to, step.work.items)


def check(plan, problem, game, rng):
    """Run the plan in a random order that `after` allows. Returns every bot's inventory."""
    latest, ends = {}, {}
    for step in plan.steps:
        assert step.number not in ends
        assert all(number < step.number for number in step.after)
        assert all(latest[bot] in step.after for bot in step.bots if bot in latest)
        latest |= dict.fromkeys(step.bots, step.number)
        ends[step.number] = max((ends[number] for number in step.after), default=0) + step.estimate_seconds
    assert math.isclose(plan.estimate_seconds, max(ends.values(), default=0), abs_tol=0.01 * (len(ends) + 1))

    simulator = Simulator(problem, game)
    waiting, done = list(plan.steps), set()
    while waiting:
        step = rng.choice([step for step in waiting if done.issuperset(step.after)])
        getattr(simulator, step.work.kind)(step)
        waiting.remove(step)
        done.add(step.number)
    assert problem.holder in (None, plan.holder)
    assert not Counter(problem.goal) - simulator.held[plan.holder], "the holder lacks part of the goal"
    return simulator.held
