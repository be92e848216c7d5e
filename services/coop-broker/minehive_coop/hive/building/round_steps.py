"""The steps of one round of work. All bots work at once, and the next round starts when the last is done."""

from collections.abc import Collection, Mapping, Sequence

from minehive_game.buildings.cells import Cells
from minehive_game.buildings.design import Design
from minehive_game.spots import Spot, position_of
from minehive_proto.agents.messages import Observation
from minehive_proto.hive.steps import Step
from minehive_proto.skills.building import Lay
from minehive_proto.skills.giving import Give
from minehive_proto.world.block_states import AIR
from minehive_proto.world.blueprints import Cell

NO_BUILDERS = f"No bot may place blocks: !{Lay.command} is among their blocked_actions."
CELLS_PER_STEP = 300
# Up to this many levels are built from the ground, and can be jumped down from.
LOW_BUILDING = 2
# To get round an edge and down, with some to lose.
SPARE_SCAFFOLDS = 5
MAX_SCAFFOLDS = 320
LEVELS_CLEARED_AT_ONCE = 3
BLOCKS_PER_SECOND = 4
SECONDS_PER_BLOCK_LAID = 0.6
SECONDS_PER_BLOCK_DUG = 2.5
SECONDS_PER_SCAFFOLD = 1.5
SECONDS_PER_STEP = 10


def scaffolds_needed(design: Design, ground: int) -> int:
    """For each bot: a pillar to the roof, and another to prop up a building that starts in the air."""
    height = design.roof - min(ground, design.low[1]) + 1
    return (
        0 if height <= LOW_BUILDING else min(height + max(0, design.low[1] - ground) + SPARE_SCAFFOLDS, MAX_SCAFFOLDS)
    )


def laying_seconds(blocks: Cells, bots: int) -> float:
    """With the materials at hand, on a clear site."""
    levels = len({y for _, y, _ in blocks})
    return round(levels * SECONDS_PER_STEP + len(blocks) * SECONDS_PER_BLOCK_LAID / max(1, bots))


def to_clear(spots: Collection[Spot], seen: Cells) -> list[Cell]:
    """The topmost levels, highest first."""
    top = max(y for _, y, _ in spots)
    highest = sorted((spot for spot in spots if spot[1] > top - LEVELS_CLEARED_AT_ONCE), key=lambda spot: -spot[1])
    return [Cell(position=position_of(spot), block=AIR, found=seen[spot].name) for spot in highest]


def lay_steps(works: Mapping[str, Lay], seen: Mapping[str, Observation]) -> list[Step]:
    return [
        Step(number=number, bot=bot, work=work, after=[], estimate_seconds=_seconds(work, seen[bot]))
        for number, (bot, work) in enumerate(works.items(), start=1)
    ]


def give_steps(gifts: Sequence[tuple[str, Give]], seen: Mapping[str, Observation]) -> list[Step]:
    steps = []
    for number, (giver, gift) in enumerate(gifts, start=1):
        walk = seen[giver].position.distance_to(seen[gift.player].position) / BLOCKS_PER_SECOND
        steps.append(Step(number=number, bot=giver, work=gift, after=[], estimate_seconds=SECONDS_PER_STEP + walk))
    return steps


def _seconds(work: Lay, view: Observation) -> float:
    cells = sum(SECONDS_PER_BLOCK_LAID if cell.item else SECONDS_PER_BLOCK_DUG for cell in work.cells)
    climb = work.scaffolding + (work.site.high.y - work.site.low.y) * work.leaves
    walk = view.position.distance_to(work.site.low) / BLOCKS_PER_SECOND
    return SECONDS_PER_STEP + cells + climb * SECONDS_PER_SCAFFOLD + walk
