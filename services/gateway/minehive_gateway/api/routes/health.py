from fastapi import APIRouter
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST

from minehive_gateway.api.parts import Gateway
from minehive_gateway.monitoring.health import troubles
from minehive_gateway.monitoring.swarm_metrics import exposition
from minehive_proto.faults import Fault
from minehive_service import disk

router = APIRouter(tags=["health"])

_NO_TOKEN: dict[str, list[object]] = {"security": [{}]}


@router.get("/healthz", openapi_extra=_NO_TOKEN)
async def is_alive() -> dict[str, str]:
    return {"status": "alive"}


@router.get("/readyz", openapi_extra=_NO_TOKEN)
async def is_ready(gateway: Gateway) -> dict[str, str]:
    """Ready once the database, the bus, every service and a runtime all answer, and the disk has room."""
    if (room := disk.room_for_data()).is_full:
        raise Fault("unavailable", room.complaint)
    found = await troubles(gateway.bus, gateway.database, gateway.directory)
    if sentences := list(dict.fromkeys(filter(None, found.values()))):
        raise Fault("unavailable", " ".join(sentences))
    return {"status": "ready"} | ({"warning": room.complaint} if room.is_low else {})


@router.get("/metrics", response_class=PlainTextResponse)
async def get_metrics(gateway: Gateway) -> PlainTextResponse:
    """Prometheus metrics of the whole swarm."""
    text = await exposition(gateway.bus, gateway.database, gateway.directory)
    return PlainTextResponse(text, media_type=CONTENT_TYPE_LATEST)
