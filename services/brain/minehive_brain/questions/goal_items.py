"""Has a model turn a goal in free words into items."""

import re

from pydantic import TypeAdapter, ValidationError

from minehive_brain.models.asks import Format, ModelAsk, Prompt
from minehive_brain.parts import BrainParts
from minehive_proto.basics import Items
from minehive_proto.brain.thoughts import Interpret, Interpretation

_INSTRUCTION = """\
Turn the request into the Minecraft items that must be in an inventory once it is done. Use Java Edition item ids \
and leave out ingredients. If any kind will do, write any_log, any_planks, any_wool, any_bed or any_food. \
Reply with one JSON object of item and count, and nothing else. \
Reply {} if holding items is not all that it asks for.
Request: a dozen torches and a stone pick
{"torch": 12, "stone_pickaxe": 1}
Request: build a bridge over the river
{}"""

_items: TypeAdapter[Items] = TypeAdapter(Items)


async def interpret(parts: BrainParts, request: Interpret) -> Interpretation:
    persona = await parts.persona(*request.agents)
    ask = ModelAsk("interpret", persona, lambda format: _prompt(request, format), goal=request.goal)
    completion = await parts.models.complete(ask)
    return Interpretation(items=read_items(completion.text), tokens=completion.tokens)


def read_items(reply: str) -> Items:
    """The flat JSON objects together, whatever prose, fence or list is around them."""
    try:
        parts = [_items.validate_json(found) for found in re.findall(r"\{[^{}]*\}", reply)]
    except ValidationError:
        return {}
    return {item: count for part in parts for item, count in part.items()}


def _prompt(request: Interpret, format: Format) -> Prompt:
    correction = f"\nYour last reply was not usable. {request.correction}" if request.correction else ""
    messages = [
        {"role": "system", "content": _INSTRUCTION},
        {"role": "user", "content": f"Request: {request.text}{correction}"},
    ]
    return Prompt(messages, schema=_items.json_schema() if format == "json" else None)
