"""The default first prompt in each format: its size, how much stays the same in a later turn, and what tools add."""

import json
import tempfile
from itertools import takewhile
from pathlib import Path
from typing import Any

from tests.support.game import Game
from tests.support.many_tools import NEED, NEEDED, many_tools
from tests.support.provider import provider
from tests.support.scripted_model import scripted_model
from tests.support.stack import Stack

MINDCRAFT_CHARACTERS = 9500
FORMATS = ("text", "json", "tools")


def sent(request: dict[str, Any]) -> str:
    """Tools come first in a provider's cache. A reply's schema constrains the model, and is no part of its prompt."""
    tools = json.dumps(request["tools"], separators=(",", ":")) if "tools" in request else ""
    return tools + "\n".join(message["content"] for message in request["messages"])


def first_prompt(stack: Stack, format: str, words: str) -> str:
    game = Game(stack)
    with scripted_model() as model:
        (bot,) = game.spawn("Andy", profile={"model": model.spec, "command_format": format, "everyday_words": False})
        model.replies = ["Soon."]
        game.message(bot, words)
    game.stop_all()
    return sent(model.requests[0])


def measure_alone(stack: Stack, format: str) -> None:
    game = Game(stack)
    with scripted_model() as model:
        (bot,) = game.spawn("Andy", profile={"model": model.spec, "command_format": format, "everyday_words": False})
        model.replies = ["Soon.", "Soon."]
        game.message(bot, "Make me a stone pickaxe")
        game.give(bot, bread=3)
        game.put(bot, 20, 0, 0)
        game.message(bot, "Now follow me to the village")
    first, later = map(sent, model.requests)
    stable = sum(takewhile(bool, map(str.__eq__, first, later)))
    print(
        f"{format}: {len(first)} characters, {len(first) / MINDCRAFT_CHARACTERS:.2f} of Mindcraft's; "
        f"{stable / len(first):.0%} is a prefix of the later turn"
    )


def measure_with_tools(stack: Stack) -> None:
    bare = {format: first_prompt(stack, format, NEED) for format in FORMATS}
    tools = many_tools()
    with provider(stack, "many") as program:
        for tool in tools:
            program.offer(**tool)
        for format in FORMATS:
            full = first_prompt(stack, format, NEED)
            shown = [tool["name"] for tool in tools if tool["name"] in full]
            print(
                f"{format}, {len(tools)} tools: {len(full)} characters, {len(full) / len(bare[format]):.2f} of the "
                f"{len(bare[format])} with none; {len(shown)} shown, with the needed one: {NEEDED['name'] in shown}"
            )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder)) as stack:
        stack.start_all()
        stack.stop("tools")
        stack.start("tools", MINEHIVE_RCON="")  # without a console there is no built-in tool
        stack.wait_until_ready()
        for format in FORMATS:
            measure_alone(stack, format)
        measure_with_tools(stack)


if __name__ == "__main__":
    main()
