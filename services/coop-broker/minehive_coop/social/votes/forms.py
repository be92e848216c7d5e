"""The chat forms of votes."""

import re

from pydantic import ValidationError

from minehive_game.words.hiding import without_coordinates
from minehive_proto.cooperation.forms import chat_json
from minehive_proto.cooperation.votes import NewVote, Vote
from minehive_proto.faults import Fault, explain

MOST_TOLD = 400

_CALL = re.compile(r"(goal|site|hive)\b ?(?:([0-9]{1,4})s\b)?(.*)")
_HOW_TO_CALL = "Write VOTE:goal 4 stick | 16 torch, VOTE:site wall 5x3 cobblestone at 0 64 0 | 9 64 0 or VOTE:hive"


def read_call(rest: str) -> NewVote:
    if not (found := _CALL.fullmatch(" ".join(rest.lower().split()))):
        raise Fault("invalid", _HOW_TO_CALL)
    topic, seconds, options = found.groups()
    build, _, options = options.rpartition(" at ") if topic == "site" else ("", "", options)
    fields = {"topic": topic, "options": [each.strip() for each in options.split("|")], "build": build.strip()}
    try:
        return NewVote.model_validate(fields | ({"seconds": seconds} if seconds else {}))
    except ValidationError as error:
        raise Fault("invalid", f"{explain(error)}.") from None


def read_ballot(rest: str) -> tuple[str, str]:
    """The vote's id, and the option as it was written."""
    id, _, option = " ".join(rest.split()).partition(" ")
    if not option:
        raise Fault("invalid", "Write the vote's id and the option's number, such as BALLOT:ab12cd 2")
    return id, option


def spoken(vote: Vote, option: str) -> str:
    """Anyone may be listening, and coordinates lead to the base."""
    return f"site {vote.options.index(option) + 1}" if vote.topic == "site" else option


def announcement(vote: Vote, seconds: float) -> str:
    options = {str(number): spoken(vote, option) for number, option in enumerate(vote.options, 1)}
    return f"POLL:{vote.id} {vote.topic} {seconds:.0f}s {f'{vote.build} ' if vote.build else ''}{chat_json(options)}"


def ballot(keyword: str, vote: Vote, option: str | None) -> str:
    return f"{keyword}:{vote.id} {0 if option is None else vote.options.index(option) + 1}"


def result(vote: Vote) -> str:
    totals = [round(weight, 2) for weight in vote.totals.values()]
    winner = spoken(vote, vote.winner) if vote.winner else ""
    reason = vote.reason.replace(vote.winner or "", winner)
    facts = {"winner": winner, "totals": totals} if vote.status == "done" else {"reason": reason}
    return f"TALLY:{vote.id} {vote.status} {chat_json(facts)}"


def work_ended(vote: Vote, reason: str) -> str:
    facts = {"success": vote.status == "done", "result": without_coordinates(reason)[:MOST_TOLD]}
    return f"JOB:{vote.id} {chat_json(facts)}"
