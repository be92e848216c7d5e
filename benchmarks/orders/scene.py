"""Where an order is played, the steps that set it up, and the checks that read the server's console."""

import math
import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tests.cli.user import eventually
from tests.support.game import GROUND, Game
from tests.support.player import Player
from tests.support.stories import done
from tests.support.survival import toss_to

Cell = tuple[int, int, int]

BOT_START: Cell = (0, 0, 0)
PLAYER_START: Cell = (12, 0, 0)
SPOT: Cell = (-11, 0, 17)
CHEST: Cell = (-4, 0, -5)


@dataclass(frozen=True)
class Scene:
    game: Game
    bot: str
    player: Player

    def fill_in(self, text: str) -> str:
        x, y, z = SPOT
        names = {"bot": self.bot, "player": self.player.name}
        return text.format(x=self.game.x + x, y=GROUND + y, z=self.game.z + z, **names)

    def read(self, command: str) -> str:
        """A reply to `data get`, without the words that lead in."""
        return self.game.rcon(f"data get {command}").partition(" data: ")[2]


Step = Callable[[Scene], object]
Check = Callable[[Scene], bool]


@dataclass(frozen=True)
class Order:
    words: str
    """What the player types. Each further line is typed once the bot has answered."""
    before: Sequence[Step]
    checks: Sequence[Check]
    reference: Sequence[str]
    """The replies of a model that gets it right. There are none if the right thing is to change nothing."""
    after: Sequence[Step] = ()
    """What brings a lasting effect to light, such as walking away from a bot that should follow."""


def carrying(**items: int) -> Step:
    return lambda scene: scene.game.give(scene.bot, **items)


def blocks(block: str, start: Cell, end: Cell | None = None) -> Step:
    return lambda scene: scene.game.fill(start, end or start, block)


def trees(wood: str, count: int) -> Step:
    return lambda scene: [scene.game.plant_tree(-8, 5 * number, wood) for number in range(count)]


def chest(**items: int) -> Step:
    stacks = (f'{{Slot:{slot}b,id:"minecraft:{item}",count:{n}}}' for slot, (item, n) in enumerate(items.items()))
    block = f"chest{{Items:[{','.join(stacks)}]}}"
    return lambda scene: scene.game.rcon(f"setblock {scene.game.at(*CHEST)} minecraft:{block}")


def mob(kind: str, cell: Cell) -> Step:
    return lambda scene: scene.game.rcon(f"summon minecraft:{kind} {scene.game.at(*cell)} {{NoAI:1b}}")


def dropped(item: str) -> Step:
    def drop(scene: Scene) -> None:
        toss_to(scene.game, scene.player, scene.bot, item)

    return drop


def peckish(scene: Scene) -> None:
    """Able to eat, but not so hungry that the bot eats by itself."""
    scene.game.rcon(f"effect give {scene.bot} minecraft:hunger 2 169")
    eventually(lambda: scene.game.agent(scene.bot)["food"] <= 17)


def commanded(command: str) -> Step:
    return lambda scene: done(scene.game, scene.bot, command)


def tried(command: str) -> Step:
    return lambda scene: scene.game.command(scene.bot, command)


def following(scene: Scene) -> None:
    scene.player.say(f'!followPlayer("{scene.player.name}", 3)')
    eventually(lambda: near_player(scene))


def bot_moves(cell: Cell) -> Step:
    return lambda scene: scene.game.put(scene.bot, *cell)


def player_moves(cell: Cell) -> Step:
    return lambda scene: scene.game.rcon(f"tp {scene.player.name} {scene.game.at(*cell)}")


def place_saved(name: str, cell: Cell) -> Step:
    steps = (bot_moves(cell), commanded(f'!rememberHere("{name}")'), bot_moves(BOT_START))
    return lambda scene: [step(scene) for step in steps]


def pause(_: Scene) -> None:
    """Time for what should not happen."""
    time.sleep(6)


def bot_has(**items: int) -> Check:
    return lambda scene: all(scene.game.count(scene.bot, item) == n for item, n in items.items())


def player_has(**items: int) -> Check:
    return lambda scene: all(scene.game.count(scene.player.name, item) == n for item, n in items.items())


def obtained(**items: int) -> Check:
    """At least these, whether or not the bot has handed them over."""

    def count(scene: Scene, item: str) -> int:
        return scene.game.count(scene.bot, item) + scene.game.count(scene.player.name, item)

    return lambda scene: all(count(scene, item) >= n for item, n in items.items())


def chest_has(**items: int) -> Check:
    def check(scene: Scene) -> bool:
        stacks = re.findall(r"\{.*?\}", scene.read(f"block {scene.game.at(*CHEST)} Items"))
        counts = [(stack, int(re.findall(r"count: (\d+)", stack)[0])) for stack in stacks]
        return all(sum(n for stack, n in counts if f'"minecraft:{item}"' in stack) == items[item] for item in items)

    return check


def holds(item: str) -> Check:
    return lambda scene: scene.read(f"entity {scene.bot} SelectedItem.id") == f'"minecraft:{item}"'


def wears(item: str, slot: int) -> Check:
    return lambda scene: scene.read(f"entity {scene.bot} Inventory[{{Slot:{slot}b}}].id") == f'"minecraft:{item}"'


def is_fed(scene: Scene) -> bool:
    return scene.read(f"entity {scene.bot} foodLevel") == "20"


def near(cell: Cell, distance: float = 4) -> Check:
    x, y, z = cell
    return lambda scene: math.dist(scene.game.position(scene.bot), (x + 0.5, y, z + 0.5)) <= distance


def near_player(scene: Scene) -> bool:
    return math.dist(scene.game.position(scene.bot), scene.game.position(scene.player.name)) <= 5


def alive(kind: str) -> Check:
    return lambda scene: (
        "passed"
        in scene.game.rcon(
            f"execute if entity @e[type=minecraft:{kind},x={scene.game.x},y={GROUND},z={scene.game.z},distance=..64]"
        )
    )


def placed(block: str) -> Check:
    cells = [(x, 0, z) for x in range(-3, 4) for z in range(-3, 4)]
    return lambda scene: any(scene.game.has_block(*cell, block) for cell in cells)


def not_(check: Check) -> Check:
    return lambda scene: not check(scene)
