"""The words of `!tools`. Names have no `!`, or a model that repeats the list would call its first tool."""

import itertools
import re
from collections.abc import Sequence

from minehive_proto.tools.calls import Tool
from minehive_proto.tools.docs import ToolDoc, one_line

MOST_DESCRIBED = 5
SUMMARY_CHARACTERS = 100
FORM_CHARACTERS = 120
NAMES_CHARACTERS = 600


def matching(tools: Sequence[Tool], search: str) -> list[Tool]:
    """Those that hold the most of the words. A word in the name counts first."""
    words = {word.removesuffix("s") or word for word in re.findall(r"[^\W_]+", search.casefold())[:10]}

    def hits(text: str) -> int:
        return sum(map(text.casefold().__contains__, words))

    found = [(hits(f"{tool.name} {tool.provider} {tool.description}"), tool) for tool in tools]
    most = max((count for count, _ in found), default=0)
    best = [tool for count, tool in found if count == most and (count or not words)]
    return sorted(best, key=lambda tool: -hits(tool.name))


def listing(tools: Sequence[Tool]) -> str:
    if len(tools) <= MOST_DESCRIBED:
        return " | ".join(map(_described, tools))
    sizes = itertools.accumulate(len(tool.name) + len(tool.provider) // 4 + 2 for tool in tools)
    named = [tool for tool, size in zip(tools, sizes, strict=True) if size <= NAMES_CHARACTERS]
    groups = [
        f"From {provider}: {', '.join(tool.name for tool in named if tool.provider == provider)}."
        for provider in dict.fromkeys(tool.provider for tool in named)
    ]
    rest = f"And {len(tools) - len(named)} more. " if len(named) < len(tools) else ""
    return f'{" ".join(groups)} {rest}Narrow it with !tools("word").'


def _described(tool: Tool) -> str:
    form = ToolDoc(tool).form[1:FORM_CHARACTERS]
    return f'{form} from {tool.provider}: "{one_line(tool.description, SUMMARY_CHARACTERS)}"'
