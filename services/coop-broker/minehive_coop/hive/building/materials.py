"""A building's materials: what the bots and the chests hold, and getting the rest."""

import asyncio
import time
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import chain

from minehive_coop.crew import Team
from minehive_coop.hive.building import chest_draws, work_split
from minehive_coop.hive.building.chest_draws import Levels, items_of, supplied_levels
from minehive_coop.hive.building.gatherers import REST_SECONDS, Builders, Gatherers
from minehive_coop.hive.building.site_chests import SiteChests, take_steps
from minehive_coop.hive.building.site_progress import SiteProgress
from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.execution.item_goal import ItemGoal, obtain
from minehive_coop.hive.progress.wants import Want
from minehive_coop.hive.records import goal_rows
from minehive_game.block_states import item_for, items_in
from minehive_game.buildings.cells import items_for
from minehive_game.buildings.finishing import Touch, items_for_touches
from minehive_game.buildings.placement import carries
from minehive_game.data import CHEST_SLOTS, GameData
from minehive_game.spots import Spot
from minehive_planner.availability import hard_to_get
from minehive_proto.agents.messages import Observation
from minehive_proto.basics import OVERWORLD, Items
from minehive_proto.skills.chests import Take
from minehive_proto.skills.giving import Give
from minehive_proto.world.blueprints import Site
from minehive_proto.world.measures import SCAFFOLD

# The other slots are for tools, and for what the materials are made from.
SLOTS_PER_LOAD = 18
# How often a load is got with no block laid in between, before its materials are given up on.
MAX_VAIN_LOADS = 3
# For each load. One handover that goes wrong calls off those after it.
MAX_SHARINGS = 3
# With fewer blocks to get, the team fetches them as one, and puts up no chests.
WORTH_CHESTS = 320
# A gatherer comes to build once so many blocks are ready for it.
BLOCKS_PER_BUILDER = 48
# Of the goal's time, for the search for a material. The rest of the building has to be done too.
SEARCH_SHARE = 1 / 3
SEARCH_SECONDS_WITH_STAND_INS = 360
# A single flower is not worth as long a search as a whole roof.
SEARCH_SECONDS, SEARCH_SECONDS_PER_BLOCK = 120, 5
FEW_SHARE = 0.02
# After the gatherers have searched, the team has only chests to look into.
LAST_LOOK_SECONDS = 20

Stocks = Mapping[str, Items | None]
"""By bot. None is the creative inventory."""


