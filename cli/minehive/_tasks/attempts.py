"""The two ways of setting a team to work. Each returns when the work is over, with what the bots said of it."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from minehive._errors import BadInput, Problem
from minehive._remote.api import Api
from minehive._remote.progress import follow
from minehive._remote.results import shortfall
from minehive._tasks.console import SetUpFailed
from minehive._tasks.judges import Judge
from minehive._tasks.task import Task
from minehive_proto.agents.command_text import WrittenCommand
from minehive_proto.basics import MAX_TEXT_CHARACTERS, Position, describe_items
from minehive_proto.faults import LASTING_FAULTS

SCORE_SECONDS = 0.3
LOOK_SECONDS = 5


@dataclass(frozen=True)
class AttemptReport:
    excuse: str  # for a failure
    stations: list[Position] = field(default_factory=list)  # that the bots placed


def as_hive(api: Api, task: Task, names: Sequence[str], _judge: Judge) -> AttemptReport:
    wanted: dict[str, Any] = {"items": task.targets}
    if task.blueprint:
        wanted = {"blueprint": task.blueprint.model_dump(), "force": True}  # the arena is the task's own
    elif task.shares:
        wanted = {"shares": dict(zip(names, task.shares, strict=False))}
    try:
        goal = api.post_goal(wanted | {"agents": names, "timeout_seconds": task.timeout_seconds})
    except BadInput as refusal:
        raise SetUpFailed(str(refusal)) from None
    goal = follow(api, goal)
    places = (step.data.get("position") for step in goal.steps if step.kind == "place" and step.data)
    excuse = "The swarm reported success, which the server denies." if goal.status == "done" else shortfall(goal)
    return AttemptReport(excuse, [Position.model_validate(place) for place in places if place])


def as_individuals(api: Api, task: Task, names: Sequence[str], judge: Judge) -> AttemptReport:
    deadline = time.monotonic() + task.timeout_seconds
    for index, name in enumerate(names):
        _order(api, name, "goal", task.goals.get(index) or _own_goal(task, index))
    if task.conversation and len(names) > 1:
        _order(api, names[0], "startConversation", names[1], task.conversation)
    looked_at = time.monotonic()
    while not judge.is_met() and (now := time.monotonic()) < deadline:
        if now - looked_at > LOOK_SECONDS:
            looked_at = now
            _resignations(api, names)
        time.sleep(SCORE_SECONDS)
    if judge.is_met():
        return AttemptReport("")
    return AttemptReport(" ".join([f"The {task.timeout_seconds} s are up.", *_resignations(api, names)]))


def withheld(task: Task) -> list[str]:
    """As in MineCollab, a model cannot walk away from its goal or its partner."""
    return ["!endGoal", *(["!endConversation"] if task.conversation else [])]


def _own_goal(task: Task, index: int) -> str:
    """For a task that words none."""
    if task.blueprint:
        return "Build what !getBlueprint shows, together with the other bots"
    if index < len(task.shares):
        return f"Make and keep {describe_items(task.shares[index])}, and help the other bots"
    return f"Together with the other bots, make {task.aim}"


def _order(api: Api, name: str, command: str, *texts: str) -> None:
    # A command has no escapes, so a double quote could end the text early.
    line = str(WrittenCommand(command, [text.replace('"', "'") for text in texts]))
    if len(line) > MAX_TEXT_CHARACTERS:
        raise SetUpFailed(f"The text for {name}'s !{command} is over {MAX_TEXT_CHARACTERS:,} characters. Shorten it.")
    if (outcome := api.command(name, line)).status != "done":
        raise SetUpFailed(f"{name} did not take its !{command}: {outcome.text}")


def _resignations(api: Api, names: Sequence[str]) -> list[str]:
    """What the bots that gave up said. Raises Problem if the cause is not their model's skill."""
    told = []
    for name in names:
        outcome = api.command(name, "!goal")
        if outcome.data.get("status") == "failed":
            told.append(f"{name}: {outcome.text.removeprefix('No goal of my own. ')}")
            code = outcome.data.get("code")
            if code in LASTING_FAULTS or (code and name.lower() not in map(str.lower, api.usage(None).agents)):
                raise Problem(f"The run stops, and this trial is not counted. {told[-1]}")
    return told
