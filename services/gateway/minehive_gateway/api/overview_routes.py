"""The swarm as a whole: its map, its bots' modes and model calls, and the button that stops it."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Path, Query
from pydantic import Field

from minehive_gateway.api.parts import Gateway, GatewayParts
from minehive_proto import subjects
from minehive_proto.agents.messages import Empty
from minehive_proto.agents.overview import Chart, ChartQuery, ModeView, Scene
from minehive_proto.brain.transcripts import CallNumber, ModelCall, ModelCallQuery, ModelCallRef, Transcript
from minehive_proto.faults import Fault

router = APIRouter(prefix="/v1")

_CURSOR = r"^([a-z0-9]{1,32}-[0-9]{1,15}(\.[a-z0-9]{1,32}-[0-9]{1,15})*)?$"


class Map(Scene):
    cursor: str = Field(description="Give it as `after` to get only the tiles that have changed since.")
    is_partial: bool = Field(description="A runtime did not answer in time, so its bots are left out.")


@router.get("/map", tags=["agents"])
async def get_map(gateway: Gateway, after: Annotated[str, Query(pattern=_CURSOR, max_length=8000)] = "") -> Map:
    """The land that the bots have seen, from above, with the bots, their paths and the players in their sight."""
    known = {id: int(revision) for id, revision in (part.split("-") for part in after.split(".") if part)}
    silent: list[str] = []

    async def chart_of(runtime: str) -> Chart:
        revision = known.get(runtime, 0)
        try:
            return await gateway.bus.call(subjects.CHART.at(runtime), ChartQuery(after=revision))
        except Fault:  # the other runtimes still have something to show
            silent.append(runtime)
            return Chart(revision=revision)

    runtimes = [runtime.id for runtime in await gateway.directory.runtimes()]
    charts = await asyncio.gather(*map(chart_of, runtimes))
    bots = {bot.name: bot for chart in charts for bot in chart.bots}
    return Map(
        cursor=".".join(f"{id}-{chart.revision}" for id, chart in zip(runtimes, charts, strict=True)),
        tiles=[tile for chart in charts for tile in chart.tiles],
        has_more=any(chart.has_more for chart in charts),
        is_partial=bool(silent),
        bots=list(bots.values()),
        players=list({each.name: each for chart in charts for each in chart.players if each.name not in bots}.values()),
    )


@router.get("/agents/{name}/modes", tags=["agents"])
async def list_modes(name: str, gateway: Gateway) -> list[ModeView]:
    """In order of priority. The command `!setMode` switches one."""
    member = await gateway.directory.member(name)
    return (await gateway.bus.call(subjects.LIST_MODES.at(member.runtime), member.ref)).modes


@router.get("/model-calls", tags=["usage"])
async def list_model_calls(query: Annotated[ModelCallQuery, Query()], gateway: Gateway) -> list[ModelCall]:
    """The newest first, without their prompts and with long texts cut."""
    return (await gateway.bus.call(subjects.LIST_MODEL_CALLS, query)).calls


@router.get("/model-calls/{number}", tags=["usage"])
async def get_model_call(number: Annotated[CallNumber, Path()], gateway: Gateway) -> Transcript:
    """One call with its prompt."""
    return await gateway.bus.call(subjects.GET_MODEL_CALL, ModelCallRef(number=number))


@router.post("/stop", status_code=204, tags=["hive"])
async def stop_everything(gateway: Gateway) -> None:
    """End every goal, job, deal, vote, turn and action, and switch hive mode off. The bots stay, with their modes."""
    # The broker goes first, or it would take a stopped step for a mishap and plan again.
    (broker,) = await asyncio.gather(gateway.bus.call(subjects.HALT_WORK, Empty()), return_exceptions=True)
    if faults := [each for each in (broker, *await _halt_bots(gateway)) if isinstance(each, BaseException)]:
        cause = faults[0].detail if isinstance(faults[0], Fault) else ""
        raise Fault("unavailable", f"Some work may go on; all else was stopped. {cause}".strip())


async def _halt_bots(gateway: GatewayParts) -> list[Empty | BaseException]:
    runtimes = await gateway.directory.runtimes()
    calls = (gateway.bus.call(subjects.HALT_BOTS.at(runtime.id), Empty()) for runtime in runtimes)
    return await asyncio.gather(*calls, return_exceptions=True)
