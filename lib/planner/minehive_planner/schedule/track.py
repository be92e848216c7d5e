"""One bot's part of a plan, worked out apart from the others': its bill, and its route."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from minehive_planner.scene import FAST_TOOLS, Cache, Claims, Scene
from minehive_planner.schedule.route import Route, Router
from minehive_planner.supply.duty import Duty, bill_for
from minehive_planner.supply.integer_programme import RunList
from minehive_planner.way import STANDING_TABLE


@dataclass(frozen=True)
class Track:
    route: Route
    claims: Claims
    loans: dict[Cache, Counter[str]]
    """What it takes of the items that other bots hold at the start."""
    parts: Counter[str]
    """What it gathers or smelts, and so could be helped with."""
    wishes: Counter[str]
    furnaces: int
    uses_table: bool
    has_fast_tools: bool
    takes_shortcuts: bool
    pickaxe_uses: float
    """Those that are left at its end."""

    @cached_property
    def seconds(self) -> tuple[float, float]:
        return sum(act.seconds for act in self.route.before), sum(act.seconds for act in self.route.after)

    @cached_property
    def gathers(self) -> bool:
        return any(self.claims.units.values())


def plan_track(scene: Scene, bot: Cache, duty: Duty, taken: Claims, run_list: RunList | None = None) -> Track:
    """Raises Stuck. `taken` is what the other bots count on."""
    bill = bill_for(scene, bot, duty, taken, run_list)
    route = Router(bill, taken).route()
    loans: dict[Cache, Counter[str]] = {}
    for (cache, item), count in bill.stock.claims.items.items():
        if cache.worker and cache is not bot:
            loans.setdefault(cache, Counter())[item] = count
    parts = Counter[str]()
    for chore in bill.makings:
        if chore.way.is_labour:
            parts[chore.way.result] += chore.runs * chore.way.count
    uses_table = any(chore.way.station == STANDING_TABLE for chore in bill.makings)
    furnaces, is_fast = len(bill.furnaces.own_furnaces), any(bill.toolbox.made[tool] for tool in FAST_TOOLS)
    takes_shortcuts = any(chore.way.is_optional for chore in bill.makings)
    claims = bill.stock.claims
    uses = bill.toolbox.uses_left + pickaxe_uses(scene, bot, claims, taken)
    return Track(route, claims, loans, parts, bill.wishes, furnaces, uses_table, is_fast, takes_shortcuts, uses)


def pickaxe_uses(scene: Scene, bot: Cache, *claims: Claims) -> float:
    """Of those that it holds at the start, and that nobody has claimed."""
    wear = bot.worker.wear if bot.worker else {}
    held = ((item, count) for item, count in bot.items.items() if item.endswith("_pickaxe"))
    free = {item: count - sum(each.items[bot, item] for each in claims) for item, count in held}
    return sum(max(0, count * scene.game.items[item].durability - wear.get(item, 0)) for item, count in free.items())
