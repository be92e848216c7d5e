"""The settings that a grid compares."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from minehive._inputs.team import Bot
from minehive._parsing.arguments import TaskMode


@dataclass(frozen=True)
class GridCell:
    """A model or a level that is None is left to the profiles and the settings."""

    mode: TaskMode
    model: str | None
    level: int | None

    def __str__(self) -> str:
        return ", ".join(filter(None, [self.mode.value, self.model, f"level {self.level}" if self.level else ""]))

    @property
    def folder_name(self) -> str:
        return re.sub(r"[^A-Za-z0-9.]+", "-", str(self))[:120]

    def applied_to(self, bots: Sequence[Bot]) -> list[Bot]:
        """Nothing overrides a bot's own profile, so the cell's label is always true."""
        own = {key: value for key, value in (("model", self.model), ("coop_level", self.level)) if value}
        return [replace(bot, profile=(bot.profile or {}) | own) for bot in bots]


def cells_of(modes: Sequence[TaskMode], models: Sequence[str], levels: Sequence[int]) -> list[GridCell]:
    """The hive plays a task without a model, so it is played once for all of them."""
    unset: Sequence[None] = [None]
    every = itertools.product(modes, models or unset, levels or unset)
    cells = (GridCell(mode, None if mode is TaskMode.HIVE else model, level) for mode, model, level in every)
    return list(dict.fromkeys(cells))
