"""The size of the default first prompt in each format, and how much of it stays the same in a later turn."""

import json
import tempfile
from itertools import takewhile
from pathlib import Path
from typing import Any

from tests.support.game import Game
from tests.support.scripted_model import scripted_model
from tests.support.stack import Stack

MINDCRAFT_CHARACTERS = 9500


def sent(request: dict[str, Any]) -> str:
    """Tools come first in a provider's cache. A reply's schema constrains the model, and is no part of its prompt."""
    tools = json.dumps(request["tools"], separators=(",", ":")) if "tools" in request else ""
    return tools + "\n".join(message["content"] for message in request["messages"])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder)) as stack:
        stack.start_all()
        for format in ("text", "json", "tools"):
            game = Game(stack)
            with scripted_model() as model:
                (bot,) = game.spawn("Andy", profile={"model": model.spec, "command_format": format})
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


if __name__ == "__main__":
    main()
