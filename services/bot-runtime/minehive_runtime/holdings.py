"""What one bot wants the others to leave alone."""

import asyncio
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from minehive_proto.basics import Position
from minehive_proto.cooperation.claims import SITE_SECONDS, Target
from minehive_proto.faults import Fault

VERDICT_SECONDS = 8


class Holdings:
    def __init__(self) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self._target: Target | None = None
        self._builds: list[Target] = []
        self._site: Target | None = None
        self._site_ends_at = 0.0
        self._verdict: asyncio.Future[bool] | None = None

    @property
    def targets(self) -> list[Target]:
        site = self._site if time.monotonic() < self._site_ends_at else None
        return [target for target in (self._target, site, *self._builds) if target]

    def go_for(self, target: Target | None) -> None:
        self._target = target
        self.on_change()

    @contextmanager
    def building(self, corner: Position, opposite: Position) -> Iterator[None]:
        """Nothing waits for the verdict: if another came first, placing fails there and says who."""
        site = Target.site(corner, opposite)
        self._builds.append(site)
        self.on_change()
        try:
            yield
        finally:
            self._builds.remove(site)
            self.on_change()

    async def claim_site(self, site: Target) -> bool:
        """In place of the last one. False if another came first."""
        self._site, self._site_ends_at = site, time.monotonic() + SITE_SECONDS
        verdict = self._verdict = asyncio.Future[bool]()
        self.on_change()
        await asyncio.wait([verdict], timeout=VERDICT_SECONDS)
        if self._verdict is verdict and not (verdict.done() and verdict.result()):
            self.release_site()
        if not verdict.done():
            raise Fault("unavailable", "The coop service did not answer, so nothing is claimed. Check its log.")
        return verdict.result()

    def release_site(self) -> None:
        self._site = None
        self.on_change()

    def hear_verdicts(self, asked: Collection[Target], granted: Collection[Target]) -> None:
        if self._verdict and not self._verdict.done() and self._site in asked:
            self._verdict.set_result(self._site in granted)
