"""Where to tunnel for what nobody has seen."""

from itertools import count
from typing import NamedTuple

from minehive_coop.hive.knowledge.entries import cell_of
from minehive_planner.problem import Worker
from minehive_proto.basics import Position
from minehive_proto.world.measures import LANE_SPACING
from minehive_proto.world.surroundings import Deposit, Surroundings


class Seam(NamedTuple):
    y: int
    seconds: float
    """Of tunnelling, for each block found. Estimated from vanilla's veins per chunk."""


# Vanilla's richest heights that lie under any land. The deepest stay above the lava lakes, which reach y = -55.
SEAMS = {
    "stone": Seam(54, 0.1),
    "deepslate": Seam(-4, 0.1),
    "coal_ore": Seam(46, 5),
    "copper_ore": Seam(46, 5),
    "iron_ore": Seam(16, 9),
    "deepslate_lapis_ore": Seam(-2, 35),
    "deepslate_gold_ore": Seam(-16, 25),
    "deepslate_redstone_ore": Seam(-53, 20),
    "deepslate_diamond_ore": Seam(-53, 50),
}
HEADINGS = ((1, 0), (0, 1), (-1, 0), (0, -1))
LAVA_DISTANCE = 8
# As good as endless.
PRESUMED_BLOCKS = 256


def has_seam(ore: str) -> bool:
    """In stone or in deepslate."""
    return ore.removeprefix("deepslate_") in SEAMS or f"deepslate_{ore}" in SEAMS or ore in SEAMS


def presumed(blocks: list[str], known: Surroundings, workers: list[Worker]) -> list[Deposit]:
    """The mouth of a tunnel for each bot and underground block. A tunnel leads on, away from its bot."""
    if not known.has_rock:
        return []
    lava = [danger.position for danger in known.dangers if danger.what == "lava"]
    return [
        Deposit(
            block=block,
            count=PRESUMED_BLOCKS,
            position=_mouth(worker, number, seam.y, lava),
            cover=max(0, round(worker.position.y) - seam.y),
            search_seconds=seam.seconds,
        )
        for block, seam in SEAMS.items()
        if block in blocks
        for number, worker in enumerate(sorted(workers, key=lambda worker: worker.name))
    ]


def _mouth(worker: Worker, number: int, y: int, lava: list[Position]) -> Position:
    """Four bots take the four headings; the next four go beside them, and so on."""
    lane, turn = divmod(number, len(HEADINGS))
    dx, dz = HEADINGS[turn]
    start, aside = cell_of(worker.position), lane * LANE_SPACING
    mouths = (
        Position(x=start.x + dx * ahead - dz * aside, y=y, z=start.z + dz * ahead + dx * aside)
        for ahead in count(aside + LANE_SPACING, LANE_SPACING)
    )
    return next(mouth for mouth in mouths if all(mouth.distance_to(pool) > LAVA_DISTANCE for pool in lava))
