"""A bot that works on and on is never idle, so it tidies each place as it leaves, within a share of its time."""

import math
import time

from minehive_proto.basics import Position
from minehive_proto.skills.tidying import TidyOnLeaving
from minehive_runtime.body_link.frames import Senses
from minehive_runtime.body_link.limbs import Limbs

SHARE = 0.2
# So the first minute of work is never slowed: what a short goal leaves is put right after its delivery.
LEAST_SECONDS = 12
MOST_SECONDS = 40
# A bot that has had no step for this long has had time to tidy.
RESTED_SECONDS = 120
# For the way out of a mine, which the next step would have had to take too.
CLIMB_SECONDS = 45
LEAVING_BLOCKS = 10
MONSTER_BLOCKS = 16


class Leaving:
    def __init__(self) -> None:
        self._earned = 0.0
        self._worked_at = -math.inf

    def note_work(self, began: float, ended: float) -> None:
        kept = self._earned if began - self._worked_at < RESTED_SECONDS else 0
        self._earned, self._worked_at = min(MOST_SECONDS, kept + SHARE * (ended - began)), ended

    def chores(self, senses: Senses, toward: Position | None) -> TidyOnLeaving | None:
        if not (toward and senses.position and senses.untidy) or self._earned < LEAST_SECONDS:
            return None
        is_safe = all(monster.distance > MONSTER_BLOCKS for monster in senses.monsters)
        is_leaving = senses.position.distance_to(toward) > LEAVING_BLOCKS
        return TidyOnLeaving(toward=toward, seconds=self._earned) if is_safe and is_leaving else None

    async def tidy(self, limbs: Limbs, chores: TidyOnLeaving) -> None:
        """However it ends, the step stays done."""
        began = time.monotonic()
        limbs.limit(chores.seconds + CLIMB_SECONDS)
        await limbs.perform(chores)
        self._earned = max(0, self._earned - (time.monotonic() - began))
