import asyncio

from minehive_game.work.base import Hands
from minehive_game.work.follow import CLOSE, Follow
from minehive_proto.basics import Outcome

LOOK_SECONDS = 0.25


class Guard(Follow):
    """Stay with whoever asks, and fight the monsters that come near."""

    action = "guard"
    commands = ("followPlayer", "attack")

    async def accompany(self, hands: Hands) -> Outcome:
        while True:
            if monsters := hands.monsters():
                last = await hands.act("defend", id=monsters[0])
            else:
                last = await hands.act("go", player=hands.other, within=CLOSE + 1)
            if last.status in ("interrupted", "timed_out") or last.data.get("code") in ("not_seen", "disconnected"):
                return last
            await asyncio.sleep(LOOK_SECONDS)
