"""A referee for plans. It reads the game data and shares no code with the planner."""

import math
import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cache

from minehive_game.plants import PICKED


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


COOK_SECONDS = {"furnace": 10, "smoker": 5, "blast_furnace": 5}


@dataclass
class Oven:
    block: str
    ticks: int = 0
    output: dict = field(default_factory=dict)
    done_at: float = 0


class Simulator:
    """`ends` tells when each step ends by the plan's own estimates."""

    def __init__(self, problem, game, ends):
        self.game, self.problem, self.ends = game, problem, ends
        self.held = {worker.name: Counter(worker.inventory) for worker in problem.workers}
        self.wear = {worker.name: Counter(worker.wear) for worker in problem.workers}
        self.barred = {worker.name: worker.barred for worker in problem.workers}
        self.in_ground, self.alive, self.shorn, self.delivered = Counter(), Counter(), Counter(), Counter()
        for deposit in problem.deposits:
            self.in_ground[deposit.block] += deposit.count
        for herd in problem.herds:
            self.alive[herd.animal] += herd.count
        self.chests = {chest.position: Counter(chest.contents) for chest in problem.chests}
        self.bought = Counter()
        self.tables, self.sown_at = set(problem.tables), {}
        self.benches = {bench.position: bench.block for bench in problem.benches}
        self.users = {}
        self.ovens = {furnace.position: self.standing(furnace) for furnace in problem.furnaces}

    def standing(self, furnace):
        oven = Oven(furnace.block, sum(self.game.fuels[item] * n for item, n in (furnace.fuel or {}).items()))
        if batch := furnace.batch:
            oven.output, oven.done_at = {batch.item: batch.count}, batch.seconds_left
        return oven

    def run(self, step):
        assert step.work.kind not in self.barred[step.bot]
        getattr(self, step.work.kind)(step, step.work)

    def remove(self, bot, items):
        for item, count in items.items():
            assert 0 < count <= self.held[bot][item], f"{bot} lacks {count} {item}"
        self.held[bot] -= Counter(items)

    def add(self, bot, items):
        self.held[bot] += Counter(items)
        assert sum(math.ceil(n / self.game.stack_size(item)) for item, n in self.held[bot].items()) <= 36

    def use_up(self, stock, source, count):
        stock[source] -= count
        assert stock[source] >= 0, f"there is not that much {source}"

    def use_tool(self, bot, tools):
        """The first that is held is used until it breaks."""
        tool = next((tool for tool in tools if self.held[bot][tool]), None)
        assert tool, f"{bot} has none of {tools}"
        self.wear[bot][tool] += 1
        if self.wear[bot][tool] >= self.game.items[tool].durability:
            self.wear[bot][tool] -= self.game.items[tool].durability
            self.remove(bot, {tool: 1})

    def collect(self, step, work):
        (block,) = work.blocks
        if work.item == block and not any(drop.item == block for drop in self.game.drops[block]):
            assert re.fullmatch(r".*_leaves|cobweb|short_grass|fern|dead_bush|vine|seagrass|glow_lichen", block)
            return self.work_at(step, work, block, work.count, ["shears"])
        assert block in self.game.natural
        there = [each for each in self.problem.deposits if (each.block, each.position) == (block, work.near)]
        assert there or (block == "stone" and work.near.y < 60), "only stone is found anywhere underground"
        assert not there or block == "stone" or work.prospects == (there[0].search_seconds > 0)
        assert work.enough in (None, self.held[step.bot][work.item] + work.count)
        (drop,) = [drop for drop in self.game.drops[block] if drop.item == work.item]
        blocks = math.ceil(work.count / drop.min / (1 if drop.chance >= 0.9 else drop.chance))
        self.use_up(self.in_ground, block, blocks)
        if tools := sorted(self.game.harvest_tools(block), key=lambda tool: self.game.dig_seconds(block, tool)):
            for _ in range(blocks):
                self.use_tool(step.bot, tools)
        return self.add(step.bot, {work.item: work.count})

    def work_at(self, step, work, block, units, tools=(), takes=None):
        assert any((each.block, each.position) == (block, work.near) for each in self.problem.deposits)
        self.use_up(self.in_ground, block, units)
        self.convert(step, work, takes or {}, tools, units or work.count)

    def convert(self, step, work, takes, tools, uses):
        self.remove(step.bot, takes)
        for _ in range(uses if tools else 0):
            self.use_tool(step.bot, tools)
        self.add(step.bot, {work.item: work.count})

    def quickest_for(self, block):
        return sorted(self.game.harvest_tools(block), key=lambda tool: self.game.dig_seconds(block, tool))

    def scoop(self, step, work):
        assert work.item == ("potion" if work.vessel == "glass_bottle" else f"{work.block}_bucket")
        self.work_at(step, work, work.block, work.count * (work.block != "water"), takes={work.vessel: work.count})

    def cast(self, step, work):
        assert self.held[step.bot]["water_bucket"]
        self.work_at(step, work, "lava", work.count, self.quickest_for("obsidian"))

    def harden(self, step, work):
        self.work_at(step, work, "water", 0, self.quickest_for(work.item), {f"{work.item}_powder": work.count})

    def soak(self, step, work):
        assert self.held[step.bot]["glass_bottle"]
        self.work_at(step, work, "water", 0, takes={"dirt": work.count})

    def takeHoney(self, step, work):
        if work.item == "honeycomb":
            self.work_at(step, work, "bee_nest", nests := math.ceil(work.count / 3), ["shears"], {"campfire": nests})
        else:
            takes = {"campfire": work.count, "glass_bottle": work.count}
            self.work_at(step, work, "bee_nest", work.count, takes=takes)

    def propagate(self, step, work):
        self.work_at(step, work, work.item, 0, takes={"bone_meal": work.count})

    def treat(self, step, work):
        assert not (needed := self.game.harvest_tools(work.item)) or any(map(self.held[step.bot].get, needed))
        tools = [item for item in self.held[step.bot] if item == work.tool or item.endswith(f"_{work.tool}")]
        assert tools
        self.convert(step, work, {work.block: work.count}, tools, work.count)

    def compost(self, step, work):
        assert self.held[step.bot]["composter"]
        assert sum(work.plants.values()) >= work.count * (1 + 6 / 0.3)
        self.convert(step, work, work.plants, (), 0)

    def dye(self, step, work):
        assert work.dye == work.item.replace("wool", "dye")
        self.use_up(self.alive, "sheep", sheep := math.ceil(work.count / 2))
        self.convert(step, work, {work.dye: sheep}, ["shears"], sheep)

    def collectWhole(self, step, work):
        assert next(worker for worker in self.problem.workers if worker.name == step.bot).has_silk_touch
        assert work.blocks == [work.item]
        self.use_up(self.in_ground, work.item, work.count)
        self.add(step.bot, {work.item: work.count})

    def harvest(self, step, work):
        assert any((each.block, each.position) == (work.blocks[0], work.near) for each in self.problem.deposits)
        (block,) = work.blocks
        item, each = PICKED.get(block, (None, 1))
        assert work.item == item or work.item in self.game.crops[block].gives
        self.use_up(self.in_ground, block, math.ceil(work.count / each))
        self.add(step.bot, {work.item: work.count})

    def sow(self, step, work):
        (ground,) = [each for each in self.problem.deposits if (each.block, each.position) == (work.ground, work.near)]
        if work.seed.endswith("_seeds") or work.seed in ("carrot", "potato"):
            assert any(item.endswith("_hoe") for item in +self.held[step.bot])
        self.remove(step.bot, {work.seed: work.count} | ({"water_bucket": 1} if work.water == "poured" else {}))
        self.sown_at.setdefault((step.bot, work.near), self.ends[step.number] + ground.ripens_in)

    def reap(self, step, work):
        ripe_at = self.sown_at.get((step.bot, work.field))
        if ripe_at is None:
            name = f"growing {work.block}"
            (ripe_at,) = [e.ripens_in for e in self.problem.deposits if (e.block, e.position) == (name, work.field)]
        if work.bone_meal:
            self.remove(step.bot, {"bone_meal": work.bone_meal})
        assert work.bone_meal >= work.count or self.ends[step.number] >= ripe_at
        self.add(step.bot, {work.item: work.count})

    def slay(self, step, work):
        (herd,) = [each for each in self.problem.herds if (each.animal, each.position) == (work.monster, work.near)]
        assert self.ends[step.number] >= herd.ripens_in
        assert work.monster != "skeleton" or self.held[step.bot]["shield"]
        for _ in range(4 * work.count):
            self.use_tool(step.bot, ["diamond_sword", "iron_sword", "stone_sword"])
        self.add(step.bot, {work.item: work.count})

    def fish(self, step, work):
        casts = math.ceil(work.count / {"cod": 0.6, "salmon": 0.25, "pufferfish": 0.13}[work.item] / 0.85)
        assert any((each.block, each.position) == ("water", work.near) for each in self.problem.deposits)
        self.convert(step, work, {}, ["fishing_rod"], casts)

    def trade(self, step, work):
        (merchant,) = [each for each in self.problem.merchants if each.uuid == work.villager]
        offer = merchant.offers[work.index - 1]
        self.bought[work.villager, work.index] += work.count
        assert self.bought[work.villager, work.index] <= offer.left
        self.remove(step.bot, {item: count * work.count for item, count in offer.costs.items()})
        self.add(step.bot, {offer.item: offer.count * work.count})

    def gatherEggs(self, step, work):
        assert self.alive["chicken"]
        self.add(step.bot, {work.item: work.count})

    def hunt(self, step, work):
        assert any((herd.animal, herd.position) == (work.animal, work.near) for herd in self.problem.herds)
        (drop,) = [drop for drop in self.game.loot[work.animal] if drop.item == work.item]
        self.use_up(self.alive, work.animal, math.ceil(work.count / (drop.min or drop.max / 2)))
        self.add(step.bot, {work.item: work.count})

    def tend(self, step, work):
        assert any((way.animal, way.tool, way.item) == (work.animal, work.tool, work.item) for way in self.game.tending)
        assert self.alive[work.animal]
        if work.tool == "shears":
            self.use_up(self.alive, work.animal, work.count)
            for _ in range(work.count):
                self.use_tool(step.bot, ["shears"])
        else:
            self.remove(step.bot, {work.tool: work.count})
            self.use_up(self.alive, work.animal, work.count * (work.tool == "water_bucket"))
        self.add(step.bot, {work.item: work.count})

    def besiege(self, step, work):
        assert any((each.block, each.position) == ("spawner", work.spawner) for each in self.problem.deposits)
        for gear in ("shield", "_axe", "_chestplate", "_leggings"):
            assert any(item.endswith(gear) for item in +self.held[step.bot])
        self.add(step.bot, {work.item: work.count})

    def strip(self, step, work):
        assert work.item == f"stripped_{work.log}"
        axes = [item for item in self.held[step.bot] if item.endswith("_axe")]
        self.remove(step.bot, {work.log: work.count})
        for _ in range(2 * work.count):
            self.use_tool(step.bot, sorted(axes, key=lambda axe: self.game.dig_seconds(work.item, axe)))
        self.add(step.bot, {work.item: work.count})

    def craft(self, step, work):
        (recipe, *_) = [recipe for recipe in recipes_by_result(self.game)[work.item] if fits(recipe, work.grid)]
        assert work.count == recipe["count"] * work.runs
        if len(work.grid) > 2 or len(work.grid[0]) > 2:
            assert (work.table or work.table_from) in self.tables
        used = Counter(item for row in work.grid for item in row * work.runs if item)
        self.remove(step.bot, used)
        left = {self.game.remainders[item]: count for item, count in used.items() if item in self.game.remainders}
        self.add(step.bot, {work.item: work.count, **left})

    def place(self, step, work):
        self.remove(step.bot, {work.item: 1})
        if work.item == "crafting_table":
            self.tables.add(step.number)
        elif work.item in COOK_SECONDS:
            self.ovens[step.number] = Oven(work.item)
        else:
            self.benches[step.number] = work.item

    def at_bench(self, step, work, block, takes):
        assert self.benches[work.bench or work.bench_from] == block
        self.convert(step, work, takes, (), 0)

    def cut(self, step, work):
        blocks, rest = divmod(work.count, self.game.stonecutting[work.block][work.item])
        assert not rest
        self.at_bench(step, work, "stonecutter", {work.block: blocks})

    def roast(self, step, work):
        assert self.game.smelting[work.food].food and self.game.smelting[work.food].result == work.item
        assert step.estimate_seconds >= 30 * math.ceil(work.count / 4)
        assert self.users.setdefault(work.bench, step.bot) == step.bot
        self.at_bench(step, work, "campfire", {work.food: work.count})

    def brew(self, step, work):
        potion, batches = work.base, math.ceil(work.count / 3)
        for ingredient, stage in zip(work.ingredients, work.stages, strict=True):
            assert (potion := self.game.brewing[potion][ingredient]) == stage
        assert potion == work.item
        assert 20 * work.fuel >= batches * len(work.stages) <= step.estimate_seconds / 20
        assert self.users.setdefault(work.bench or work.bench_from, step.bot) == step.bot
        takes = Counter({work.base: work.count, "blaze_powder": work.fuel}) + Counter(work.ingredients * batches)
        self.at_bench(step, work, "brewing_stand", takes)

    def smith(self, step, work):
        base = work.item.replace("netherite", "diamond")
        takes = dict.fromkeys([base, "netherite_ingot", "netherite_upgrade_smithing_template"], work.count)
        self.at_bench(step, work, "smithing_table", takes)

    def load(self, step, work):
        oven, smelting = self.ovens[work.furnace or work.furnace_from], self.game.smelting[work.item]
        assert (oven.block, oven.output, smelting.result) == (work.block, {}, work.result)
        assert {"furnace": True, "smoker": smelting.food, "blast_furnace": smelting.metal}[oven.block]
        assert len(work.fuel) <= 1
        assert all(count <= self.game.stack_size(item) for item, count in [(work.item, work.count), *work.fuel.items()])
        self.remove(step.bot, {work.item: work.count})
        self.remove(step.bot, work.fuel)
        if work.fuel:
            assert sum(self.game.fuels[item] * count for item, count in work.fuel.items()) >= 200 * work.count
        else:
            oven.ticks -= 200 * work.count
            assert oven.ticks >= 0, "the furnace has too little fuel"
        oven.output = {work.result: work.count}
        oven.done_at = self.ends[step.number] + work.count * COOK_SECONDS[oven.block]

    def unload(self, step, work):
        oven = self.ovens[work.furnace or work.furnace_from]
        assert oven.output == {work.item: work.count}
        assert self.ends[step.number] >= oven.done_at
        self.add(step.bot, oven.output)
        oven.output = {}

    def take(self, step, work):
        for item, count in work.items.items():
            self.use_up(self.chests[work.chest], item, count)
        self.add(step.bot, work.items)
        if work.chest == self.problem.chest:
            self.delivered.subtract(work.items)

    def store(self, step, work):
        self.remove(step.bot, work.items)
        if work.chest == self.problem.chest:
            assert self.problem.loads or not work.is_spare
            self.delivered.update({} if work.is_spare else work.items)
        else:
            self.chests[work.chest].update(work.items)

    def deliver(self, step, work):
        assert work.player == self.problem.player.name
        self.remove(step.bot, work.items)
        self.delivered.update(work.items)

    def jettison(self, step, work):
        self.remove(step.bot, work.items)

    def go(self, step, work):
        """Changes nothing that is counted."""

    def give(self, step, work):
        """A bot keeps its most worn tool of a kind for as long as it keeps any."""
        assert work.items
        assert work.player != step.bot
        self.remove(step.bot, work.items)
        self.add(work.player, work.items)
        for item in work.items:
            if not self.held[step.bot][item]:
                self.wear[work.player][item] += self.wear[step.bot].pop(item, 0)

    def lacking(self, holder):
        problem, goal = self.problem, Counter(self.problem.goal)
        if problem.chest or problem.player:
            return goal - Counter({item: self.delivered[item] for item in goal})
        if problem.shares:
            return sum((Counter(items) - self.held[bot] for bot, items in problem.shares.items()), Counter())
        return goal - (sum(self.held.values(), Counter()) if problem.spread else self.held[holder])


def ends_of(plan):
    latest, ends = {}, {}
    for step in plan.steps:
        assert step.number not in ends
        assert all(number < step.number for number in step.after)
        assert all(latest[bot] in step.after for bot in step.bots if bot in latest)
        latest |= dict.fromkeys(step.bots, step.number)
        ends[step.number] = max((ends[number] for number in step.after), default=0) + step.estimate_seconds
    return ends


def check(plan, problem, game, rng):
    """Run the plan in a random order that `after` allows. Returns every bot's inventory."""
    ends = ends_of(plan)
    assert math.isclose(plan.estimate_seconds, max(ends.values(), default=0), abs_tol=0.01 * (len(ends) + 1))
    assert plan.lower_bound_seconds <= plan.estimate_seconds
    simulator = Simulator(problem, game, ends)
    waiting, done = list(plan.steps), set()
    while waiting:
        step = rng.choice([step for step in waiting if done.issuperset(step.after)])
        simulator.run(step)
        waiting = [other for other in waiting if other is not step]
        done.add(step.number)
    assert problem.holder in (None, plan.holder)
    assert simulator.lacking(plan.holder) == Counter(plan.rest), "part of the goal is lacking"
    assert problem.loads or not plan.rest
    return simulator.held
