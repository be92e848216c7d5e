"""Items that the hive is to get, where they must end up, and how far that has come."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from minehive_coop.hive.progress import item_fates, step_history, stores
from minehive_coop.hive.progress.plan_progress import StepRecord, missing
from minehive_game.families import counted, filling
from minehive_planner.patience import Patience
from minehive_planner.problem import LoadTerms
from minehive_proto.basics import Ending, Items, Position, describe_items, sum_up_items
from minehive_proto.hive.goals import FilledChest, Standing, Terms, tell_chests


@dataclass(frozen=True)
class GoalEnding:
    status: Ending
    reason: str
    holder: str | None = None


@dataclass(frozen=True)
class Want:
    """The destinations are those of the planner's Problem."""

    items: Items
    holder: str | None = None
    chest: Position | None = None
    player: str | None = None
    shares: dict[str, Items] = field(default_factory=dict)
    spread: bool = False
    patience: Patience = Patience.CROPS
    loads: int = 0
    load: LoadTerms = field(default_factory=LoadTerms)
    is_solo: bool = False
    """The holder digs it all up by itself, as to earn the experience."""
    searches_until: float = math.inf
    """By the monotonic clock."""

    @classmethod
    def of_goal(cls, items: Items, holder: str | None, terms: Terms) -> Self:
        if terms.in_chests:
            return cls(items, chest=terms.chest, loads=1)
        if terms.chest or terms.player or terms.shares or terms.blueprint:
            spread = terms.blueprint is not None
            return cls(items, chest=terms.chest, player=terms.player, shares=terms.shares, spread=spread)
        return cls(items, holder)

    @property
    def key_bots(self) -> set[str]:
        """Those without whom it cannot be met."""
        return {self.holder} if self.holder else set(self.shares)

    @property
    def is_handed_in(self) -> bool:
        return bool(self.chest or self.player or self.loads)

    def still_open(self, past: Sequence[StepRecord]) -> Self:
        """What has been handed in is in no inventory any more, and what may have been is not got again."""
        if self.is_handed_in:
            return replace(self, items=self.standing({}, past).missing)
        return self

    def achieved(self, inventories: Mapping[str, Items], past: Sequence[StepRecord]) -> Items:
        if self.shares:
            parts = (Counter(counted(share, inventories.get(bot, {}))) for bot, share in self.shares.items())
            return dict(sum(parts, Counter[str]()))
        return counted(self.items, self._in_place(inventories, past))

    def standing(self, inventories: Mapping[str, Items], past: Sequence[StepRecord]) -> Standing:
        achieved = self.achieved(inventories, past)
        rest = Counter(self.items) - Counter(achieved)
        doubts = (Counter(item_fates.unknown_of(record)) for record in past if self.is_handed_in)
        unknown = Counter(counted(rest, sum(filter(None, doubts), Counter[str]())))
        filled = stores.delivered_by_chest(past) if self.loads else {}
        chests = [FilledChest(position=place, items=items) for place, items in filled.items()]
        return Standing(achieved=achieved, missing=rest - unknown, unknown=unknown, chests=chests)

    def verdict(self, inventories: Mapping[str, Items], past: Sequence[StepRecord]) -> GoalEnding | None:
        """None until it is met, or its chest has proved to be full."""
        standing = self.standing(inventories, past)
        if rest := standing.missing:
            if self.loads and self.chest and stores.was_never_there(self.chest, past):
                return GoalEnding("failed", f"There is no chest at {self.chest}. The bots keep what they have got.")
            if self.loads or not (self.chest and step_history.is_full(self.chest, past)):
                return None
            full = f"The chest at {self.chest} has no room for {describe_items(rest)}."
            return GoalEnding("failed", f"{full} The bots keep what they have got: make room, and give the goal again.")
        if standing.unknown:
            return GoalEnding(
                "failed", f"Look at what has arrived before you ask again. {item_fates.doubts_told(past)}"
            )
        got = filling(self.items, self._in_place(inventories, past))
        if self.loads:
            return GoalEnding("done", f"Put {sum_up_items(got)} in {tell_chests(standing.chests)}.")
        items = describe_items(got)
        if self.chest:
            return GoalEnding("done", f"Put {items} in the chest at {self.chest}.")
        if self.player:
            return GoalEnding("done", f"{self.player} received {items}.")
        if self.shares:
            held = {bot: filling(share, inventories[bot]) for bot, share in self.shares.items() if share}
            return GoalEnding("done", " ".join(f"{bot} holds {describe_items(each)}." for bot, each in held.items()))
        if self.spread:
            return GoalEnding("done", f"The team holds {items}.")
        holder = self._best_holder(inventories)
        return GoalEnding("done", f"{holder} holds {items}.", holder)

    def _in_place(self, inventories: Mapping[str, Items], past: Sequence[StepRecord]) -> Items:
        """All that is where the items belong."""
        if self.loads:
            return sum(stores.delivered_by_chest(past).values(), Counter[str]())
        if self.chest or self.player:
            return step_history.handed_in(past, self.chest)
        if self.spread or self.shares:
            return sum(map(Counter, inventories.values()), Counter[str]())
        return inventories.get(self._best_holder(inventories), {})

    def _best_holder(self, inventories: Mapping[str, Items]) -> str:
        def lacking(bot: str) -> int:
            return sum(missing(self.items, inventories[bot]).values())

        return self.holder or min(inventories, key=lacking, default="")
