"""A flat world with the bots Andy and Bea, the operator Robin, who types, and Sam, another player."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from benchmarks.orders.playing import listen
from benchmarks.swarm import swarm
from minehive_game.data import load
from tests.cli.user import eventually
from tests.support.game import GROUND, Game
from tests.support.player import Player

ANDY, BEA, ROBIN, SAM = "Andy", "Bea", "Robin", "Sam"
STARTS = {ANDY: (0, 0, 0), BEA: (-6, 0, -12), ROBIN: (8, 0, 0), SAM: (20, 0, 20)}
CHEST, BED = (8, 0, 3), (0, 0, 4)
# Nothing but an order may move a bot, or kill a monster.
IDLE_MODES = (
    "self_defense",
    "cowardice",
    "hunting",
    "tidying",
    "sheltering",
    "sleeping",
    "weapon_making",
    "food_gathering",
)
PACKING = ("packing_food", "packing_light", "packing_gear", "guard_foraging", "armor_wearing")
GAME = load("1.21.4")


class Scene:
    def __init__(self, game: Game, robin: Player) -> None:
        self.game, self.robin = game, robin
        self.events: list[Any] = listen(game.stack)
        self._first_event = self._first_answer = 0
        self.is_spoilt = False
        """Something was built, so the next line is played on other ground."""

    def reset(self) -> None:
        game = self.game
        for bot in (ANDY, BEA):
            game.command(bot, "!stop")
        if self.is_spoilt:
            game.z, self.is_spoilt = game.z + 48, False
        for command in ("time set day", "kill @e[type=!minecraft:player]", *(f"clear {name}" for name in STARTS)):
            game.rcon(command)
        for name, cell in STARTS.items():
            self.move(name, cell)
        for x, y, z in (CHEST, BED, (BED[0], 0, BED[2] + 1)):
            game.rcon(f"setblock {game.at(x, y, z)} minecraft:air")
        game.rcon("kill @e[type=minecraft:item]")
        eventually(lambda: not any(game.agent(bot)["inventory"] for bot in (ANDY, BEA)))

    def move(self, name: str, cell: tuple[int, int, int]) -> None:
        if name in (ANDY, BEA):
            self.game.put(name, *cell)
        else:
            self.game.rcon(f"tp {name} {self.game.at(*cell)}")

    def say(self, line: str) -> None:
        self._first_event, self._first_answer = len(self.events), len(self.robin.heard())
        self.robin.say(line)

    def answers(self) -> list[str]:
        return [each["text"] for each in self.robin.heard()[self._first_answer :] if each["name"] in (ANDY, BEA)]

    def facts(self, kind: str) -> list[Any]:
        """Of the events since the line was typed."""
        return [event["data"] for event in self.events[self._first_event :] if event["type"] == kind]

    def goals(self) -> list[Any]:
        """A busy machine may be too slow for the first call."""
        return eventually(lambda: (answer := self.game.api.get("/v1/goals")).is_success and answer).json()

    def put_chest(self, items: dict[str, int]) -> None:
        sizes = {item: GAME.stack_size(item) for item in items}
        stacks = [
            (item, min(sizes[item], count - start))
            for item, count in items.items()
            for start in range(0, count, sizes[item])
        ]
        slots = ",".join(f'{{Slot:{n}b,id:"minecraft:{item}",count:{count}}}' for n, (item, count) in enumerate(stacks))
        self.game.rcon(f"setblock {self.game.at(*CHEST)} minecraft:chest{{Items:[{slots}]}}")
        self.robin.look_at(*(value + 0.5 for value in self.place(CHEST).values()))

    def place(self, cell: tuple[int, int, int]) -> dict[str, int]:
        return {"x": self.game.x + cell[0], "y": GROUND + cell[1], "z": self.game.z + cell[2]}

    def in_chest(self) -> Counter[str]:
        return self._items(f"block {self.game.at(*CHEST)} Items")

    def held_by(self, *names: str) -> Counter[str]:
        return sum((self._items(f"entity {name} Inventory") for name in names), Counter[str]())

    def _items(self, source: str) -> Counter[str]:
        stacks = re.findall(r"\{[^{}]*\}", self.game.rcon(f"data get {source}"))
        found = [(re.search(r'id: "minecraft:(\w+)"', stack), re.search(r"count: (\d+)", stack)) for stack in stacks]
        return sum((Counter({item[1]: int(count[1])}) for item, count in found if item and count), Counter[str]())


@contextmanager
def stage() -> Iterator[Scene]:
    with swarm([ANDY, BEA], {"modes": dict.fromkeys(IDLE_MODES + PACKING, False)}, flat=True) as stack:
        for service in ("coop", "reputation", "tools", "brain"):
            stack.start(service)
        stack.wait_until_ready()
        for name, role in ((ROBIN, "operator"), (SAM, "guest")):
            stack.api.put(f"/v1/roles/{name}", json={"role": role}).raise_for_status()
        robin, sam = Player(stack, ROBIN), Player(stack, SAM)
        stack.callback(robin.leave)
        stack.callback(sam.leave)
        yield Scene(Game(stack), robin)
