"""Reads a swarm's event log."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing

from minehive._client.errors import SwarmError
from minehive._client.events import Event, follow, numbered_messages
from minehive._client.link import Link
from minehive._errors import Problem
from minehive._remote.api import Api

Taker = Callable[[Event], None]


def read_events(api: Api, take: Taker, *, after: int = 0, recent: int | None = None, goes_on: bool = False) -> None:
    """Those `after` a number, or the most `recent`, oldest first. With `goes_on`, then each new one, without end."""
    try:
        asyncio.run(_read(Link(api.url, api.token), take, after, recent, goes_on=goes_on))
    except SwarmError as error:
        raise Problem(str(error)) from None


async def _read(link: Link, take: Taker, first: int, recent: int | None, *, goes_on: bool) -> None:
    seen: set[str] = set()
    after = first if recent is None else None
    try:
        start = {"Last-Event-ID": str(first)} if recent is None else {}
        async with link.stream(f"/v1/events?follow=false&recent={recent or 0}", start) as chunks:
            async for after, data in numbered_messages(chunks):
                if (event := link.read(Event, data)).id not in seen:
                    seen.add(event.id)
                    take(event.model_copy(update={"number": after}))
        if goes_on:
            async with aclosing(follow(link, (), after)) as events:
                async for event in events:
                    if event.id not in seen:
                        take(event)
    finally:
        await link.close()
