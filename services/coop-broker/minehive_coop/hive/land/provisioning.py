"""Fetches what area work lays, a load at a time, and settles for the next best where that is not at hand."""

from collections import Counter
from collections.abc import Mapping, Sequence

from minehive_coop.hive.building import work_split
from minehive_coop.hive.building.building_goal import SiteLook
from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.execution.item_goal import obtain
from minehive_coop.hive.land import supplies
from minehive_coop.hive.land.land_plan import LandPlan
from minehive_coop.hive.progress.wants import Want
from minehive_game.block_states import item_for
from minehive_game.spots import Spot
from minehive_proto.basics import Items
from minehive_proto.world.block_states import AIR

# For each bot. A load that is got within minutes is still "at hand".
SLOTS_PER_LOAD = 3
# How often an item is fetched for as many cells as before, until it is given up on.
MOST_VAIN_LOADS = 2

Stocks = Mapping[str, Items | None]


class Provisioner:
    def __init__(self, goal_run: GoalRun, plan: LandPlan) -> None:
        self.excuse = ""
        self._goal_run, self._plan = goal_run, plan
        self._given_up: set[str] = set()
        self._workers: list[str] = []
        self._loads = Counter[tuple[str, int]]()

    def lacking(self, stocks: Stocks) -> set[str]:
        """What cannot be got, and is used up."""
        return set() if None in stocks.values() else self._given_up.difference(*filter(None, stocks.values()))

    def supplied(self, spots: Sequence[Spot], stocks: Stocks) -> list[Spot]:
        lacking = self.lacking(stocks)
        return [spot for spot in spots if item_for(self._plan.design.cells[spot].name) not in lacking]

    def worth_trying(self, shares: Mapping[str, Items]) -> dict[str, Items]:
        open_shares = {
            bot: {i: n for i, n in items.items() if i not in self._given_up} for bot, items in shares.items()
        }
        return {bot: items for bot, items in open_shares.items() if items}

    async def equip(self, shares: Mapping[str, Items]) -> None:
        if reason := await supplies.equip(self._goal_run, shares):
            self.excuse, held = reason, self._goal_run.inventories
            self._given_up.update(
                item for items in shares.values() for item in items if not any(item in each for each in held.values())
            )

    async def fetch(self, needs: Items, scene: SiteLook) -> None:
        """`needs` are for all that is left, with the most pressing first."""
        self._workers = list(scene.bots)
        held = sum((Counter(view.inventory) for view in scene.bots.values()), Counter[str]())
        short = {item: count for item, count in needs.items() if count > held[item] and item not in self._given_up}
        load = work_split.next_load([*Counter(short).elements()], SLOTS_PER_LOAD * len(scene.bots), scene.team.game)
        fresh = all(self._loads[item, needs[item]] < MOST_VAIN_LOADS for item in load)
        if not load:  # a bot that is left out holds it
            self._given_up.update(needs)
        elif fresh and await self._is_at_hand(load):
            await self._obtain(load, needs)
        else:
            for item, count in load.items():
                if await self._settle(item, count, needs[item], held[item], scene):
                    return
            await self._obtain(load, needs)  # each part is at hand

    async def _settle(self, item: str, count: int, needed: int, held: int, scene: SiteLook) -> bool:
        """False if the item is at hand. Else it is swapped, left out or searched for."""
        plan = self._plan
        is_fresh = self._loads[item, needed] < MOST_VAIN_LOADS
        if is_fresh and await self._is_at_hand({item: count}):
            return False
        spots, others = plan.waiting_for(item, scene.progress)[held:], supplies.stand_ins(item, plan.job)
        for other in others:
            is_last_resort = plan.job.kind == "undo" and other == others[-1]
            if other not in self._given_up and (is_last_resort or await self._is_at_hand({other: count})):
                await plan.swap(spots, other)
                return True
        if supplies.is_optional(item, plan.job):
            await plan.swap(spots, AIR.name)
            return True
        if not (is_fresh and await self._obtain({item: count}, {item: needed})):
            self._given_up.add(item)
        return True

    def _want(self, items: Items) -> Want:
        """Where one bot works alone, the others bring it what they get."""
        is_alone = len(self._workers) == 1
        return Want(items, shares={self._workers[0]: items}) if is_alone else Want(items, spread=True)

    async def _is_at_hand(self, items: Items) -> bool:
        return await supplies.is_at_hand(self._goal_run, self._want(items))

    async def _obtain(self, items: Items, needs: Items) -> bool:
        self._loads.update((item, needs[item]) for item in items)
        ending = await obtain(self._goal_run, self._want(items))
        self.excuse = self.excuse if ending.status == "done" else ending.reason
        return ending.status == "done"
