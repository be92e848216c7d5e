"""Chooses the few commands that a small model is shown."""

import re
from collections.abc import Sequence

from minehive_brain.retrieval.word_likeness import likeness_by_words, ranked
from minehive_proto.brain.thoughts import CommandDoc

# Most orders come down to these, in words that no likeness could foresee, or in another language.
ALWAYS = ("task", "goToPlayer", "followPlayer", "givePlayer", "attack", "stop", "inventory")
MOST_NAMED = 4
MOST_ALIKE = 4


def fitting_commands(commands: Sequence[CommandDoc], topic: str, texts: Sequence[str]) -> list[CommandDoc]:
    """The usual ones, those that the last of `texts` name, and those whose words are nearest to the topic's."""
    others = [command for command in commands if command.name not in ALWAYS]
    known = {command.name for command in others}
    mentions = (name for text in reversed(texts) for name in re.findall(r"!(\w+)", text) if name in known)
    likeness = likeness_by_words(topic, [f"{command.name} {command.summary}" for command in others])
    alike = [others[index].name for index in ranked(likeness)[:MOST_ALIKE] if likeness[index]]
    chosen = {*ALWAYS, *list(dict.fromkeys(mentions))[:MOST_NAMED], *alike}
    return [command for command in commands if command.name in chosen or not command.is_built_in]
