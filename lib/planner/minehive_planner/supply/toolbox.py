"""The tools of one bot's bill: the right tier for each block, and enough of them for the wear."""

from collections import Counter
from dataclasses import dataclass

from minehive_planner import timing
from minehive_planner.chores import Chore, Making
from minehive_planner.scene import Stuck, is_ore
from minehive_planner.supply.ledger import Ledger
from minehive_planner.way import Origin, simplest_first

# Bots dig their way with this one while they have it, and save dearer ones for ore.
TUNNELLING_TOOL = "stone_pickaxe"
# A tool of the goal must outlast the plan by this many uses.
SPARE_USES = 8
# A place that lies less deep may be only a valley.
DEEP_BLOCKS = 16
# From one place under ground to another, caves spare most of the digging.
SIDEWAYS_USES = 40


@dataclass
class _Tool:
    name: str
    uses: float
    after: set[Chore]


class Toolbox:
    def __init__(self, bill: Ledger, wished: tuple[str, ...]) -> None:
        self._bill = bill
        self._game = bill.scene.game
        self._wished = wished
        self._tools: list[_Tool] = []
        self._making: list[str] = []
        self._visited: set[Origin] = set()
        self._users: set[Chore] = set()
        self._uses = 0.0
        self._booked: Counter[str] = Counter()
        self.made: Counter[str] = Counter()
        self.tunnel_blocks = 0.0
        self.blocks_on_the_way = 0.0
        """Those of them that lead to what takes no pickaxe itself."""

    def make_wished(self) -> None:
        for tool in self._wished:
            if not self._at_hand((tool,)):
                self._make(tool)

    def can_equip(self, tools: tuple[str, ...]) -> bool:
        """False if it would take the very tool that is being made."""
        return not self._making or any(tool.uses >= 1 for tool in self._at_hand(tools)) or self._next(tools) is not None

    def equip(self, chore: Making) -> None:
        """Has the chore wait for its tools."""
        way, uses = chore.way, chore.way.wear * chore.runs
        if way.tools:
            chore.tool = self._wear(chore, way.tools, uses, is_required=True)
        elif useful := [tool for tool in self._at_hand(tuple(way.speeds)) if tool.uses > 0]:
            best = max(useful, key=lambda tool: way.speeds[tool.name])
            chore.tool = best.name
            chore.after |= best.after
            best.uses -= uses
        may_tunnel = not self._bill.is_dictated and TUNNELLING_TOOL not in self._making
        if may_tunnel and way.origin and not way.origin.is_animal and not way.growth:
            self._dig_way_to(chore, way.origin, uses)

    def _dig_way_to(self, chore: Making, origin: Origin, blocks: int) -> None:
        """Amethyst and a cave's clay come loose by hand, but the rock above them does not."""
        pickaxes = simplest_first(self._game.harvest_tools("stone"))
        seconds, depth, _ = self._bill.prices.trip(origin)
        if depth >= DEEP_BLOCKS and not self._making and set(pickaxes).isdisjoint(chore.way.tools):
            is_first = origin not in self._visited
            uses = max(self._tunnel(origin, blocks), is_first * min(seconds, SIDEWAYS_USES))
            self.blocks_on_the_way += uses
            pickaxe = self._wear(chore, pickaxes, uses, is_required=False)
            chore.tool = chore.tool or pickaxe
        elif chore.way.tools:
            self._wear(chore, pickaxes, self._tunnel(origin, blocks), is_required=False)

    def give_up(self, name: str, count: int, after: set[Chore]) -> int:
        """Let tools that outlast the digging count towards the goal. Gives how many do."""
        spare = [tool for tool in self._tools if tool.name == name and tool.uses > SPARE_USES][:count]
        for tool in spare:
            after |= tool.after
            self._tools.remove(tool)
        return len(spare)

    @property
    def uses_left(self) -> float:
        """Of the pickaxes that the bill has drawn on."""
        return sum(max(0, tool.uses) for tool in self._tools if tool.name.endswith("_pickaxe"))

    def wearing_out(self, name: str) -> set[Chore]:
        """The chores that a tool of the goal is better made after, since the bot would use it for them."""
        return self._users if self._uses > self._game.items[name].durability - SPARE_USES else set()

    def _tunnel(self, origin: Origin, blocks: int) -> float:
        _, depth, search = self._bill.prices.trip(origin)
        uses = blocks * (search * timing.USES_PER_SEARCH_SECOND + is_ore(origin) * timing.USES_PER_ORE)
        if origin not in self._visited:
            self._visited.add(origin)
            uses += max(0, depth - self._bill.bot.spot.depth - timing.DIP_BLOCKS) * timing.USES_PER_SHAFT_BLOCK
        self.tunnel_blocks += uses
        return uses

    def _wear(self, chore: Making, names: tuple[str, ...], uses: float, *, is_required: bool) -> str | None:
        """Gives the tool that is used first. What is not required is only provided for if it can be."""
        while sum(tool.uses for tool in self._at_hand(names)) < uses:
            name = self._next(names)
            if name and (is_required or (not self._bill.style.frugal and self._bill.can_get(name))):
                self._make(name)
            elif is_required:
                raise Stuck
            else:
                break
        tools = [tool for tool in self._at_hand(names) if tool.uses > 0]
        tools.sort(key=lambda tool: chore.way.seconds(tool.name) if is_required else tool.name != TUNNELLING_TOOL)
        self._users.add(chore)
        self._uses += uses * is_required
        for tool in tools:
            chore.after |= tool.after
            spent = min(uses, tool.uses)
            tool.uses -= spent
            uses -= spent
        return tools[0].name if tools else None

    def _at_hand(self, names: tuple[str, ...]) -> list[_Tool]:
        stock = self._bill.stock
        for name in names:
            while name in self._bill.scene.reached and stock.count(name, afar=False):
                after: set[Chore] = set()
                stock.take(name, 1, after, afar=False)
                self._add(name, after)
        return [tool for tool in self._tools if tool.name in names]

    def _next(self, names: tuple[str, ...]) -> str | None:
        """The tool to get when those at hand will not do."""
        bill = self._bill
        options = [name for name in names if name in bill.scene.reached]
        kept = [name for name in options if bill.stock.count(name, afar=True)]
        if kept and (bill.style.borrows or bill.is_dictated):
            return kept[0]
        # A better tool than the one being made would need the same blocks, or worse.
        options = options[: min((options.index(name) for name in self._making if name in options), default=None)]
        makeable = [name for name in options if name in bill.scene.ways or bill.stock.count(name, afar=True)]
        return next((name for name in makeable if name in self._wished), next(iter(makeable), None))

    def _make(self, name: str) -> None:
        """A bot does not wait for a helper to bring what its first tools are made of."""
        stock, after = self._bill.stock, set[Chore]()
        before = stock.counts_on_helpers
        stock.counts_on_helpers = before and not name.startswith(("wooden", "stone"))
        self._making.append(name)
        self._bill.need((name,), 1, after)
        self._making.pop()
        stock.counts_on_helpers = before
        self.made[name] += 1
        self._add(name, after)

    def _add(self, name: str, after: set[Chore]) -> None:
        """Wear is known by bot and kind of tool only, so it is charged to the first that are drawn from that bot."""
        durability = self._game.items[name].durability
        claims = self._bill.stock.claims.items
        owners = [(c.worker, claims[c, name]) for c in self._bill.scene.keepers.get(name, ()) if c.worker]
        lost = sum(min(owner.wear.get(name, 0), count * durability) for owner, count in owners)
        unbooked = min(durability, lost - self._booked[name])
        self._booked[name] += unbooked
        self._tools.append(_Tool(name, durability - unbooked, after))
