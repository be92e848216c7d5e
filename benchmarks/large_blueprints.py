"""What reading and planning a large building costs the broker: `python -m benchmarks.large_blueprints SIDE`."""

import base64
import resource
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from nbtlib import ByteArray, Compound, Int, Short

from minehive_coop.hive.building.laying_order import courses
from minehive_coop.hive.building.site_progress import SiteProgress
from minehive_coop.hive.intake.reading import of_drawing
from minehive_game.buildings.cells import blocks_of
from minehive_game.buildings.picture import picture_of
from minehive_game.buildings.sections import design_of, sections_of
from minehive_game.data import load
from minehive_proto.hive.goals import NewGoal
from minehive_proto.world.block_states import AIR, BlockState
from tests.support.schematic_files import packed

GAME = load("1.21.4")


def hall(side: int) -> bytes:
    """A floor, four walls and a roof of stairs. At 256 a side it has 250,000 blocks, near enough."""
    grid = np.ones((side * 118 // 256, side, side), np.int8)
    grid[1:-1, 1:-1, 1:-1], grid[-1] = 0, 2
    height, length, width = map(Short, grid.shape)
    palette = Compound({"air": Int(0), "stone": Int(1), "oak_stairs[facing=east,half=bottom]": Int(2)})
    return packed(Height=height, Length=length, Width=width, Palette=palette, BlockData=ByteArray(grid.ravel()))


@contextmanager
def timed(what: str) -> Iterator[None]:
    began = time.process_time()
    yield
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{what}: {time.process_time() - began:.1f} s of CPU, {megabytes:.0f} MB at most so far", flush=True)


def main() -> None:
    goal = NewGoal(schematic=base64.b64encode(hall(int(sys.argv[1]))), rotate=90)
    with timed("reading"):
        reading = of_drawing(goal, GAME)
    blueprint = reading.blueprint
    assert blueprint
    sections = sections_of(blueprint)
    print(f"{sum(reading.wanted.values())} blocks, {len(sections)} sections, {len(blueprint.model_dump_json())} bytes")
    with timed("picture"):
        picture_of(blocks_of(blueprint))
    with timed("unpacking a section"):
        design = design_of(blueprint, sections[0])
        assert design
        seen = {spot: BlockState("dirt") if spot[1] < design.low[1] else AIR for spot in design.to_read}
    with timed("planning a round"):
        progress = SiteProgress(design, seen)
        assert progress.standing
        next(courses(progress, progress.unlaid, GAME))


if __name__ == "__main__":
    main()
