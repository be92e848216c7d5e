import heapq
import math
import re
from collections.abc import Collection, Iterator, Mapping
from itertools import product
from typing import Annotated, Any, Self

from pydantic import Field, TypeAdapter, ValidationInfo, model_validator

from minehive_game.buildings.cells import Spot, position_of
from minehive_game.buildings.obstacles import describe_blocks, describe_harm, obstacles, surroundings
from minehive_game.data import GameData
from minehive_game.points import coordinates_in
from minehive_game.work.base import Hands, ItemName, Place, Whole, Work, numbers_in
from minehive_proto.basics import Items, Outcome, Position

MAX_BLOCKS = 512
# Between a build that names only its size and the one whom it is put beside.
GAP = 3
_SIZE = TypeAdapter(Annotated[list[Annotated[Whole, Field(ge=1)]], Field(min_length=2, max_length=3)])
_SIZE_IN_WORDS = re.compile(r"(?<![0-9-])[0-9]+(?:\s*(?:[x*\u00d7]|by)\s*[0-9]+){1,2}")
# These would stop every other block as well.
_FATAL = ("missing_items", "disconnected", "not_allowed", "died")


class Build(Work):
    """Fill a box, both corners included, with blocks that the doer carries."""

    action = "build"
    example = '{"block":"cobblestone","from":[10,64,5],"to":[14,65,5]}'
    commands = ("placeHere",)
    is_long = True

    block: ItemName
    start: Place = Field(alias="from")
    end: Place = Field(alias="to")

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

    def standing(self, seen: Mapping[Spot, str]) -> int:
        return sum(seen.get(cell) == self.block for cell in self.cells)

    async def perform(self, hands: Hands) -> Outcome:
        around = sorted({near for cell in self.cells for near in (cell, *_neighbours(cell))})
        if not (await hands.blocks_at(self.cells)).keys() >= set(self.cells):
            trip = await hands.act("go", position=self.place, within=8)
            if trip.status != "done":
                return trip
        if harm := await self._harm(hands):
            text = f"Nothing is built at {self.place}: {harm}. Name another place."
            return Outcome(status="refused", text=text, data={"code": "site_taken"})
        mishap = Outcome(status="failed", text="The rest is taken by other blocks, or has nothing to rest on.")
        before, seen = -1, await hands.blocks_at(around)
        while before < (before := self.standing(seen)):
            free = {cell for cell in self.cells if seen.get(cell) == "air"}
            for cell in in_supported_order(free, {cell for cell, name in seen.items() if name != "air"}):
                placing = await hands.act("place", item=self.block, position=position_of(cell))
                if placing.status != "done":
                    mishap = placing
                    if placing.status != "failed" or placing.data.get("code") in _FATAL:
                        return self._verdict(await hands.blocks_at(self.cells), mishap)
            seen = await hands.blocks_at(around)
        return self._verdict(seen, mishap)

    async def _harm(self, hands: Hands) -> str:
        """It digs nothing out, but could still wall in, bury or block what somebody has built."""
        cells = dict.fromkeys(self.cells, self.block)
        found = obstacles(cells, await hands.survey(surroundings(cells)))
        if inside := {each.spot: each.name for each in found if each.harm == "dig out"}:
            return f"it would wall in {describe_blocks(inside)}"
        around = [each for each in found if each.harm in ("bury", "block")]
        return f"it would {describe_harm(around)}" if around else ""

    def _verdict(self, seen: Mapping[Spot, str], mishap: Outcome) -> Outcome:
        standing, total = self.standing(seen), len(self.cells)
        if standing == total:
            return Outcome(status="done", text=f"All {total} {self.block} stand.", data={"standing": standing})
        text = f"{standing} of {total} {self.block} stand. {mishap.text}"
        return Outcome(status=mishap.status, text=text, data={"standing": standing, "code": mishap.data.get("code")})

    def _ranges(self) -> tuple[range, range, range]:
        x, y, z = (range(min(ends), max(ends) + 1) for ends in zip(self.start, self.end, strict=True))
        return x, y, z


def in_supported_order(free: Collection[Spot], solid: Collection[Spot]) -> list[Spot]:
    """Each cell touches a block or an earlier cell; those that never would are left out. Low layers come first."""

    def rank(cell: Spot) -> tuple[Spot, Spot]:
        x, y, z = cell
        forth = -x if y % 2 else x  # back and forth, which saves walking
        return (y, forth, -z if x % 2 else z), cell

    reached = {cell for cell in free if any(near in solid for near in _neighbours(cell))}
    ready = sorted(map(rank, reached))
    order = []
    while ready:
        order.append(heapq.heappop(ready)[1])
        for near in _neighbours(order[-1]):
            if near in free and near not in reached:
                reached.add(near)
                heapq.heappush(ready, rank(near))
    return order


def _neighbours(cell: Spot) -> Iterator[Spot]:
    x, y, z = cell
    for step in (-1, 1):
        yield from ((x + step, y, z), (x, y + step, z), (x, y, z + step))
