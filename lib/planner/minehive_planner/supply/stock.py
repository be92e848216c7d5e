"""The items that one bot can count on: its own, those that it will have made, and those kept elsewhere."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from minehive_planner import timing
from minehive_planner.chores import Chore, Taking, Unloading
from minehive_planner.scene import Cache, Claims, Scene
from minehive_proto.basics import Items
from minehive_proto.skills.chests import Take
from minehive_proto.skills.giving import Give
from minehive_proto.skills.making import Unload

# A chest or a furnace within this walk is as good as the bot's own pockets.
NEAR_SECONDS = 15.0


@dataclass
class _Lot:
    count: int
    maker: Chore


class Stock:
    def __init__(self, scene: Scene, bot: Cache, taken: Claims, incoming: Items) -> None:
        self._scene = scene
        self._bot = bot
        self._taken = taken
        self._lots: dict[str, list[_Lot]] = {}
        self._made: Items = {}
        self._incoming = Counter(incoming)
        self._kept: dict[str, list[tuple[bool, Cache]]] = {}
        self.counts_on_helpers = True
        self.claims = Claims()
        self.fetches: list[Chore] = []
        self.receipt = Chore()
        """All hand-overs to the bot, which happen together."""

    def count(self, item: str, *, afar: bool) -> int:
        count = self._made.get(item, 0) + self.counts_on_helpers * self._incoming.get(item, 0)
        if item in self._scene.keepers:
            count += sum(self._left(cache, item) for cache in self._caches(item, afar=afar))
        return count

    def add(self, item: str, count: int, maker: Chore) -> None:
        self._lots.setdefault(item, []).append(_Lot(count, maker))
        self._made[item] = self._made.get(item, 0) + count

    def take(self, item: str, count: int, after: set[Chore], *, afar: bool) -> int:
        """Up to `count`. Whatever brings them is added to `after`."""
        if not self.count(item, afar=afar):
            return 0
        short = count - self._claim(self._bot, item, count)
        if short and self.counts_on_helpers and (brought := min(short, self._incoming[item])):
            self._incoming[item] -= brought
            after.add(self.receipt)
            short -= brought
        short -= self._from_lots(item, short, after)
        for cache in self._caches(item, afar=afar):
            if short and cache.furnace and self._left(cache, item):
                self.empty(cache)
                short -= self._from_lots(item, short, after)
            elif short and (claimed := self._claim(cache, item, short)):
                short -= claimed
                if not cache.worker:
                    self.fetches.append(Taking(cache, items=Counter({item: claimed})))
                after.add(self.receipt if cache.worker else self.fetches[-1])
        return count - short

    def is_free(self, furnace: Cache) -> bool:
        return furnace not in self._taken.furnaces

    def empty(self, furnace: Cache) -> set[Chore]:
        """Claim the furnace with its whole batch, which cannot be split. Gives what a load has to wait for."""
        if furnace not in self.claims.furnaces:
            self.claims.furnaces.add(furnace)
            for item, count in furnace.items.items():
                self.fetches.append(Unloading(furnace, items=Counter(furnace.items)))
                self.add(item, count, self.fetches[-1])
        return {chore for chore in self.fetches if isinstance(chore, Unloading) and chore.furnace is furnace}

    def _from_lots(self, item: str, count: int, after: set[Chore]) -> int:
        short = count
        for lot in self._lots.get(item, ()):
            if used := min(short, lot.count):
                lot.count -= used
                self._made[item] -= used
                short -= used
                after.add(lot.maker)
        return count - short

    def _claim(self, cache: Cache, item: str, count: int) -> int:
        if claimed := item in cache.items and min(count, self._left(cache, item)):
            self.claims.items[cache, item] += claimed
        return claimed or 0

    def _left(self, cache: Cache, item: str) -> int:
        if cache.furnace:
            return cache.items[item] if self.is_free(cache) and cache not in self.claims.furnaces else 0
        return cache.items[item] - self._taken.items[cache, item] - self.claims.items[cache, item]

    def _caches(self, item: str, *, afar: bool) -> list[Cache]:
        if item not in self._scene.keepers:
            return []
        if item not in self._kept:
            self._kept[item] = list(self._ranked(item))
        return [cache for is_near, cache in self._kept[item] if is_near or afar]

    def _ranked(self, item: str) -> Iterator[tuple[bool, Cache]]:
        keepers = self._scene.keepers[item]
        self._scene.effort += len(keepers) // 4
        trips = {cache: timing.travel_seconds(self._bot.spot, cache.spot) for cache in keepers}
        for cache in sorted(keepers, key=lambda cache: (trips[cache] + timing.GIVE_SECONDS) / cache.items[item] ** 0.5):
            if cache.worker:
                if cache is self._bot or cache.may(Give):
                    yield cache is self._bot, cache
            elif self._bot.may(Unload if cache.furnace else Take):
                yield trips[cache] <= NEAR_SECONDS, cache
