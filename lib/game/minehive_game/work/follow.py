import re
from typing import Annotated, Any, ClassVar

from pydantic import Field

from minehive_game.data import GameData
from minehive_game.work.base import Hands, Whole, Work
from minehive_proto.basics import Outcome

CLOSE = 3
# A follower that is further off than this when the time is up has lost the one whom it follows.
LOST = 16
_UNITS = {"s": 1, "m": 60, "h": 3600}
_DURATION = re.compile(
    r"(?:(?:me|us|you)\b\s*)?(?:(?:for\s+)?(?:(?P<number>[0-9]{1,9}(?:\.[0-9]+)?)\s*|(?:an?|one)\s+)"
    r"(?P<unit>s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?)?)?"
)


class Follow(Work):
    action = "follow"
    example = '{"seconds":60}'
    commands: ClassVar[tuple[str, ...]] = ("followPlayer",)
    is_long = True

    seconds: Annotated[Whole, Field(ge=1, le=3600)] = 60

    @classmethod
    def from_words(cls, words: str, game: GameData) -> dict[str, Any]:
        if not (found := _DURATION.fullmatch(words.lower().rstrip(" .!"))):
            raise ValueError("Name one length of time, such as 90 s or 2 minutes")
        if not found["number"] and not found["unit"]:
            return {}
        return {"seconds": round(float(found["number"] or 1) * _UNITS[(found["unit"] or "s")[0]])}

    @property
    def seconds_allowed(self) -> float:
        return self.seconds + 120

    @property
    def meets(self) -> bool:
        return True

    def describe(self) -> str:
        return f"{self.action} for {self.seconds} s"

    async def perform(self, hands: Hands) -> Outcome:
        await hands.find_other()
        arrival = await hands.act("go", player=hands.other, within=CLOSE)
        if arrival.status != "done":
            return arrival
        hands.limit(self.seconds)
        last = await self.accompany(hands)
        if last.status != "timed_out":
            return last
        if await hands.distance_to_other() > LOST:
            return Outcome(status="failed", text=f"Could not keep up with {hands.other}.", data={"code": "not_seen"})
        return Outcome(status="done", text=f"Stayed with {hands.other} for {self.seconds} s.")

    async def accompany(self, hands: Hands) -> Outcome:
        """Until an act times out."""
        return await hands.act("follow", player=hands.other, within=CLOSE)
