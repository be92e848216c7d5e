"""A plan in the making: the steps so far, and where they leave every bot and deposit."""

from collections import Counter
from dataclasses import dataclass, field

from minehive_coop.planner import timing
from minehive_coop.planner.problem import Plan, Problem, Worker
from minehive_coop.planner.sources import TABLE, Dig
from minehive_game.crafting import Layout
from minehive_game.data import INVENTORY_SLOTS, GameData
from minehive_proto.basics import Items, Position
from minehive_proto.steps import Step
from minehive_proto.surroundings import Deposit
from minehive_proto.works import Craft, Gather, Give, Place, Work


class Stuck(Exception):
    """This way of sharing the work cannot be carried out."""


@dataclass
class Entry:
    number: int
    bot: str
    work: Work
    after: list[int]
    start: float
    end: float


@dataclass(eq=False)
class Bot:
    name: str
    position: Position
    inventory: Counter[str]
    worn: Counter[str] = field(default_factory=Counter)
    last: Entry | None = None

    @property
    def free_at(self) -> float:
        return self.last.end if self.last else 0.0


@dataclass(eq=False)
class Site:
    deposit: Deposit
    left: int
    visitors: list[Bot] = field(default_factory=list)


@dataclass
class Table:
    position: Position
    placed: Entry | None = None


class Board:
    def __init__(self, problem: Problem, workers: list[Worker], game: GameData) -> None:
        self.game = game
        self.bots = {worker.name: Bot(worker.name, worker.position, Counter(worker.inventory)) for worker in workers}
        self.sites: dict[str, list[Site]] = {}
        for deposit in problem.deposits:
            self.sites.setdefault(deposit.block, []).append(Site(deposit, deposit.count))
        self.tables = [Table(position) for position in problem.tables]
        self.entries: list[Entry] = []

    @property
    def seconds(self) -> float:
        return round(max((entry.end for entry in self.entries), default=0.0), 2)

    def plan(self, holder: str) -> Plan:
        """Steps are numbered from 1 in the order they start."""
        ordered = sorted(self.entries, key=lambda entry: (entry.start, entry.number))
        numbers = {entry.number: number for number, entry in enumerate(ordered, 1)}
        steps: list[Step] = []
        for entry in ordered:
            work = entry.work
            if isinstance(work, Craft) and work.table_from is not None:
                work = work.model_copy(update={"table_from": numbers[work.table_from]})
            after = sorted(numbers[number] for number in entry.after)
            seconds = round(entry.end - entry.start, 2)
            steps.append(Step(number=len(steps) + 1, bot=entry.bot, work=work, after=after, estimate_seconds=seconds))
        return Plan(steps=steps, holder=holder, estimate_seconds=self.seconds)

    def spare_slots(self, bot: Bot, gains: Items, losses: Items | None = None) -> int:
        return INVENTORY_SLOTS - self.game.slots(bot.inventory + Counter(gains) - Counter(losses))

    def life_left(self, bot: Bot, tool: str) -> int:
        return bot.inventory[tool] * timing.tool_life(tool, self.game) - bot.worn[tool]

    def seconds_to_reach(self, bot: Bot, site: Site) -> float:
        if bot in site.visitors:
            return timing.walk_seconds(bot.position, site.deposit.position)
        crowded = site.deposit.count < timing.ROOMY_DEPOSIT_BLOCKS * len(site.visitors)
        return timing.approach_seconds(bot.position, site.deposit) + crowded * timing.CROWDING_SECONDS

    def gather(self, bot: Bot, dig: Dig, tool: str | None, site: Site, runs: int, seconds: float) -> None:
        """`seconds` is the digging alone. More of the same at the same place lengthens the bot's last step."""
        seconds += self.seconds_to_reach(bot, site)
        work = Gather(item=dig.item, count=runs * dig.count, blocks=[dig.block], near=site.deposit.position)
        last = bot.last
        if last and isinstance(last.work, Gather) and (last.work.item, last.work.near) == (work.item, work.near):
            last.work = work.model_copy(update={"count": last.work.count + work.count})
            last.end += seconds
        else:
            self._add([bot], work, seconds)
        # A chance drop may take more blocks than one small deposit has.
        blocks = runs * dig.blocks
        for source in [site, *self.sites[dig.block]]:
            taken = min(blocks, source.left)
            source.left -= taken
            blocks -= taken
        if bot not in site.visitors:
            site.visitors.append(bot)
        if tool:
            bot.worn[tool] += runs * dig.blocks
        bot.position = site.deposit.position
        bot.inventory[dig.item] += work.count

    def craft(self, bot: Bot, item: str, layout: Layout, takes: Counter[str], makes: Counter[str]) -> None:
        work = Craft(item=item, count=layout.count, runs=layout.runs, grid=layout.grid, table=None, table_from=None)
        walk, placed = 0.0, None
        if layout.needs_table:
            table = min(self.tables, key=lambda table: self._at_table(bot, table))
            walk, placed = timing.table_seconds(bot.position, table.position), table.placed
            work = work.model_copy(update={"table_from": placed.number} if placed else {"table": table.position})
            if walk:
                bot.position = table.position
        self._add([bot], work, walk + timing.CRAFT_SECONDS, placed)
        bot.inventory = bot.inventory - takes + makes

    def place_table(self, bot: Bot) -> None:
        self.tables.append(Table(bot.position, self._add([bot], Place(item=TABLE), timing.PLACE_SECONDS)))
        bot.inventory -= Counter({TABLE: 1})

    def give(self, giver: Bot, taker: Bot, items: Counter[str]) -> None:
        seconds = timing.walk_seconds(giver.position, taker.position) + timing.GIVE_SECONDS
        self._add([giver, taker], Give(to=taker.name, items=dict(items)), seconds)
        giver.position = taker.position
        giver.inventory -= items
        taker.inventory += items
        for tool in giver.worn:
            if (overdrawn := -self.life_left(giver, tool)) > 0:
                giver.worn[tool] -= overdrawn
                taker.worn[tool] += overdrawn

    def _at_table(self, bot: Bot, table: Table) -> float:
        start = max(bot.free_at, table.placed.end if table.placed else 0.0)
        return start + timing.table_seconds(bot.position, table.position)

    def _add(self, bots: list[Bot], work: Work, seconds: float, also_after: Entry | None = None) -> Entry:
        before = [entry for entry in (*(bot.last for bot in bots), also_after) if entry]
        start = max((entry.end for entry in before), default=0.0)
        after = sorted({entry.number for entry in before})
        entry = Entry(len(self.entries), bots[0].name, work, after, start, start + seconds)
        self.entries.append(entry)
        for bot in bots:
            bot.last = entry
        return entry
