"""One MineCollab task, as it is played."""

from collections import Counter
from dataclasses import dataclass, field, replace

from minehive_game.buildings import check_blueprint
from minehive_game.buildings.cells import AIR
from minehive_game.data import INVENTORY_SLOTS, GameData
from minehive_game.goals import BadGoal, check_items
from minehive_game.names import UnknownName, item_name
from minehive_proto.basics import Items, describe_items
from minehive_proto.hive.blueprints import Blueprint

KINDS = ("techtree", "cooking", "construction")
DEFAULT_TIMEOUT_SECONDS = 300


@dataclass(frozen=True)
class Task:
    """It has one of `targets`, `shares` and `blueprint`. Agents go by their index."""

    id: str
    kind: str = "unknown"
    inventories: list[Items] = field(default_factory=list)
    targets: Items = field(default_factory=dict)  # for any one agent to hold
    shares: list[Items] = field(default_factory=list)  # hell's kitchen: for each of the first agents to hold
    blueprint: Blueprint | None = None
    timeout_seconds: int = DEFAULT_TIMEOUT_SECONDS
    notes: list[str] = field(default_factory=list)
    blocked_actions: dict[int, list[str]] = field(default_factory=dict)
    goals: dict[int, str] = field(default_factory=dict)
    conversation: str = ""
    obstacle: str = ""  # why the task cannot be played, if it cannot

    @property
    def aim(self) -> str:
        if self.blueprint:
            return "the building in the blueprint"
        shares = (f"{describe_items(share)} for agent {index}" for index, share in enumerate(self.shares))
        return " and ".join(shares) or describe_items(self.targets)


def for_game(task: Task, game: GameData) -> Task:
    """The task in the game's own names, or with the obstacle that this version puts in its way."""
    if task.obstacle:
        return task
    try:
        task = replace(
            task,
            targets=task.targets and check_items(task.targets, game),
            shares=[check_items(share, game) for share in task.shares],
            blueprint=task.blueprint and check_blueprint(task.blueprint, game),
            inventories=[_in_game_names(inventory, game) for inventory in task.inventories],
        )
    except (BadGoal, UnknownName) as error:
        return replace(task, obstacle=f"In Minecraft {game.version}: {error}")
    if any(game.slots(inventory) > INVENTORY_SLOTS for inventory in task.inventories):
        return replace(task, obstacle=f"An initial_inventory needs more than a player's {INVENTORY_SLOTS} slots.")
    return task


def _in_game_names(inventory: Items, game: GameData) -> Items:
    """An inventory that was counted from a blueprint may have its air, and its states such as [facing=north]."""
    total: Counter[str] = Counter()
    for name, count in inventory.items():
        if name != AIR:
            total[item_name(name.partition("[")[0], game)] += count
    return dict(total)
