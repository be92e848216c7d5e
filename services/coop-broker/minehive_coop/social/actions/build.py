"""A box of one block. It becomes a goal of the hive, with the doer as its only builder."""

import math
import re
from itertools import product
from typing import Annotated, Any, Self

from pydantic import Field, TypeAdapter, ValidationInfo, model_validator

from minehive_coop.social.actions.action import Action, Coordinates, ItemName, Whole, numbers_in
from minehive_game.buildings.cells import blueprint_of
from minehive_game.data import GameData
from minehive_game.spots import Spot, position_of, spot_of
from minehive_game.words.points import coordinates_in
from minehive_proto.basics import Items, Position
from minehive_proto.cooperation.jobs import AwaitBlocks, Part
from minehive_proto.world.block_states import BlockState
from minehive_proto.world.blueprints import Blueprint, Box

MAX_BLOCKS = 512
# Between a build that names only its size and the one whom it is put beside.
GAP = 3
_SIZE = TypeAdapter(Annotated[list[Annotated[Whole, Field(ge=1)]], Field(min_length=2, max_length=3)])
_SIZE_IN_WORDS = re.compile(r"(?<![0-9-])[0-9]+(?:\s*(?:[x*\u00d7]|by)\s*[0-9]+){1,2}")


class BuildAction(Action):
    """Fill a box, both corners included, with blocks that the doer carries."""

    name = "build"
    example = '{"block":"cobblestone","from":[10,64,5],"to":[14,65,5]}'
    commands = ("placeHere",)
    is_long = True

    block: ItemName
    start: Coordinates = Field(alias="from")
    end: Coordinates = Field(alias="to")

    @model_validator(mode="before")
    @classmethod
    def _place_by_size(cls, params: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        """`size` is width, height and, if more than 1, depth."""
        if "size" not in params or "from" in params or not (info.context and (beside := info.context.beside)):
            return params
        size = [*_SIZE.validate_python(params["size"]), 1]
        start = [math.floor(beside.x) + GAP, math.floor(beside.y), math.floor(beside.z) + GAP]
        end = [low + length - 1 for low, length in zip(start, size, strict=False)]
        return {name: value for name, value in params.items() if name != "size"} | {"from": start, "to": end}

    @model_validator(mode="after")
    def _can_be_built(self, info: ValidationInfo) -> Self:
        if math.prod(map(len, self._ranges())) > MAX_BLOCKS:
            raise ValueError(f"The box has more than {MAX_BLOCKS} blocks. Split it up")
        if info.context and self.block not in info.context.game.blocks:
            raise ValueError(f"{self.block} is no block")
        return self

    @classmethod
    def from_words(cls, words: str, game: GameData) -> dict[str, Any]:
        """A block with two corners, or with a size such as 5x2."""
        numbers, size = numbers_in(words), _SIZE_IN_WORDS.search(words.lower())
        is_size = size and numbers_in(size[0]) == numbers and not re.search(r"[0-9]\.[0-9]", words)
        if not is_size and (size or len(numbers) != 6 or "~" in words or "^" in words):
            raise ValueError("Name either a size such as 5x2, or two corners of three coordinates each")
        block = re.sub(r"[^a-z_]+", " ", words.lower().replace("minecraft:", ""))
        block = re.sub(r"\b(an?|at|by|of|from|to|floor|wall|[xyz])\b", "", block)
        if is_size:
            return {"block": block, "size": numbers}
        corners = list(map(math.floor, coordinates_in(words)))
        return {"block": block, "from": corners[:3], "to": corners[3:]}

    @property
    def cells(self) -> list[Spot]:
        return list(product(*self._ranges()))

    @property
    def box(self) -> Box:
        return Box(low=position_of(min(self.cells)), high=position_of(max(self.cells)))

    @property
    def blueprint(self) -> Blueprint:
        size = spot_of(self.box.size)
        return blueprint_of([(min(self.cells), size, dict.fromkeys(self.cells, BlockState(self.block)))])

    @property
    def seconds_allowed(self) -> float:
        return 120 + 4 * len(self.cells)

    @property
    def needs(self) -> Items:
        return {self.block: len(self.cells)}

    @property
    def place(self) -> Position:
        return position_of(self.start)

    def describe(self) -> str:
        return f"build {len(self.cells)} {self.block} from {self.place} to {position_of(self.end)}"

    def part_of_watcher(self, doer: str) -> Part:
        return AwaitBlocks(block=self.block, cells=self.cells)

    def _ranges(self) -> tuple[range, range, range]:
        x, y, z = (range(min(ends), max(ends) + 1) for ends in zip(self.start, self.end, strict=True))
        return x, y, z
