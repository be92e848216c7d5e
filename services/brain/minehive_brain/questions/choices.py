"""Lets a bot's model and personality pick one of some choices: an answer to an offer, a ballot."""

import re
from collections.abc import Sequence

from minehive_brain.models.asks import Format, ModelAsk, Prompt
from minehive_brain.parts import BrainParts
from minehive_brain.templates import common_values, fill
from minehive_proto.cooperation.talk import Choice, Choose
from minehive_proto.profiles.personas import Persona

_CHOOSING = """\
You are $NAME, a Minecraft bot. $PERSONALITY
Begin your reply with one of the choices, word for word. A short reason may follow.
$STATS
$INVENTORY"""
MAX_REASON_CHARACTERS = 200


async def choose(parts: BrainParts, request: Choose) -> Choice:
    persona = await parts.persona(request.agent)
    ask = ModelAsk("chat", persona, lambda format: _prompt(request, persona, format), request.agent, request.caller)
    return read_choice((await parts.models.complete(ask)).text, request.question.choices)


def read_choice(reply: str, choices: Sequence[str]) -> Choice:
    """The one that the reply begins with. "I do not accept" names one too, so a later mention counts for nothing."""
    for choice in sorted(choices, key=len, reverse=True):
        if found := re.match(rf'\W*?(?:choice\W*?)?{re.escape(choice)}(?!\w)[\s.,:;*"}}-]*', reply, re.IGNORECASE):
            return Choice(choice=choice, reason=reply[found.end() :][:MAX_REASON_CHARACTERS])
    return Choice(choice=None)


def _prompt(request: Choose, persona: Persona, format: Format) -> Prompt:
    question, values = request.question, common_values(request, persona)
    if question.prompt == "bot_responder":
        return Prompt(
            [{"role": "user", "content": fill(persona.bot_responder, values | {"TO_SUMMARIZE": question.text})}]
        )
    messages = [
        {"role": "system", "content": fill(_CHOOSING, values)},
        {"role": "user", "content": "\n".join([question.text, "Choices:", *question.choices])},
    ]
    schema = {"type": "object", "properties": {"choice": {"enum": question.choices}}, "required": ["choice"]}
    return Prompt(messages, schema=schema if format == "json" else None)
