"""Following or guarding someone for an agreed time."""

from minehive_proto.basics import Outcome
from minehive_proto.cooperation.jobs import Escort
from minehive_proto.skills.walking import Follow, Go
from minehive_runtime.body_link.in_view import players_in_view
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.body_link.remote_body import RemoteBody
from minehive_runtime.modes.guarding import keep_safe

CLOSE = 3
# A follower that is further off than this when the time is up has lost the one whom it follows.
LOST = 16


async def escort(body: RemoteBody, limbs: Limbs, part: Escort) -> Outcome:
    arrival = await limbs.perform(Go(player=part.player, within=CLOSE))
    if arrival.status != "done":
        return arrival
    limbs.limit(part.seconds)
    last = await (
        keep_safe(body, limbs, part.player) if part.fights else limbs.perform(Follow(player=part.player, within=CLOSE))
    )
    if last.status != "timed_out":
        return last
    there, here = (await players_in_view(body)).get(part.player), body.senses.position
    if not (here and there) or here.distance_to(there) > LOST:
        return Outcome(status="failed", text=f"Could not keep up with {part.player}.", data={"code": "not_seen"})
    return Outcome(status="done", text=f"Stayed with {part.player} for {part.seconds} s.")
