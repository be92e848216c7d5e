"""What one bot wants the others to leave alone."""

import asyncio
import time
from collections.abc import Callable, Collection

from minehive_proto.cooperation.claims import SITE_SECONDS, Target
from minehive_proto.faults import Fault

VERDICT_SECONDS = 8


class Holdings:
    def __init__(self) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self._target: Target | None = None
        self._site: Target | None = None
        self._site_ends_at = 0.0
        self._awaited: dict[asyncio.Future[bool], Target] = {}

    @property
    def targets(self) -> list[Target]:
        site = self._site if time.monotonic() < self._site_ends_at else None
        return [target for target in (self._target, site, *self._awaited.values()) if target]

    def go_for(self, target: Target | None) -> None:
        self._target = target
        self.on_change()

    async def claim_site(self, site: Target) -> bool:
        """In place of the last one. False if another came first: the last one is then kept."""
        verdict = asyncio.Future[bool]()
        self._awaited[verdict] = site
        self.on_change()
        try:
            await asyncio.wait([verdict], timeout=VERDICT_SECONDS)
        finally:
            del self._awaited[verdict]
            self.on_change()
        if not verdict.done():
            raise Fault("unavailable", "The coop service did not answer, so nothing new is claimed. Check its log.")
        if verdict.result():
            self._site, self._site_ends_at = site, time.monotonic() + SITE_SECONDS
        return verdict.result()

    def release_site(self) -> None:
        self._site = None
        self.on_change()

    def hear_verdicts(self, asked: Collection[Target], granted: Collection[Target]) -> None:
        if self._site in asked and self._site not in granted:  # it was traded away, or lost in an outage
            self._site = None
        for verdict, site in self._awaited.items():
            if site in asked and not verdict.done():
                verdict.set_result(site in granted)
