"""How a turn ended is for its commands' outcomes to say, and not for the model's last word."""

import re
from collections.abc import Sequence
from enum import IntEnum

from minehive_proto.agents.command_calls import Invocation
from minehive_proto.agents.messages import Answer
from minehive_proto.basics import Outcome
from minehive_proto.profiles.profile import command_key
from minehive_runtime.commands.catalogue import is_command, only_asks

MOST_TOLD = 400

_HOW = {"failed": "failed", "refused": "was refused", "timed_out": "ran out of time"}
_PREPARING = re.compile("goto|searchfor|moveaway|followplayer|lookat|viewchest|stay|stop|equip|remember|setmode")


class _Weight(IntEnum):
    """A success makes up only for a failure that weighs no more: no walk or look replaces a hand-over."""

    QUESTION = 0
    PREPARATION = 1
    DEED = 2


def owning_up(answer: Answer, commands: Sequence[Invocation]) -> Answer:
    """The answer, with the status and the words of the last failure that nothing has made up for."""
    if answer.status != "done":
        return answer
    made_up_for = -1
    for command, outcome in zip(reversed(commands), reversed(answer.outcomes), strict=True):
        weight = _weigh(command, outcome)
        if outcome.status == "done":
            made_up_for = max(made_up_for, weight)
        elif outcome.status in _HOW and weight > made_up_for:
            cause = f"({command.name[:40]} {_HOW[outcome.status]}: {outcome.text[:MOST_TOLD]})"
            text = answer.text if outcome.text in answer.text else f"{answer.text} {cause}"
            return answer.model_copy(update={"status": outcome.status, "text": text})
    return answer


def _weigh(command: Invocation, outcome: Outcome) -> _Weight:
    if not is_command(command.name):  # a tool, or a slip that the next command may well put right
        return _Weight.QUESTION if outcome.status == "refused" else _Weight.DEED
    if only_asks(command):
        return _Weight.QUESTION
    return _Weight.PREPARATION if _PREPARING.match(command_key(command.name)) else _Weight.DEED
