"""The players and blocks that a body sees."""

from collections.abc import Sequence

from minehive_game.buildings.cells import Spot
from minehive_proto.basics import Position
from minehive_proto.skills.looking import Cells, Entities
from minehive_runtime.body_link.remote_body import RemoteBody

VIEW_BLOCKS = 256


async def players_in_view(body: RemoteBody) -> dict[str, Position]:
    seen = (await body.ask(Entities(radius=VIEW_BLOCKS))).entities
    return {entity.name: entity.position for entity in seen if entity.player}


async def blocks_at(body: RemoteBody, cells: Sequence[Spot], *, exact: bool = False) -> dict[Spot, str]:
    """Without the cells that are out of view. Unless `exact`, one that a block can be put into is `air`."""
    blocks = (await body.ask(Cells(cells=list(cells), exact=exact))).blocks
    return {cell: block for cell, block in zip(cells, blocks, strict=True) if block}
