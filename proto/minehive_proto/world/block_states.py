"""A block with its properties, written as the game writes it: oak_stairs[facing=east,half=top]."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from pydantic import GetCoreSchemaHandler
from pydantic_core import core_schema

_PROPERTY = re.compile(r"\s*(\w+)\s*=\s*(\w+)\s*")


@dataclass(frozen=True)
class BlockState:
    """In a blueprint, a property that is left out may have any value. In a message it is its text."""

    name: str
    properties: Mapping[str, str] = field(default_factory=dict)

    def __hash__(self) -> int:
        return hash(self._text)

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        listed = ",".join(f"{key}={value}" for key, value in sorted(self.properties.items()))
        return f"{self.name}[{listed}]" if listed else self.name

    def allows(self, **values: str) -> bool:
        """Whether it names no other value for these properties."""
        return all(self.properties.get(key, value) == value for key, value in values.items())

    @classmethod
    def __get_pydantic_core_schema__(cls, _source: type, _handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        as_text = core_schema.no_info_before_validator_function(str, core_schema.str_schema())
        to_text = core_schema.to_string_ser_schema(when_used="always")
        return core_schema.no_info_after_validator_function(parse_state, as_text, serialization=to_text)


AIR = BlockState("air")
# A cell that is no part of the building.
VOID = BlockState("structure_void")


@lru_cache(maxsize=4096)
def parse_state(text: str) -> BlockState:
    """Reads the form alone, without asking whether the game has such a block. Raises ValueError."""
    name, bracket, rest = text.strip().lower().removeprefix("minecraft:").partition("[")
    listed = rest.removesuffix("]")
    pairs = [_PROPERTY.fullmatch(pair) for pair in listed.split(",")] if listed.strip() else []
    properties = {pair[1]: pair[2] for pair in pairs if pair}
    if not name or (bracket and listed == rest) or len(properties) < len(pairs):
        raise ValueError(
            f"{text.strip()[:80]!r} is no block state. Write the name, then each property once, "
            "as in oak_stairs[facing=east,half=top]."
        )
    return BlockState(name.strip(), properties)
