"""A building's materials: what the bots hold, and getting the rest."""

from collections import Counter
from collections.abc import Mapping, Sequence

from minehive_coop.hive.building import work_split
from minehive_coop.hive.building.site_progress import SiteProgress
from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.execution.item_goal import ItemGoal, obtain
from minehive_coop.hive.progress.wants import Want
from minehive_game.block_states import item_for, items_in
from minehive_game.data import GameData
from minehive_game.spots import Spot
from minehive_proto.agents.messages import Observation
from minehive_proto.basics import Items
from minehive_proto.skills.giving import Give
from minehive_proto.world.measures import SCAFFOLD

# The other slots are for tools, and for what the materials are made from.
SLOTS_PER_LOAD = 18
# How often a load is got with no block laid in between, before its materials are given up on.
MAX_VAIN_LOADS = 3
# For each load. One handover that goes wrong calls off those after it.
MAX_SHARINGS = 3

Stocks = Mapping[str, Items | None]
"""By bot. None is the creative inventory."""


class Materials:
    def __init__(self, goal_run: GoalRun) -> None:
        self.excuse = ""
        self.may_fetch_dirt = True
        self._goal_run = goal_run
        self._unobtainable: set[str] = set()
        self._sharings = 0
        self._scaffolds = 0
        self._loads = Counter[int]()

    def stocks(self, bots: Mapping[str, Observation], scaffolds: int) -> Stocks:
        """What each can lay, when it keeps that much dirt to climb on."""
        self._scaffolds = scaffolds
        kept = Counter({SCAFFOLD: scaffolds})
        return {bot: None if view.is_creative else Counter(view.inventory) - kept for bot, view in bots.items()}

    def supplied(self, unlaid: Sequence[Spot], progress: SiteProgress, stocks: Stocks) -> list[Spot]:
        """Of a material that cannot be got, only the lowest cells, for which there is enough."""
        if None in stocks.values():
            return list(unlaid)
        left = sum((Counter(stock) for stock in stocks.values() if stock), Counter[str]())
        spots = []
        for spot in sorted(unlaid, key=lambda spot: spot[1]):
            item = item_for(progress.design.cells[spot].name)
            left[item] -= items_in(progress.design.cells[spot])
            if left[item] >= 0 or item not in self._unobtainable:
                spots.append(spot)
        return spots

    async def fetch(self, items: Sequence[str], bots: Mapping[str, Observation], game: GameData) -> None:
        """Gets the next load of `items`, which are in the order of their use, or as many kinds of it as can be got."""
        load = work_split.next_load(items, SLOTS_PER_LOAD * len(bots), game)
        if SCAFFOLD in load:
            load[SCAFFOLD] += self._scaffolds * len(bots)
        self._sharings = 0
        self._loads[len(items)] += 1
        if self._loads[len(items)] > MAX_VAIN_LOADS:
            self._unobtainable.update(load)
            return
        since = self._goal_run.revision + 1  # shared by the tries, so that no ground is searched twice
        if await self._obtain(load, since):
            return
        held = sum(map(Counter, self._goal_run.inventories.values()), Counter[str]())
        have, lacking = dict(Counter(load) & held), Counter(load) - held
        for item in lacking:
            if len(lacking) > 1 and await self._obtain(have | {item: load[item]}, since):
                have[item] = load[item]
            else:
                self._unobtainable.add(item)

    async def fetch_dirt(self, counts: Mapping[str, int]) -> None:
        """Only once: a bot that loses its dirt again builds what it can without."""
        self.may_fetch_dirt = False
        shares = {bot: {SCAFFOLD: count} for bot, count in counts.items()}
        await obtain(self._goal_run, Want({SCAFFOLD: sum(counts.values())}, shares=shares))

    async def _obtain(self, items: Items, since: int) -> bool:
        verdict = await ItemGoal(self._goal_run, Want(items, spread=True), since).run()
        if verdict.status != "done":
            self.excuse = verdict.reason
        return verdict.status == "done"

    def handovers(
        self, items: Sequence[str], stocks: Stocks, givers: list[str], game: GameData
    ) -> list[tuple[str, Give]]:
        self._sharings += 1
        own = {bot: stock for bot, stock in stocks.items() if stock is not None and bot in givers}
        return [] if self._sharings > MAX_SHARINGS else work_split.handovers(Counter(items), own, game)
