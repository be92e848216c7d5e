"""Keeps the bodies' record of what is the swarm's in step with the broker's, which lasts."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from itertools import islice

from minehive_proto.hive.belongings_sync import PAGE, BelongingsNews, BelongingsReport
from minehive_proto.world.belongings import Belonging, BelongingRef
from minehive_runtime.body_link.frames import Owned
from minehive_runtime.body_link.orders import Order, ShowBelongings
from minehive_service.background import Alarm

IDLE_SECONDS = 1.0


@dataclass(eq=False)
class BelongingsCopy:
    _runtime: str
    _call: Callable[[BelongingsReport], Awaitable[BelongingsNews]]
    _send: Callable[[Order], None]

    def __post_init__(self) -> None:
        self.has_news = Alarm()
        self._revision = 0
        self._known: set[BelongingRef] = set()
        self._doubted: set[BelongingRef] = set()  # known before all was read again, and not met since
        self._unsaved: dict[BelongingRef, Belonging | None] = {}
        self._in_order = asyncio.Lock()

    def note(self, frame: Owned) -> None:
        self._unsaved[frame.ref] = frame.belonging
        self.has_news.ring()

    async def sync(self) -> None:
        """What the broker does not take waits here for the next time."""
        async with self._in_order:
            while await self._exchange():
                pass

    async def save(self) -> None:
        if self._unsaved:
            await self.sync()

    async def _exchange(self) -> bool:
        """Returns whether there is more to do."""
        sent = dict(islice(self._unsaved.items(), PAGE))
        gone = [ref for ref, belonging in sent.items() if belonging is None]
        changed = list(filter(None, sent.values()))
        news = await self._call(
            BelongingsReport(runtime=self._runtime, changed=changed, gone=gone, after=self._revision)
        )
        self._unsaved = {ref: now for ref, now in self._unsaved.items() if ref not in sent or sent[ref] != now}
        self._revision = news.revision
        self._known = self._known.difference(gone).union(news.own, (each.ref for each in news.changed))
        self._show(news.changed, set())
        if news.has_more:
            return True
        self._show([], self._doubted - self._known)
        self._doubted = set()
        if len(self._known) != news.total:
            self._doubted, self._known, self._revision = self._known, set(), 0
            return True
        return bool(self._unsaved)

    def _show(self, changed: list[Belonging], gone: set[BelongingRef]) -> None:
        """The bodies know better what they have just changed themselves."""
        changed = [each for each in changed if each.ref not in self._unsaved]
        if (gone := gone.difference(self._unsaved)) or changed:
            self._send(ShowBelongings(changed=changed, gone=list(gone)))
