"""From the items that one bot owes to the chores that they take, with the tools and tables that pay."""

from collections import Counter
from dataclasses import dataclass, replace

from minehive_planner import timing
from minehive_planner.chores import Chore, Delivering, Style, upstream
from minehive_planner.scene import FAST_TOOLS, STONE, Cache, Claims, Scene, Stuck
from minehive_planner.supply.bill import Bill, Kit
from minehive_planner.supply.integer_programme import RunList
from minehive_planner.supply.prices import Prices
from minehive_planner.supply.stock import Stock
from minehive_planner.way import STANDING_TABLE
from minehive_proto.basics import Items
from minehive_proto.skills.chests import Store
from minehive_proto.skills.giving import Deliver

# Beyond its ingredients, a tool costs a visit to the table.
TOOL_SECONDS = 6.0


@dataclass(frozen=True)
class Duty:
    """The bot ends up with `keeps`, and hands `delivers` to the goal's chest or player. Others bring `incoming`."""

    keeps: Items
    delivers: Items
    incoming: Items
    style: Style


def bill_for(scene: Scene, bot: Cache, duty: Duty, taken: Claims, run_list: RunList | None = None) -> Bill:
    """A first bill shows what kit is worth having, and a second makes it. Raises Stuck."""
    prices = Prices(scene, bot, taken)
    try:
        bill = _bill(scene, bot, duty, taken, prices, Kit(), run_list)
    except Stuck:
        if duty.style.frugal or run_list:
            raise
        return bill_for(scene, bot, replace(duty, style=replace(duty.style, frugal=True)), taken)
    if not bill.style.frugal and not run_list and (kit := _kit(bill)) != Kit():
        try:
            bill = _bill(scene, bot, duty, taken, prices, kit, None)
        except Stuck:
            scene.effort += 1
    return bill


def _bill(
    scene: Scene, bot: Cache, duty: Duty, taken: Claims, prices: Prices, kit: Kit, run_list: RunList | None
) -> Bill:
    bill = Bill(scene, bot, Stock(scene, bot, taken, duty.incoming), prices, duty.style, kit)
    bill.toolbox.make_wished()
    if run_list:
        bill.is_dictated = True
        for way, runs, takes, fuel in run_list:
            if fuel:
                for item, count in takes.items():
                    bill.furnaces.load(way, item, count, fuel)
            else:
                bill.run(way, runs, takes=takes)
    rounds = 1 if run_list else duty.style.rounds
    for number in range(rounds):
        keeps, delivers = (
            +Counter({item: (count + number) // rounds for item, count in items.items()})
            for items in (duty.keeps, duty.delivers)
        )
        after = _provide(bill, keeps + delivers)
        if delivers:
            if not bot.may(Store if scene.problem.chest else Deliver):
                raise Stuck
            bill.add(Delivering(after=after | set(bill.chores), items=delivers))
        bill.begun = set(bill.chores)
    return bill


def _provide(bill: Bill, wants: Counter[str]) -> set[Chore]:
    """What is at hand is set aside first. Tools come last, since the digging may wear some out."""
    facts, after = bill.scene.game.items, set[Chore]()
    tools = [item for item in wants if facts[item].durability]
    short = {item: n - bill.stock.take(item, n, after, afar=False) for item, n in wants.items() if item not in tools}
    for item, count in short.items():
        if count:
            bill.need((item,), count, after)
    for tool in sorted(tools, key=lambda tool: -facts[tool].durability):
        if count := wants[tool] - bill.toolbox.give_up(tool, wants[tool], after):
            earlier = set(bill.chores)
            bill.need((tool,), count, after)
            if bill.chores and bill.chores[-1] not in earlier:
                bill.chores[-1].after |= bill.toolbox.wearing_out(tool) - {bill.chores[-1]}
    return after


def _kit(bill: Bill) -> Kit:
    tools: list[str] = []
    for tool in FAST_TOOLS:
        is_covered = any(other.endswith(tool[tool.index("_") :]) for other in tools)
        if not is_covered and tool in bill.scene.ways and (bill.toolbox.made[tool] or _pays(tool, bill, tools)):
            tools.append(tool)
    for_tables = upstream(chore for chore in bill.makings if chore.way.station == STANDING_TABLE)
    origins = {chore.way.origin for chore in bill.makings if chore.way.origin and chore in for_tables}
    trips = [
        bill.prices.trip(origin)
        for origin in origins | ({STONE} if "stone_pickaxe" in tools and bill.dug[STONE] else set())
    ]
    mines = sum(depth > 0 and seconds > timing.SPARE_TABLE_SECONDS for seconds, depth, _ in trips)
    loads = [chore for chore in bill.makings if chore.own_furnace and bill.style.rounds == 1]
    smelts = Counter[str]()
    for load in loads:
        smelts[load.way.result] += load.runs
    shared = {item: count for item, count in smelts.items() if len(loads) > len(bill.furnaces.own_furnaces)}
    return Kit(tuple(tools), max(0, mines + bill.style.tables), shared)


def _pays(tool: str, bill: Bill, others: list[str]) -> bool:
    saving, game = 0.0, bill.scene.game
    for chore in bill.makings:
        quicker = max(0, chore.way.seconds(chore.tool) - chore.way.seconds(tool))
        saving += quicker * chore.runs * chore.way.units
        if tool == "stone_pickaxe" and chore.tool == "wooden_pickaxe" and chore.way.origin != STONE:
            saving += bill.toolbox.tunnel_blocks * quicker / 2
    if tool == "stone_pickaxe" and bill.toolbox.made["wooden_pickaxe"]:
        quicker = timing.block_seconds("stone", "wooden_pickaxe", game) - timing.block_seconds("stone", tool, game)
        saving += bill.toolbox.blocks_on_the_way * quicker
    if saving <= TOOL_SECONDS or not bill.style.makes_fast_tools:
        return False
    price = bill.prices.item(tool)
    is_on_the_way = bill.dug[STONE] or others if tool.startswith("stone") else True
    return saving > TOOL_SECONDS + (price.each if is_on_the_way else price.of(1))
