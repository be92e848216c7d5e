"""The players and blocks that a body sees."""

from collections.abc import Sequence

from minehive_game.buildings.cells import Cells
from minehive_game.buildings.obstacles import SiteSurvey
from minehive_game.spots import Spot
from minehive_proto.basics import Position
from minehive_proto.skills.looking import Entities, ReadSite
from minehive_runtime.body_link.remote_body import RemoteBody

VIEW_BLOCKS = 256


async def players_in_view(body: RemoteBody) -> dict[str, Position]:
    seen = (await body.ask(Entities(radius=VIEW_BLOCKS))).entities
    return {entity.name: entity.position for entity in seen if entity.player}


async def blocks_at(body: RemoteBody, cells: Sequence[Spot]) -> Cells:
    """Without the cells that are out of view."""
    return SiteSurvey().add(cells, await body.ask(ReadSite(cells=list(cells)))).blocks
