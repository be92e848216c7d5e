"""Keeping a player or a place safe."""

import asyncio

from minehive_proto.basics import Outcome, Position
from minehive_proto.skills.fighting import KeepWatch, Repel
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.body_link.remote_body import RemoteBody

RETRY_SECONDS = 1


async def keep_safe(body: RemoteBody, limbs: Limbs, ward: str | Position, *, waits: bool = False) -> Outcome:
    """Until the job ends, or the player is lost from view. One that `waits` stays on, even after its own death."""
    player, position = (ward, None) if isinstance(ward, str) else (None, ward)
    dimension = body.senses.dimension
    limbs.claim.outlives_death = waits
    while True:
        if reason := body.senses.against_reaching("The place", dimension):
            if not player:
                return Outcome(status="failed", text=reason, data={"code": "other_dimension"})
            position, dimension = None, body.senses.dimension
        watch = await limbs.perform(KeepWatch(player=player, position=position, waits=waits))
        position = watch.result.ward or position
        last: Outcome = watch
        if watch.status == "done":
            last = await limbs.perform(Repel(player=player, position=position))
        code = last.data.get("code")
        if last.status in ("interrupted", "timed_out"):
            return last
        if limbs.claim.revoked.done():  # a fight that is won just then does not make the watch done
            return limbs.claim.revoked.result() if last.status == "done" else last
        if code in ("disconnected", "not_seen") or (code == "died" and not waits):
            return last
        if last.status != "done":
            await asyncio.sleep(RETRY_SECONDS)
