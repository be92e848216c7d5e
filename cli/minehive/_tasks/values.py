"""The kinds of value in a task file."""

import json
import re
from typing import Any

from minehive_proto.basics import Items

MAX_COUNT = 1_000_000


class BadField(ValueError):
    def __init__(self, name: str, value: Any, wanted: str) -> None:
        found = "is missing" if value is None else f"is {json.dumps(value)[:60]}"
        super().__init__(f'field "{name}" {found}. It must be {wanted}.')


def item_counts(name: str, raw: Any, least: int) -> Items:
    if not isinstance(raw, dict):
        raise BadField(name, raw, 'an object from item name to count, such as {"stick": 2}')
    counts = {item: whole(f"{name}.{item[:60]}", count, least, MAX_COUNT) for item, count in raw.items()}
    return {item: count for item, count in counts.items() if count}


def whole(name: str, value: Any, least: int, most: int) -> int:
    """Tools that write JSON turn 3 into 3.0 or "3"."""
    found = re.fullmatch(r"\s*([0-9]{1,9})(\.0{1,2})?\s*", str(value))
    if not found or not least <= int(found[1]) <= most:
        raise BadField(name, value, f"a whole number from {least} to {most}")
    return int(found[1])


def is_index(key: str) -> bool:
    return re.fullmatch("[0-9]{1,3}", key.strip()) is not None
