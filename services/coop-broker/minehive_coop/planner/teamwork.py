"""Turn a bill into steps. The lead crafts; the others dig, make their own tools and bring what they have."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from minehive_coop.planner import timing
from minehive_coop.planner.bill import Bill, Job, Supplies
from minehive_coop.planner.board import Board, Bot, Stuck
from minehive_coop.planner.digging import share_out, working_tool
from minehive_coop.planner.problem import Worker
from minehive_coop.planner.sources import PLACE_TABLE, TABLE, Dig, blocks_for, tools_for
from minehive_game.crafting import take_layouts
from minehive_game.recipes import Recipe
from minehive_proto.basics import Items

Billing = Callable[[Items, Supplies], Bill | None]
# From this share on, a digger makes the same tool as the lead rather than the simplest.
BLOCKS_WORTH_A_BETTER_TOOL = 40
# Enough of any block for one tool and a table. Offering no more lets many bots share one solved bill.
BLOCKS_FOR_A_TOOL = 8


@dataclass(frozen=True)
class Roles:
    lead: str
    owners: tuple[str, ...] = ()
    """Whose inventories the bill may count on."""
    pickers: frozenset[str] = frozenset()
    """Who digs what needs no tool."""
    miners: frozenset[str] = frozenset()
    """Who gets a tool to dig the rest. Whoever already holds one joins in."""
    builder: str | None = None
    """Who first makes a table from nothing and places it, to spare the lead that work."""
    relay: bool = False
    """Whether givers pass items to each other, so that hand-overs run side by side."""
    alone: bool = False
    """Whether the lead must leave the others and their items be, as when it makes itself a tool."""


class Teamwork:
    def __init__(self, board: Board, goal: Items, bill: Bill, roles: Roles, billing: Billing) -> None:
        self._board = board
        self._goal = goal
        self._bill = bill
        self._roles = roles
        self._billing = billing
        self._lead = board.bots[roles.lead]
        self._jobs = list(bill.jobs)
        self.mined: set[str] = set()

    def run(self, holder: Bot) -> None:
        """Add the steps that leave the goal with `holder`. Raises Stuck."""
        while self._jobs:
            job = self._jobs[0]
            match job.operation.how:
                case Dig() as dig:
                    self._dig(job, dig)
                case Recipe() as recipe:
                    self._craft(job, recipe)
                case None:
                    self._place_table()
            del self._jobs[0]
        self._collect(holder, Counter(self._goal))

    def _craft(self, job: Job, recipe: Recipe) -> None:
        self._collect(self._lead, job.takes)
        for layout in take_layouts(recipe, job.runs, job.takes.copy()):
            takes = Counter(item for row in layout.grid for item in row * layout.runs if item)
            makes = Counter({item: count * layout.runs for item, count in job.operation.makes.items()})
            self._make_room(self._lead, makes, takes)
            self._board.craft(self._lead, recipe.result, layout, takes, makes)

    def _place_table(self) -> None:
        """Whoever has the table places it, after any hand-over, which brings it next to the lead."""
        if not self._lead.inventory[TABLE]:
            self._collect(self._lead, self._required(with_table=False))
        owners = [bot for bot in self._involved() if bot.inventory[TABLE]]
        self._board.place_table(min(owners, key=lambda bot: self._arrival(bot, self._lead)))

    def _dig(self, job: Job, dig: Dig) -> None:
        bots = self._board.bots.values()
        if tool := job.operation.uses:
            miners = [bot for bot in bots if bot.name in self._roles.miners]
            share = math.ceil(job.runs * dig.blocks / len({self._lead, *miners}))
            for miner in miners:
                self._equip(miner, dig, tool, share)
            crew = [bot for bot in self._involved(*miners) if working_tool(self._board, bot, dig)]
        else:
            crew = [bot for bot in bots if bot.name in self._roles.pickers] or [self._lead]
        busy = share_out(self._board, dig, job.runs, crew, self._lead, self._make_room)
        if tool:
            self.mined |= {bot.name for bot in busy}

    def _equip(self, miner: Bot, dig: Dig, leads_tool: str, blocks: int) -> None:
        """Get the miner tools for its share if there is a way: spare ones, or else ones that it makes itself."""
        board = self._board
        tools = [tool for tool in tools_for(dig.block, board.game) if tool]

        def short() -> int:
            return blocks - sum(board.life_left(miner, tool) for tool in tools)

        if short() <= 0:
            return
        lenders = [bot for bot in self._involved() if bot is not miner and bot.inventory[leads_tool] > 1]
        if lenders:
            lender = min(lenders, key=lambda bot: self._arrival(bot, miner))
            spare = Counter({leads_tool: min(lender.inventory[leads_tool] - 1, self._tools_for(short(), leads_tool))})
            if board.spare_slots(miner, spare) >= 0:
                board.give(lender, miner, spare)
                return
        for tool in [leads_tool, tools[0]] if short() >= BLOCKS_WORTH_A_BETTER_TOOL else tools[:1]:
            count = self._tools_for(short(), tool)
            supplies = self._spare_supplies(miner, tool, count * BLOCKS_FOR_A_TOOL)
            goal = {tool: supplies.owners[0].inventory.get(tool, 0) + count}
            if bill := self._billing(goal, supplies):
                Teamwork(board, goal, bill, Roles(miner.name, alone=True), self._billing).run(miner)
                return

    def _tools_for(self, blocks: int, tool: str) -> int:
        return math.ceil(blocks / timing.tool_life(tool, self._board.game))

    def _spare_supplies(self, bot: Bot, tool: str, most_blocks: int) -> Supplies:
        """What the bot may use up for a tool without starving the bill."""
        surplus = sum((each.inventory for each in self._involved(bot)), Counter[str]()) - self._required()
        promised: Counter[str] = Counter()
        for job in self._jobs:
            if isinstance(job.operation.how, Dig):
                promised[job.operation.how.block] += job.runs * job.operation.how.blocks
        deposits = []
        for block in blocks_for(tool, self._board.game):
            sites = [site for site in self._board.sites.get(block, ()) if site.left]
            if (spare := sum(site.left for site in sites) - promised[block]) > 0:
                nearest = min(sites, key=lambda site: self._board.seconds_to_reach(bot, site))
                deposits.append(nearest.deposit.model_copy(update={"count": min(spare, most_blocks)}))
        deposits.sort(key=lambda deposit: timing.approach_seconds(bot.position, deposit))
        owner = Worker(name="", position=bot.position, inventory=bot.inventory & surplus)
        return Supplies([owner], deposits, [table.position for table in self._board.tables], dict(bot.worn))

    def _collect(self, taker: Bot, now: Counter[str]) -> None:
        """Bring the taker `now`. Each giver adds what will be wanted from it later, to save a second trip."""
        short = now - taker.inventory
        if not short:
            return
        wanted = (self._required(with_table=False) | now) - taker.inventory
        givers = [bot for bot in self._involved() if bot is not taker]
        parcels: dict[Bot, Counter[str]] = {}
        while short:
            givers = [bot for bot in givers if bot not in parcels and bot.inventory & short]
            if not givers:
                raise Stuck
            giver = min(givers, key=lambda bot: (-(bot.inventory & wanted).total(), self._arrival(bot, taker)))
            parcels[giver] = giver.inventory & wanted
            short -= parcels[giver]
            wanted -= parcels[giver]
        while parcels:
            self._pass_on(parcels, taker)

    def _pass_on(self, parcels: dict[Bot, Counter[str]], taker: Bot) -> None:
        """Make the hand-over that can be done soonest."""
        giver, receiver = min(parcels, key=lambda bot: self._arrival(bot, taker)), taker
        if self._roles.relay:
            giver = min(parcels, key=lambda bot: bot.free_at)
            others = [bot for bot in parcels if bot is not giver]
            receiver = min([taker, *others], key=lambda bot: self._arrival(giver, bot))
            if receiver is not taker:
                receiver, giver = sorted((receiver, giver), key=lambda bot: bot.position.distance_to(taker.position))
        parcel = parcels.pop(giver)
        if receiver is taker:
            self._make_room(taker, parcel)
        elif self._board.spare_slots(receiver, parcel) < 0:
            raise Stuck
        else:
            parcels[receiver] += parcel
        self._board.give(giver, receiver, parcel)

    def _make_room(self, bot: Bot, gains: Items, losses: Items | None = None) -> None:
        """If the inventory would overflow, first hand another bot what the bill has no use for."""
        board = self._board
        if board.spare_slots(bot, gains, losses) >= 0:
            return
        in_use = {job.operation.uses for job in self._jobs}
        surplus = bot.inventory - self._required()
        load: Counter[str] = Counter()
        for item in sorted(surplus.keys() - in_use, key=lambda item: (-board.game.slots({item: surplus[item]}), item)):
            while load[item] < surplus[item] and board.spare_slots(bot, gains, Counter(losses) + load) < 0:
                load[item] = min(surplus[item], load[item] + board.game.stack_size(item))
        keepers = [other for other in board.bots.values() if other is not bot and board.spare_slots(other, load) >= 0]
        if not keepers or board.spare_slots(bot, gains, Counter(losses) + load) < 0:
            raise Stuck
        board.give(bot, min(keepers, key=lambda keeper: self._arrival(bot, keeper)), load)

    def _required(self, *, with_table: bool = True) -> Counter[str]:
        """What must be held now for the remaining jobs and the goal, given what those jobs make."""
        required = Counter(self._goal)
        for job in reversed(self._jobs):
            required -= Counter({item: count * job.runs for item, count in job.operation.makes.items()})
            if with_table or job.operation is not PLACE_TABLE:
                required += job.takes
        return required

    def _involved(self, *also: Bot) -> list[Bot]:
        if self._roles.alone:
            return [self._lead]
        bots = self._board.bots.values()
        return [bot for bot in bots if bot.last or bot is self._lead or bot in also or bot.name in self._bill.suppliers]

    @staticmethod
    def _arrival(giver: Bot, taker: Bot) -> float:
        return max(giver.free_at, taker.free_at) + timing.walk_seconds(giver.position, taker.position)
