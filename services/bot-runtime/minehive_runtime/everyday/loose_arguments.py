"""Arguments that a player types without brackets, as in "!goToPlayer Steve" or "!task get me 20 wood"."""

import re
from dataclasses import replace

from minehive_game.orders.reading import EVERYONE
from minehive_proto.agents.command_text import WrittenCommand
from minehive_proto.profiles.profile import command_key
from minehive_runtime.commands.catalogue import is_command, parameter_count
from minehive_runtime.parts import AgentParts

_TAKE_A_SENTENCE = ("task", "goal", "remember", "rememberhere", "gotoplace", "gotorememberedplace", "newaction")
_TALK_ABOUT_IT = re.compile(
    r"(?:is|was|does|did|doesn'?t|isn'?t|works?|means|seems|can|will|would|and|or)\b|.*\?$", re.IGNORECASE
)


def with_loose_arguments(command: WrittenCommand, text: str, parts: AgentParts) -> WrittenCommand:
    """Only at the start of a line, after the names: "use !task to get things" orders nothing."""
    before = re.sub(rf"\b(?:{EVERYONE}|and|hey)\b", " ", text[: command.start].lower())
    is_first = all(parts.session.roster.latest.named(word) for word in re.findall(r"\w+", before))
    rest = text[command.start + 1 + len(command.name) :].partition("\n")[0].strip(" :")
    if not (command.has_loose_words and is_first and is_command(command.name)) or _TALK_ABOUT_IT.match(rest):
        return command
    words = [rest] if command_key(command.name) in _TAKE_A_SENTENCE else re.findall(r'"[^"]*"|[^\s,]+', rest)
    if len(words) > parameter_count(command.name) or (rest.lower() == "me" and command_key(command.name) == "help"):
        return command
    return replace(command, words=[word.strip("\"'") for word in words], has_loose_words=False)