class Materials:
    def __init__(self, goal_run: GoalRun) -> None:
        self.excuse = ""
        self.may_fetch_dirt = True
        self.given_up: dict[str, str] = {}
        """The materials of which no more can be got, and why."""
        self.irreplaceable: set[str] = set()
        """Blocks for which no stand-in was found."""
        self.gatherers = Gatherers(goal_run)
        self.builders = Builders(goal_run, self.gatherers.away)
        self.chests = SiteChests(goal_run)
        self._goal_run = goal_run
        self._sharings = 0
        self._loads = Counter[int]()
        self._draws = Counter[tuple[int, int]]()
        self._is_gathering = False
        self._levels: Levels = ()

    @staticmethod
    def stocks(bots: Mapping[str, Observation], scaffolds: Mapping[str, int]) -> Stocks:
        """What each can lay, when it keeps that much dirt to climb on."""
        return {
            bot: None if view.is_creative else Counter(view.inventory) - Counter({SCAFFOLD: scaffolds.get(bot, 0)})
            for bot, view in bots.items()
        }

    async def take_stock(
        self, wanted: Items, stocks: Stocks, team: Team, bots: Mapping[str, Observation], site: Site
    ) -> None:
        """Chests are looked into once something is lacking. Only then is a material known to be out of reach."""
        if None in stocks.values() or not (self.chests.has_looked or Counter(wanted) - _held(stocks)):
            return
        if not self.chests.has_looked:
            await self.chests.look_into(self.builders, team, bots, site.low, wanted)
        self.chests.note(await self.gatherers.board.past())
        if self._goal_run.goal.terms.stand_ins:
            self.given_up |= hard_to_get(wanted, team.game, self._goal_run.dimension or OVERWORLD)

    def supplied(self, unlaid: Sequence[Spot], progress: SiteProgress, stocks: Stocks) -> list[Spot]:
        """Of a material that cannot be got, only the lowest cells, for which there is enough."""
        return self._within_stock(unlaid, progress, stocks, self.given_up)

    def without_late(self, unlaid: list[Spot], progress: SiteProgress, stocks: Stocks, game: GameData) -> list[Spot]:
        """No wall waits for the gatherers to find a flower, nor for the few blocks that full chests lack."""
        cells = [progress.design.cells[spot] for spot in unlaid]
        names = {state.name for state in cells} if self._is_gathering else ()
        late = {item_for(name) for name in names if not carries(name, game)}
        if self.chests.total:
            lacking = items_for(cells) - _held(stocks) - self.chests.total
            late.update(lacking if lacking.total() <= FEW_SHARE * len(cells) else ())
        return self._within_stock(unlaid, progress, stocks, late) or unlaid

    def _within_stock(
        self, unlaid: Sequence[Spot], progress: SiteProgress, stocks: Stocks, items: Collection[str]
    ) -> list[Spot]:
        if None in stocks.values() or not items:
            return list(unlaid)
        left, spots = _held(stocks) + self.chests.total, []
        for spot in sorted(unlaid, key=lambda spot: spot[1]):
            item = item_for(progress.design.cells[spot].name)
            left[item] -= items_in(progress.design.cells[spot])
            if left[item] >= 0 or item not in items:
                spots.append(spot)
        return spots

    async def direct(self, levels: Levels, stocks: Stocks, game: GameData) -> None:
        """Tells the gatherers what is lacking, and how many of them are wanted as builders."""
        self._levels = levels
        if not self._is_gathering:
            return
        self.chests.note(past := await self.gatherers.board.past())
        pool, team = _held(stocks) + self.chests.total, len(stocks) + len(self.gatherers.away)
        coming = work_split.next_load(items_of(chain(*levels)), CHEST_SLOTS * team, game)
        self.gatherers.order(Counter(coming) - pool, past)
        self.gatherers.recalls = sum(map(len, supplied_levels(levels, pool))) // BLOCKS_PER_BUILDER - len(stocks)

    def has_next(self, levels: Levels, stocks: Stocks) -> bool:
        """Whether the chests make up for what the builders lack for the first."""
        return bool(supplied_levels(levels[:1], _held(stocks) + self.chests.total))

    async def draw(
        self, levels: Levels, stocks: Stocks, team: Team, bots: Mapping[str, Observation], takers: Collection[str]
    ) -> bool:
        """Those bots take their parts of the levels that there is enough for. False if they can take nothing."""
        own = {bot: stock for bot, stock in stocks.items() if stock is not None and bot in team.allowed(Take.command)}
        ready = supplied_levels(levels, _held(stocks) + self.chests.total)
        if not (own and ready and self.chests.total):
            return False
        inventories = {bot: view.inventory for bot, view in bots.items()}
        takes = await asyncio.to_thread(chest_draws.draws, ready, own, inventories, self.chests.contents, team.game)
        takes = {bot: each for bot, each in takes.items() if bot in takers}
        self._draws[state := (sum(map(len, levels)), _held(stocks).total())] += 1
        if not takes or self._draws[state] > MAX_VAIN_LOADS:
            return False
        self.chests.allow(self.builders)
        await self.builders.carry_out(take_steps(takes, bots), team)
        return True

    async def get_more(self, levels: Levels, stocks: Stocks, game: GameData, site: Site) -> bool:
        """For builders who have come down. Returns whether they have stayed at the site."""
        gatherers, items = self.gatherers, items_of(chain(*levels))
        lacking = Counter(items) - _held(stocks) - self.chests.total
        is_worth_it = lacking.total() >= WORTH_CHESTS and len(stocks) > 1
        if is_worth_it and not self._is_gathering:
            self._is_gathering = True
            gatherers.board.searches_until = await self._end_of_search(lacking.total())
        sent = gatherers.rested(stocks) if self._is_gathering and lacking else []
        if not (sent or gatherers.away):
            await self._fetch(items, len(items), stocks, game)
            return False
        staying = {bot: stock for bot, stock in stocks.items() if bot not in sent}
        gatherers.send(sent, site)
        await self._await_gatherers(levels, staying, game)
        return True

    async def _await_gatherers(self, levels: Levels, staying: Stocks, game: GameData) -> None:
        """Until one comes back, or those at the site have something to do."""
        until, before = time.monotonic() + REST_SECONDS, self.chests.total
        while self.gatherers.away and not (staying and (time.monotonic() > until or self.chests.total != before)):
            await self.direct(levels, staying, game)
            await asyncio.sleep(1)
            if await self.gatherers.take_back([member.name for member in (await self.builders.muster()).members]):
                return

    async def await_builder(self) -> bool:
        """For when none is at the site. False if none is away either."""
        if not self.gatherers.away:
            return False
        await self._await_gatherers(self._levels, {}, (await self.builders.muster()).game)
        return True

    async def dismiss_gatherers(self) -> None:
        """For when nothing is left to lay."""
        await self.gatherers.close()
        await self._goal_run.halt()

    async def _end_of_search(self, blocks: int) -> float:
        async with self._goal_run.database.transaction() as connection:
            seconds = SEARCH_SHARE * await goal_rows.seconds_left(connection, self._goal_run.goal.id)
        seconds = min(seconds, SEARCH_SECONDS + SEARCH_SECONDS_PER_BLOCK * blocks)
        has_stand_ins = self._goal_run.goal.terms.stand_ins
        return time.monotonic() + (min(seconds, SEARCH_SECONDS_WITH_STAND_INS) if has_stand_ins else seconds)

    async def fetch_for(self, touches: Collection[Touch], stocks: Stocks, game: GameData) -> None:
        items = [item for item in items_for_touches(touches).elements() if item not in self.given_up]
        await self._fetch(items, -len(touches), stocks, game)

    async def _fetch(self, items: Sequence[str], stage: int, stocks: Stocks, game: GameData) -> None:
        """Gets the next load of `items`, which are in the order of their use, or as many kinds of it as can be got."""
        load = work_split.next_load(items, SLOTS_PER_LOAD * len(stocks), game)
        held = _held(stocks)
        if short := Counter(load) - held - self.chests.total:  # what the chests have is shared out better later
            load = {item: count if item in short else min(count, held[item]) for item, count in load.items()}
            load = dict(+Counter(load))
        self._sharings = 0
        self._loads[stage] += 1  # it changes as blocks are laid
        if self._loads[stage] > MAX_VAIN_LOADS:
            self.given_up |= dict.fromkeys(load, "the bots keep losing it")
            return
        self.chests.allow(self._goal_run)
        searches_until = await self._end_of_search(short.total())
        if self._is_gathering and time.monotonic() > self.gatherers.board.searches_until:
            searches_until = time.monotonic() + LAST_LOOK_SECONDS
        since = self._goal_run.revision + 1  # shared by the tries, so that no ground is searched twice
        if await self._obtain(load, since, searches_until):
            return
        held = sum(map(Counter, self._goal_run.inventories.values()), Counter[str]())
        have, lacking = dict(Counter(load) & held), Counter(load) - held
        for item in lacking:
            if len(lacking) > 1 and await self._obtain(have | {item: load[item]}, since, searches_until):
                have[item] = load[item]
            else:
                self.given_up[item] = "the bots found too little of what it takes"

    async def fetch_dirt(self, counts: Mapping[str, int]) -> None:
        """Only once: a bot that loses its dirt again builds what it can without. It takes the whole team."""
        if self.gatherers.away:
            return
        self.may_fetch_dirt = False
        shares = {bot: {SCAFFOLD: count} for bot, count in counts.items()}
        await obtain(self._goal_run, Want({SCAFFOLD: sum(counts.values())}, shares=shares))

    async def _obtain(self, items: Items, since: int, searches_until: float) -> bool:
        verdict = await ItemGoal(self._goal_run, Want(items, spread=True, searches_until=searches_until), since).run()
        if verdict.status != "done":
            self.excuse = verdict.reason
        return verdict.status == "done"

    def handovers(self, levels: Levels, stocks: Stocks, givers: list[str], game: GameData) -> list[tuple[str, Give]]:
        """What was taken from chests is shared out already."""
        self._sharings += 1
        if self._sharings > MAX_SHARINGS or (self.chests.contents and self._draws):
            return []
        own = {bot: stock for bot, stock in stocks.items() if stock is not None and bot in givers}
        return work_split.handovers(Counter(items_of(chain(*levels))), own, game)


def _held(stocks: Stocks) -> Counter[str]:
    return sum((Counter(stock) for stock in stocks.values() if stock), Counter[str]())
