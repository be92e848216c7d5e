"""The map, joined from what each runtime has seen."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from minehive_gateway.api.parts import Gateway, GatewayParts
from minehive_proto import subjects
from minehive_proto.agents.overview import Chart, ChartQuery, MapNews
from minehive_proto.faults import Fault

router = APIRouter(prefix="/v1")

_CURSOR = r"^([a-z0-9]{1,32}-[0-9]{1,15}(\.[a-z0-9]{1,32}-[0-9]{1,15})*)?$"
_NEWEST = 10**15


class Map(MapNews):
    cursor: str = Field(description="Give it as `after` to get only the tiles that have changed since.")
    is_partial: bool = Field(description="A runtime did not answer in time, so its bots are left out.")


@router.get("/map", tags=["agents"])
async def get_map(gateway: Gateway, after: Annotated[str, Query(pattern=_CURSOR, max_length=8000)] = "") -> Map:
    """The land that the bots have seen, from above, with the bots, their paths and the players in their sight."""
    known = {id: int(revision) for id, revision in (part.split("-") for part in after.split(".") if part)}
    by_runtime, is_partial = await charts_of(gateway, known)
    charts = by_runtime.values()
    bots = {bot.name: bot for chart in charts for bot in chart.bots}
    return Map(
        cursor=".".join(f"{id}-{chart.revision}" for id, chart in by_runtime.items()),
        tiles=[tile for chart in charts for tile in chart.tiles],
        has_more=any(chart.has_more for chart in charts),
        is_partial=is_partial,
        bots=list(bots.values()),
        players=list({each.name: each for chart in charts for each in chart.players if each.name not in bots}.values()),
    )


async def charts_of(gateway: GatewayParts, known: dict[str, int] | None) -> tuple[dict[str, Chart], bool]:
    """By runtime, and whether one was silent. Without the revisions that are `known`, they have no tiles."""
    silent: list[str] = []

    async def chart_of(runtime: str) -> Chart:
        revision = _NEWEST if known is None else known.get(runtime, 0)
        try:
            return await gateway.bus.call(subjects.CHART.at(runtime), ChartQuery(after=revision))
        except Fault:  # the other runtimes still have something to show
            silent.append(runtime)
            return Chart(revision=revision)

    runtimes = [runtime.id for runtime in await gateway.directory.runtimes()]
    return dict(zip(runtimes, await asyncio.gather(*map(chart_of, runtimes)), strict=True)), bool(silent)
