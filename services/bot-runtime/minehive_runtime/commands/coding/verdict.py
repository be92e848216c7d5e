"""What a skill's outcome gives the code, and whether a run has worked. The code's own word counts for nothing."""

from dataclasses import dataclass, field
from typing import Any

from minehive_proto.basics import Outcome

MAX_FAILURES = 20
SHOWN_FAILURES = 3
_PARTING = ("giveToPlayer", "discard")


def failed(text: str) -> Outcome:
    return Outcome(status="failed", text=text)


def needless(text: str, *, value: bool = False) -> Outcome:
    """Nothing was changed, and nothing went wrong."""
    return Outcome(status="done", text=text, data={"needless": True, "value": value})


def true_if(some: object, outcome: Outcome) -> Outcome:
    """For the skills that give true for a part of the work. The run has fallen short all the same."""
    return outcome.model_copy(update={"data": outcome.data | {"value": True}}) if some else outcome


def value_of(outcome: Outcome) -> bool:
    return bool(outcome.data.get("value", outcome.status == "done"))


@dataclass
class SkillTally:
    deeds: int = 0
    """Calls that achieved something, if only in part."""
    failures: int = 0
    has_parted_with_items: bool = False
    """Another try might give them away a second time."""
    _open: dict[str, str] = field(default_factory=dict)

    def record(self, skill: str, arguments: dict[str, Any], outcome: Outcome) -> None:
        """A failure is made good by the same call working later."""
        call = f"{skill}{arguments}"
        self.deeds += value_of(outcome) and not outcome.data.get("needless")
        self.has_parted_with_items |= skill in _PARTING and value_of(outcome)
        if outcome.status == "done":
            self._open.pop(call, None)
        else:
            self.failures += 1
            self._open[call] = f"skills.{skill} failed: {outcome.text}"

    @property
    def is_hopeless(self) -> bool:
        return self.failures >= MAX_FAILURES

    def fault(self, ending: str = "") -> str:
        """Empty if the run has worked. `ending` is why the code did not get to its end."""
        faults = list(self._open.values())
        more = f"{len(faults) - SHOWN_FAILURES} more calls failed." if len(faults) > SHOWN_FAILURES else ""
        told = " ".join(filter(None, [ending, *faults[:SHOWN_FAILURES], more]))
        return told or ("" if self.deeds else "The code did nothing: no skill that it awaited changed anything.")
