"""Smelting and cooking. Tools and armour are not melted down, and nothing is burnt that somebody would miss."""

from collections.abc import Iterator
from typing import final

from minehive_game.data import GameData
from minehive_game.smelting import COOK_SECONDS
from minehive_planner import timing
from minehive_planner.way import FUEL_INSIDE, STANDING_COOKER, STANDING_FURNACE, STANDING_SMELTER, Portion, Way
from minehive_proto.skills.making import Load

FURNACES = {
    STANDING_FURNACE: ("furnace",),
    STANDING_COOKER: ("smoker", "furnace"),
    STANDING_SMELTER: ("blast_furnace", "furnace"),
}


@final
class Smelting(Way):
    skill = Load
    step_seconds = timing.WINDOW_SECONDS

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        wood = [item for ending in ("_planks", "_log") for item in game.items if item.endswith(ending)]
        fuels = [item for item in ("coal", "charcoal", *wood, "stick") if item in game.fuels]
        inputs: dict[tuple[str, str], list[str]] = {}
        for item in sorted(game.items, key=lambda item: not item.startswith("raw_")):
            if (smelting := game.smelting.get(item)) and not smelting.result.endswith("_nugget"):
                station = STANDING_COOKER if smelting.food else STANDING_SMELTER if smelting.metal else STANDING_FURNACE
                inputs.setdefault((smelting.result, station), []).append(item)
        for (result, station), items in inputs.items():
            yield Smelting(
                game=game,
                result=result,
                needs={tuple(items): 1},
                station=station,
                fuels=(*(fuel for fuel in fuels if fuel != result), FUEL_INSIDE),
                waits={block: COOK_SECONDS[block] for block in FURNACES[station]},
            )

    def seconds(self, tool: str | None) -> float:
        return 0

    def steps(self, portion: Portion) -> Iterator[Load]:
        (item,) = portion.items
        fuel, block = portion.fuel or {}, portion.furnace
        yield Load(item=item, count=portion.runs, result=self.result, fuel=fuel, block=block, furnace=portion.station)
