import re
from typing import Annotated, Any, ClassVar

from pydantic import Field

from minehive_coop.social.actions.action import Action, Whole
from minehive_game.data import GameData
from minehive_proto.cooperation.jobs import Escort, Part

_UNITS = {"s": 1, "m": 60, "h": 3600}
_DURATION = re.compile(
    r"(?:(?:me|us|you)\b\s*)?(?:(?:for\s+)?(?:(?P<number>[0-9]{1,9}(?:\.[0-9]+)?)\s*|(?:an?|one)\s+)"
    r"(?P<unit>s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?)?)?"
)


class FollowAction(Action):
    name = "follow"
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
        return f"{self.name} for {self.seconds} s"

    def part_of_doer(self, beneficiary: str) -> Part:
        return Escort(player=beneficiary, seconds=self.seconds, fights=isinstance(self, GuardAction))


class GuardAction(FollowAction):
    name = "guard"
    commands = ("followPlayer", "attack")
