"""A service's own copy of the roster. Only what has changed crosses the bus, so a look costs the same in any swarm."""

import asyncio
from collections.abc import Awaitable, Callable

from minehive_proto.agents.messages import Member, Roster, RosterChanges, RosterQuery


class RosterCopy:
    def __init__(self, ask: Callable[[RosterQuery], Awaitable[RosterChanges]]) -> None:
        self.latest = Roster([], None)
        """As of the last look that succeeded."""
        self.revision = 0
        self._ask = ask
        self._looks_begun = self._last_look_done = 0
        self._in_order = asyncio.Lock()

    async def fresh(self) -> Roster:
        """With every change that was stored before this call. Those who wait together share a look."""
        needed = self._looks_begun + 1
        async with self._in_order:
            if self._last_look_done < needed:
                self._looks_begun += 1
                await self._look()
                self._last_look_done = self._looks_begun
        return self.latest

    async def _look(self) -> None:
        pages = [await self._ask(RosterQuery(after=self.revision))]
        while pages[-1].has_more:
            pages.append(await self._ask(RosterQuery(after=pages[-1].revision)))
        last = pages[-1]
        if (last.revision, last.version) == (self.revision, self.latest.version) and not last.starts_over:
            return
        members: dict[str, Member] = dict(self.latest.by_key)
        for page in pages:
            if page.starts_over:
                members.clear()
            for key in page.removed:
                members.pop(key, None)
            members |= {member.name.lower(): member for member in page.members}
        self.latest = Roster(sorted(members.values(), key=lambda member: member.number), last.version)
        self.revision = last.revision
