import asyncio
from collections import Counter
from typing import get_args

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Gauge, generate_latest

from minehive_gateway.api.parts import Gateway
from minehive_proto import subjects
from minehive_proto.agents import AgentState, Empty
from minehive_proto.cooperation.trust import REPUTATION_READY
from minehive_proto.faults import Fault

router = APIRouter(tags=["health"])

_NO_TOKEN: dict[str, list[object]] = {"security": [{}]}


@router.get("/healthz", openapi_extra=_NO_TOKEN)
async def is_alive() -> dict[str, str]:
    return {"status": "alive"}


@router.get("/readyz", openapi_extra=_NO_TOKEN)
async def is_ready(gateway: Gateway) -> dict[str, str]:
    """Ready once the database, the bus, the broker, the brain, the reputation service and a runtime all answer."""
    runtimes = await gateway.directory.runtimes()
    await gateway.bus.call(subjects.COOP_READY, Empty())
    await gateway.bus.call(subjects.BRAIN_READY, Empty())
    await gateway.bus.call(REPUTATION_READY, Empty())
    asked = (gateway.bus.call(subjects.REPORT.at(runtime.id), Empty()) for runtime in runtimes)
    if all(isinstance(answer, Fault) for answer in await asyncio.gather(*asked, return_exceptions=True)):
        raise Fault("unavailable", "No runtime is running. Check its log.")
    return {"status": "ready"}


@router.get("/metrics", response_class=PlainTextResponse)
async def get_metrics(gateway: Gateway) -> PlainTextResponse:
    """Prometheus metrics of the whole swarm."""
    registry = CollectorRegistry()
    states = Counter(member.state for member in (await gateway.directory.roster(Empty())).members)
    agents = Gauge("minehive_agents", "Agents by state", ["state"], registry=registry)
    for state in get_args(AgentState):
        agents.labels(state).set(states[state])
    Gauge("minehive_runtimes", "Runtimes under lease", registry=registry).set(len(await gateway.directory.runtimes()))
    return PlainTextResponse(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)
