"""What the parts of one bot's bill share: its stock, its chores so far, and a means to ask for more items."""

from abc import ABC, abstractmethod
from collections import Counter

from minehive_game.recipes import Choices
from minehive_planner.chores import Chore, Making, Style
from minehive_planner.scene import Cache, Scene
from minehive_planner.supply.prices import Prices
from minehive_planner.supply.stock import Stock
from minehive_planner.way import Origin

Path = tuple[str, ...]


class Ledger(ABC):
    def __init__(self, scene: Scene, bot: Cache, stock: Stock, prices: Prices, style: Style) -> None:
        self.scene, self.bot, self.stock, self.prices, self.style = scene, bot, stock, prices, style
        self.chores: list[Chore] = []
        self.begun: set[Chore] = set()
        """The earlier rounds, which every new chore follows."""
        self.dug: Counter[Origin] = Counter()
        self.is_dictated = False

    @abstractmethod
    def need(self, choices: Choices, count: int, after: set[Chore], path: Path = ()) -> Counter[str]:
        """Set `count` of the choices aside, making what is lacking. `path` is what they are ingredients of."""

    @abstractmethod
    def can_get(self, item: str, count: int = 1) -> bool: ...

    @property
    def makings(self) -> list[Making]:
        return [chore for chore in self.chores if isinstance(chore, Making)]

    def add(self, chore: Chore) -> Chore:
        self.scene.effort += 3
        chore.after |= self.begun
        self.chores.append(chore)
        return chore
