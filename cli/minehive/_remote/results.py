"""What became of a goal or a task, for people or as a line of JSON."""

import json
from dataclasses import asdict, dataclass
from typing import Self

from minehive._console import show
from minehive._remote.answers import Goal
from minehive_proto.basics import Items, describe_items


@dataclass(frozen=True)
class RunResult:
    id: str
    success: bool
    reason: str
    seconds: float = 0
    agents: int = 0
    model_calls: int = 0
    tokens: int = 0

    @classmethod
    def of_goal(cls, goal: Goal) -> Self:
        success = goal.status == "done"
        reason = goal.tell() if success else shortfall(goal)
        return cls(goal.id, success, reason, goal.seconds or 0, len(goal.agents), goal.model_calls, goal.tokens)

    def as_data(self) -> dict[str, object]:
        fields = {"id": self.id, "success": self.success, "score": int(self.success)} | asdict(self)
        return fields | {"seconds": round(self.seconds, 2)}

    def report(self, *, as_json: bool, title: str = "") -> None:
        if as_json:
            print(json.dumps(self.as_data()), flush=True)
        elif self.success:
            show(f"{title}Verified in {self.seconds:.1f} s: {self.reason}", "green")
        else:
            show(f"{title}Not reached: {self.reason}", "red")


def holding(holder: str, items: Items) -> str:
    return f"{holder} holds {describe_items(items)}."


def shortfall(goal: Goal) -> str:
    return goal.tell() or f"The goal ended as {goal.status}."
