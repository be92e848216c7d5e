from minehive_proto.basics import Outcome
from minehive_proto.skills.portals import Cross
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.modes.catalogue import mode
from minehive_runtime.modes.view import View

IDLE_SECONDS = 30
# Longer than the hive may take between two plans.
AWAITED_SECONDS = 90


@mode(
    when=lambda view: view.way_home and view.seconds_idle > (AWAITED_SECONDS if view.reserved else IDLE_SECONDS),
    priority=55,
    interrupts=(),
    seconds=900,
    max_backoff=30,
    paused_by_stay=True,
)
async def homecoming(limbs: Limbs, view: View) -> Outcome:
    """Come back from the Nether when there is nothing more to do there, unless the bot was told to go."""
    assert view.way_home
    return await limbs.perform(Cross(to="overworld", portal=view.way_home.bare))
