"""Tells the broker what this runtime's bots claim, all in one call, and shows the bodies what the others do."""

import asyncio
import time

from minehive_proto.cooperation.claims import CLAIMS_CHANGED, SYNC_CLAIMS, Claim, WantedClaim, Wants
from minehive_proto.faults import Fault
from minehive_runtime.body_link.orders import ClaimsOff, ShowClaims, ShownClaim
from minehive_runtime.hosting.host import Host
from minehive_service.background import repeat
from minehive_service.claims_switch import claims_are_on

IDLE_SECONDS = 1.0
# With bots on other runtimes, news is urgent in both directions. Without, only players wait for it.
RACING_SECONDS = 0.25
RACING_GAP_SECONDS = 0.05
LONE_GAP_SECONDS = 0.5
OWN_SITE_SECONDS = 10


async def serve(host: Host) -> None:
    if claims_are_on():
        await host.bus.listen(CLAIMS_CHANGED, host.has_claims.ring)
        host.tasks.start(repeat(ClaimSyncer(host).sync, IDLE_SECONDS, host.has_claims))
    else:
        host.send(ClaimsOff())


class ClaimSyncer:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._ends_at: dict[Claim, float] = {}
        self._peers: list[str] = []
        self._next_look: asyncio.TimerHandle | None = None

    async def sync(self) -> None:
        host = self._host
        asked = {name: agent.wants() for name, agent in host.agents.items()}
        wants = [WantedClaim(holder=name, target=target) for name, targets in asked.items() for target in targets]
        try:
            board = await host.bus.call(SYNC_CLAIMS, Wants(runtime=host.id, wants=wants))
        except Fault:
            self._go_on_alone(wants)
            await asyncio.sleep(LONE_GAP_SECONDS)
            raise
        now, peers = time.monotonic(), host.bots_elsewhere
        if set(board.claims) != set(self._ends_at) or peers != self._peers:
            self._show({claim: now + (claim.expires_at - board.now).total_seconds() for claim in board.claims}, peers)
        for name in asked.keys() & host.agents.keys():
            granted = [claim.target for claim in board.claims if claim.holder == name]
            host.agents[name].body.holdings.hear_verdicts(asked[name], granted)
        if self._next_look:
            self._next_look.cancel()
        if peers and wants:
            self._next_look = asyncio.get_running_loop().call_later(RACING_SECONDS, host.has_claims.ring)
        await asyncio.sleep(RACING_GAP_SECONDS if peers else LONE_GAP_SECONDS)

    def _go_on_alone(self, wants: list[WantedClaim]) -> None:
        """Claims from elsewhere run out as they would, ours hold while they are wanted, and nobody awaits a verdict."""
        ends_at = {claim: at for claim, at in self._ends_at.items() if claim.runtime != self._host.id}
        for claim in self._ends_at.keys() - ends_at.keys():
            if WantedClaim(holder=claim.holder, target=claim.target) in wants:
                ends_at[claim] = time.monotonic() + OWN_SITE_SECONDS
        if ends_at != self._ends_at or self._peers:
            self._show(ends_at, [])

    def _show(self, ends_at: dict[Claim, float], peers: list[str]) -> None:
        self._ends_at, self._peers = ends_at, peers
        claims = [
            ShownClaim(holder=claim.holder, target=claim.target, guest=claim.guest, ms=1000 * (at - time.monotonic()))
            for claim, at in ends_at.items()
        ]
        self._host.send(ShowClaims(claims=claims, peers=peers))
