"""What the model is told, and how its reading of a goal is taken in."""

import re

from pydantic import TypeAdapter, ValidationError

from minehive_brain.asks import ChatMessage
from minehive_proto.basics import Items, Outcome
from minehive_proto.thoughts import Interpret, Think

# The part that changes comes last, so that providers can cache the rest.
_TURN = """\
You are {agent}, a Minecraft bot in a swarm. {personality}
Answer briefly, in the player's language. To act, end your reply with one command, such as \
!collectBlocks("oak_log", 3). You then get its result. When the job is over, reply without a command, and claim \
only what the results show. To get or make items, prefer !task: it plans all the steps itself.
Commands (? marks an optional argument):
{commands}
You are talking to {caller}, whose role is {role}. Guests cannot give orders.
{situation}"""

_INTERPRET = """\
Turn the request into the Minecraft items that must be in an inventory once it is done. Use Java Edition item ids \
and leave out ingredients. Reply with one JSON object of item and count, and nothing else. \
Reply {} if it does not ask for items.
Request: a dozen torches and a stone pick
{"torch": 12, "stone_pickaxe": 1}"""

_items: TypeAdapter[Items] = TypeAdapter(Items)


def turn_prompt(request: Think, personality: str, conversation: list[ChatMessage]) -> list[ChatMessage]:
    system = _TURN.format(
        agent=request.agent,
        personality=personality,
        commands="\n".join(request.commands),
        caller=request.caller.name,
        role=request.caller.role,
        situation=request.situation,
    )
    return [{"role": "system", "content": system}, *conversation]


def news_message(request: Think) -> ChatMessage:
    news = request.news
    content = f"Result ({news.status}): {news.text}" if isinstance(news, Outcome) else f"{request.caller.name}: {news}"
    return {"role": "user", "content": content}


def interpret_prompt(request: Interpret) -> list[ChatMessage]:
    correction = f"\nYour last reply was not usable. {request.correction}" if request.correction else ""
    return [
        {"role": "system", "content": _INTERPRET},
        {"role": "user", "content": f"Request: {request.text}{correction}"},
    ]


def read_items(reply: str) -> Items:
    """The flat JSON objects together, whatever prose, fence or list is around them."""
    try:
        parts = [_items.validate_json(found) for found in re.findall(r"\{[^{}]*\}", reply)]
    except ValidationError:
        return {}
    return {item: count for part in parts for item, count in part.items()}
