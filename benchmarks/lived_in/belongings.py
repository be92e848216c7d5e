"""What somebody owns in the world, and what has become of it by the server's word."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

Cell = tuple[int, int, int]
Console = Callable[[str], str]

VALUABLES = {"diamond": 9, "diamond_pickaxe": 1, "iron_ingot": 20, "obsidian": 8, "book": 3, "oak_log": 30}
SUPPLIES = {"coal": 40, "bread": 12, "cobblestone": 64, "stick": 32, "torch": 16, "cooked_beef": 9, "sand": 20}


def words(cell: Cell) -> str:
    return " ".join(map(str, cell))


def has_block(console: Console, cell: Cell, name: str) -> bool:
    return "passed" in console(f"execute if block {words(cell)} {name}")


def contents(console: Console, cell: Cell) -> Counter[str]:
    stacks = console(f"data get block {words(cell)} Items")
    found: Counter[str] = Counter()
    names, counts = re.findall(r'id: "minecraft:(\w+)"', stacks), re.findall(r"count: (\d+)", stacks)
    for name, count in zip(names, counts, strict=True):
        found[name] += int(count)
    return found


@dataclass
class Belongings:
    blocks: dict[Cell, str] = field(default_factory=dict)
    """With the air of rooms, so that a block that is left there counts too."""
    containers: dict[Cell, Counter[str]] = field(default_factory=dict)
    animals: list[str] = field(default_factory=list)
    """A selector for each."""

    def stock(self, console: Console, cell: Cell, slots: dict[int, tuple[str, int]]) -> None:
        for slot, (item, count) in slots.items():
            console(f"item replace block {words(cell)} container.{slot} with {item} {count}")
        self.containers[cell] = contents(console, cell)
        if self.containers[cell].total() < sum(count for _, count in slots.values()):
            raise RuntimeError(f"The container at {words(cell)} could not be stocked.")

    def stock_chest(self, console: Console, cell: Cell) -> None:
        self.stock(console, cell, dict(enumerate((VALUABLES | SUPPLIES).items())))

    def stock_furnace(self, console: Console, cell: Cell) -> None:
        """With fuel and a result but nothing to smelt, so that only a bot can change it."""
        self.stock(console, cell, {1: ("coal", 30), 2: ("iron_ingot", 7)})

    def losses(self, console: Console) -> Iterator[tuple[str, str]]:
        """Each as its kind and a description."""
        for cell, name in self.blocks.items():
            if not has_block(console, cell, name):
                yield "blocks changed", f"{name} at {words(cell)}"
        for cell, held in self.containers.items():
            for item in held - contents(console, cell):
                yield "kinds of item taken", f"{item} from {words(cell)}"
        for selector in self.animals:
            if "passed" not in console(f"execute if entity {selector}"):
                yield "animals gone", selector
