"""The rough costs that plans are compared by."""

from minehive_game.data import GameData
from minehive_proto.basics import Position
from minehive_proto.surroundings import Deposit

BLOCKS_PER_SECOND = 4.0
CRAFT_SECONDS = 0.5
PLACE_SECONDS = 0.5
GIVE_SECONDS = 3.0
PICKUP_SECONDS = 1.0
COVER_SECONDS = 1.75
TABLE_REACH = 3.0
# Two bots at one trunk or vein take each other's blocks and drops. A large patch has room for both.
CROWDING_SECONDS = 10.0
ROOMY_DEPOSIT_BLOCKS = 24
# Digging goes wrong more often than handing over, so a plan without any wins unless it is this much slower.
DIGGING_RISK_SECONDS = 15.0
# The rest of a tool's life is left for digging the way there.
USABLE_SHARE_OF_TOOL = 0.8


def walk_seconds(start: Position, end: Position) -> float:
    return start.distance_to(end) / BLOCKS_PER_SECOND


def table_seconds(start: Position, table: Position) -> float:
    return max(0.0, start.distance_to(table) - TABLE_REACH) / BLOCKS_PER_SECOND


def approach_seconds(start: Position, deposit: Deposit) -> float:
    return walk_seconds(start, deposit.position) + deposit.cover * COVER_SECONDS


def block_seconds(block: str, tool: str | None, game: GameData) -> float:
    return game.dig_seconds(block, tool) + PICKUP_SECONDS


def tool_life(tool: str, game: GameData) -> int:
    """How many blocks a plan may count on from one tool."""
    return int(game.items[tool].durability * USABLE_SHARE_OF_TOOL)
