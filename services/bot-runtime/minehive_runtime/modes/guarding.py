"""Keeping a player or a place safe."""

import asyncio

from minehive_proto.basics import Outcome, Position
from minehive_proto.skills.walking import Go
from minehive_runtime.body_link.frames import SeenMonster, Senses
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.body_link.remote_body import RemoteBody
from minehive_runtime.modes.fights import defence
from minehive_runtime.modes.view import View

CLOSE = 4
GUARD_BLOCKS = 10
LOOK_SECONDS = 0.25
RETRY_SECONDS = 1


def intruder(senses: Senses) -> SeenMonster | None:
    """Any monster that is near, and from further off one that shoots at somebody."""
    found = (each for each in senses.monsters if each.distance <= GUARD_BLOCKS or (each.after and each.shoots))
    return next(found, None)


async def keep_safe(body: RemoteBody, limbs: Limbs, ward: str | Position, *, waits: bool = False) -> Outcome:
    """Until the job ends, or the player is lost from view. One that `waits` stays on for the player's return."""
    post = Go(player=ward, within=CLOSE) if isinstance(ward, str) else Go(position=ward, within=CLOSE)
    dimension = body.senses.dimension
    while True:
        if isinstance(ward, Position) and (reason := body.senses.against_reaching("The place", dimension)):
            return Outcome(status="failed", text=reason, data={"code": "other_dimension"})
        # Back to the post after every fight, or one monster after another would draw the guard away.
        last: Outcome = await limbs.perform(post)
        if monster := intruder(body.senses):
            last = await limbs.perform(defence(View(body.senses), monster))
        code = last.data.get("code")
        if last.status in ("interrupted", "timed_out") or limbs.claim.revoked.done() or code == "disconnected":
            return last
        if code == "not_seen" and not waits:
            return last
        await asyncio.sleep(LOOK_SECONDS if last.status == "done" else RETRY_SECONDS)
