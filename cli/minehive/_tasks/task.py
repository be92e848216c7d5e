"""One MineCollab task as it is played, and how a play of it went."""

from collections import Counter
from dataclasses import dataclass, field, replace

from minehive._remote.results import RunResult
from minehive_game.buildings.formats.minecollab import as_minecollab, read_minecollab
from minehive_game.buildings.validation import check_blocks, why_unlayable
from minehive_game.data import INVENTORY_SLOTS, GameData
from minehive_game.words.goals import BadGoal, check_items
from minehive_game.words.names import UnknownName, item_name
from minehive_proto.basics import Items, describe_items
from minehive_proto.world.block_states import AIR, BlockState
from minehive_proto.world.blueprints import MineCollabBlueprint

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
    blueprint: MineCollabBlueprint | None = None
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
            _with_blueprint_checked(task, game),
            targets=task.targets and check_items(task.targets, game),
            shares=[check_items(share, game) for share in task.shares],
            inventories=[_in_game_names(inventory, game) for inventory in task.inventories],
        )
    except (BadGoal, UnknownName) as error:
        return replace(task, obstacle=f"In Minecraft {game.version}: {error}")
    if any(game.slots(inventory) > INVENTORY_SLOTS for inventory in task.inventories):
        return replace(task, obstacle=f"An initial_inventory needs more than a player's {INVENTORY_SLOTS} slots.")
    return task


def _with_blueprint_checked(task: Task, game: GameData) -> Task:
    """The score goes by names alone, so states that bots cannot lay need not cost the task."""
    if not task.blueprint:
        return task
    blueprint = check_blocks(read_minecollab(task.blueprint), game)
    if fault := why_unlayable(blueprint, game):
        blueprint = blueprint.model_copy(update={"palette": [BlockState(state.name) for state in blueprint.palette]})
        task = replace(task, notes=[*task.notes, f"{fault} The task is played without its states."])
    return replace(task, blueprint=as_minecollab(blueprint))


def _in_game_names(inventory: Items, game: GameData) -> Items:
    """An inventory that was counted from a blueprint may have its air, and its states such as [facing=north]."""
    total: Counter[str] = Counter()
    for name, count in inventory.items():
        if name != AIR.name:
            total[item_name(name.partition("[")[0], game)] += count
    return dict(total)


@dataclass(frozen=True)
class Trial(RunResult):
    """Its fields are those of the JSON line."""

    score: float = 0
    type: str = ""
    trial: int = 1
    seed: int | None = None
    mode: str = ""
    models: list[str] = field(default_factory=list)
    coop_levels: list[int] = field(default_factory=list)
