"""Follows the gateway's server-sent events."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from datetime import datetime
from fnmatch import fnmatchcase
from typing import Any

from minehive._client.errors import Unavailable
from minehive._client.link import Link
from minehive._client.outages import Outage
from minehive_proto.basics import Message

REMEMBERED_IDS = 1000


class Event(Message):
    """Something that happened. `number` is its place in the stream, for `events(after=...)`."""

    number: int = 0
    id: str
    type: str
    at: datetime
    trace: str
    data: dict[str, Any]


async def follow(link: Link, types: Sequence[str], after: int | None) -> AsyncGenerator[Event, None]:
    seen = deque[str](maxlen=REMEMBERED_IDS)
    outage = Outage()
    while True:
        try:
            async with link.stream("/v1/events", {} if after is None else {"Last-Event-ID": str(after)}) as chunks:
                outage.end()
                async for after, data in numbered_messages(chunks):
                    event = link.read(Event, data)
                    if event.id not in seen and (not types or any(fnmatchcase(event.type, each) for each in types)):
                        seen.append(event.id)
                        yield event.model_copy(update={"number": after})
            await asyncio.sleep(Outage.PAUSE_SECONDS)
        except Unavailable as error:
            await outage.sit_out(error)


async def numbered_messages(chunks: AsyncIterator[bytes]) -> AsyncIterator[tuple[int, bytes]]:
    """In bytes, since httpx's lines also end at characters such as U+2028, which a chat line may hold."""
    rest, fields = b"", dict[bytes, bytes]()
    async for chunk in chunks:
        *lines, rest = (rest + chunk).split(b"\n")
        for line in lines:
            if line.strip():
                name, _, value = line.partition(b":")
                fields[name] = value.strip()
                continue
            if b"data" in fields and fields.get(b"id", b"").isdigit():
                yield int(fields[b"id"]), fields[b"data"]
            fields = {}
