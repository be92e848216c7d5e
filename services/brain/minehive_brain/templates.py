"""Fills in a prompt's `$VARIABLES`."""

import logging
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from minehive_brain.retrieval.word_likeness import nearest_by_words
from minehive_proto.brain.consultations import Consultation
from minehive_proto.profiles.personas import Line, Persona
from minehive_proto.profiles.prompt_variables import CHANGING, STABLE, VARIABLE

log = logging.getLogger(__name__)


def fill(template: str, values: Mapping[str, str]) -> str:
    """In one pass, so that a variable inside a value stays text. A known one without a value becomes nothing."""

    def value(found: re.Match[str]) -> str:
        if found[1] in STABLE or found[1] in CHANGING:
            return values.get(found[1], "")
        _warn_of(found[0])
        return found[0]

    return re.sub(r"\n{3,}", "\n\n", VARIABLE.sub(value, template)).strip()


def with_variables(template: str, values: Mapping[str, str], names: Iterable[str]) -> str:
    """Adds those that have a value but no place, since prompts written for Mindcraft do not know them."""
    return "\n".join([template, *(f"${name}" for name in names if values[name] and f"${name}" not in template)])


def stable_length(template: str, values: Mapping[str, str]) -> int:
    """How much of the filled template comes before anything that changes between turns."""
    changes_at = next((found.start() for found in VARIABLE.finditer(template) if found[1] in CHANGING), None)
    return len(fill(template[:changes_at], values))


def common_values(request: Consultation, persona: Persona) -> dict[str, str]:
    situation = request.situation
    return {
        "NAME": request.agent,
        "PERSONALITY": persona.personality,
        "LANGUAGE": persona.language or "the language that the player uses",
        "CALLER": f"{request.caller.name} ({request.caller.role})",
        "STATS": situation.stats,
        "INVENTORY": situation.inventory,
        "ACTION": situation.action,
        "SELF_PROMPT": situation.self_prompt,
        "PLACES": situation.places,
    }


def nearest_examples(dialogues: Sequence[Sequence[Line]], words: str, count: int) -> list[Sequence[Line]]:
    asked = [
        " ".join(line.content.split(": ", 1)[-1] for line in each if line.role != "assistant") for each in dialogues
    ]
    return [dialogues[index] for index in nearest_by_words(words, asked)[:count]]


def transcript(lines: Iterable[Line]) -> str:
    return "\n".join(f"You: {line.content}" if line.role == "assistant" else line.content for line in lines)


def examples_text(dialogues: Sequence[Sequence[Line]]) -> str:
    return "".join(f"Example:\n{transcript(dialogue)}\n" for dialogue in dialogues)


@lru_cache(256)
def _warn_of(variable: str) -> None:
    log.warning("A prompt has the unknown variable %s, which stays as it is. docs/profiles.md lists them.", variable)
