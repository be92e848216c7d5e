"""Taking the bark off logs."""

from typing import Literal

from minehive_proto.basics import Items
from minehive_proto.skills.skill import Gained, Getting


class Strip(Getting[Gained, Literal["game_mode"]]):
    """Put down each `log` from the inventory, use an axe on it and dig it up again. No other block is stripped."""

    command = "useOn"
    is_seen_through = awaits_drops = True
    log: str

    @property
    def spends(self) -> Items:
        return {self.log: self.count}

    def describe(self) -> str:
        return f"strip {self.count} {self.log}"
