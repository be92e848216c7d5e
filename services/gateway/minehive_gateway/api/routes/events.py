from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Header, Query
from sse_starlette import EventSourceResponse, ServerSentEvent

from minehive_gateway.api.parts import Gateway
from minehive_service.event_stream import EventStream

router = APIRouter(prefix="/v1", tags=["events"])


@router.get("/events", response_class=EventSourceResponse, status_code=200)
async def follow_events(
    gateway: Gateway,
    last_event_id: Annotated[int | None, Header(ge=0)] = None,
    recent: Annotated[int, Query(ge=0, le=10_000, description="Begin with this many earlier events.")] = 0,
    follow: Annotated[bool, Query(description="If false, end after the newest event there is now.")] = True,
) -> EventSourceResponse:
    """Server-sent events from now on, or after `Last-Event-ID` (0 for all that are kept)."""
    stream = EventStream(gateway.bus)
    newest = await stream.last_number()
    after = max(newest - recent, 0) if last_event_id is None else last_event_id
    if after > newest:  # a number from before the stream was wiped
        after = 0
    has_nothing = not follow and (after == newest or await stream.is_empty())

    async def lines() -> AsyncIterator[ServerSentEvent]:
        if has_nothing:
            return
        async with stream.follow(after) as events:
            async for number, event in events:
                yield ServerSentEvent(event.model_dump_json(), event=event.type, id=str(number))
                if not follow and number >= newest:
                    return

    return EventSourceResponse(lines(), send_timeout=30)
