"""What a stonecutter makes of each block. minecraft-data lists crafting recipes only."""

from collections.abc import Collection

from minehive_game.corrections import RULES, fill, matching, pattern
from minehive_proto.basics import Items


def read_cuts(items: Collection[str]) -> dict[str, Items]:
    """By block, how many of each result one gives."""
    direct: dict[str, Items] = {}
    for blocks, results, count in RULES["stonecutting"]:
        for found in filter(None, map(pattern(blocks).fullmatch, items)):
            for result in matching(fill(results, found), items):
                direct.setdefault(found[0], {})[result] = count * (2 if result.endswith("_slab") else 1)

    def cuts(block: str) -> Items:
        first = direct.get(block, {})
        return first | {last: count * more for each, count in first.items() for last, more in cuts(each).items()}

    return {block: dict(sorted(cuts(block).items())) for block in items if block in direct}
