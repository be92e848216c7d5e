"""What each block rests on and which way it is turned. Where its state does not say, its neighbours decide."""

import re
from dataclasses import replace

from minehive_coop.hive.building.site_progress import SiteProgress
from minehive_game.block_states import standing_form
from minehive_game.buildings.placement import AXES, Placement, as_named, carries, gives_hold
from minehive_game.data import GameData
from minehive_game.spots import AROUND, OPPOSITE, STEPS, Spot, across, beside
from minehive_proto.world.block_states import AIR, BlockState
from minehive_proto.world.blueprints import Side

_ON_THE_FLOOR = re.compile(r"(_door|carpet|_pressure_plate|rail|sand|gravel|_concrete_powder|anvil|_sapling|candle)$")
_ON_FLOOR_OR_WALL = re.compile(r"(torch|_button|lever|_sign|_banner|_head|_skull)$")
_THIN = re.compile(r"(_pane|_bars|_fence|_wall|ladder|carpet|_slab|_stairs|_leaves|lantern|_sign)$")
_HAS_GRAIN = re.compile(r"(_log|_wood|_stem|_hyphae|_pillar)$")
_HAS_FRONT = re.compile(r"(chest|furnace|smoker|barrel|lectern|loom|carved_pumpkin|jack_o_lantern)$")


class Orientation:
    def __init__(self, progress: SiteProgress, game: GameData) -> None:
        self._progress = progress
        self._game = game

    def placement(self, spot: Spot) -> Placement:
        state, other_half = self._state(spot), self._state(self._progress.design.halves.get(spot, spot))
        whole = BlockState(state.name, {**other_half.properties, **state.properties})
        placement = as_named(whole, self._guess(spot, state.name))
        if not (state.name.endswith("_slab") and "type" in state.properties):
            return placement
        state = BlockState(state.name, {"type": "top" if placement.clicks_high else "bottom"})
        sides = tuple(side for side in placement.against if not self._doubles(state, beside(spot, side), side))
        return replace(placement, against=sides, otherwise=sides)

    def _doubles(self, slab: BlockState, near: Spot, side: Side) -> bool:
        """A click on the empty half of a slab of the same kind fills that half instead."""
        other = self._state(near)
        half = other.properties.get("type", "bottom")
        is_level = half == slab.properties["type"]
        return other.name == slab.name and half != "double" and is_level != (side in AROUND)

    def _guess(self, spot: Spot, name: str) -> Placement:
        look = self._look(spot, name)
        if holder := self._holder(spot, name):
            return Placement((holder,), look=look, is_attached=True)
        if _HAS_GRAIN.search(name):
            return Placement(self._grain(spot, name))
        if name.endswith(("_stairs", "_slab")):  # put against a ceiling, these come out upside down
            return Placement(("down", *AROUND), look=look)
        return Placement(look=look)

    def _state(self, spot: Spot) -> BlockState:
        """What will be there in the end."""
        return self._progress.design.cells.get(spot) or self._progress.seen.get(spot, AIR)

    def _name(self, spot: Spot) -> str:
        return self._state(spot).name

    def _is_full(self, spot: Spot) -> bool:
        return gives_hold(name := self._name(spot), self._game) and not _THIN.search(name)

    def _bears(self, spot: Spot) -> bool:
        """Whether a torch can stand on it."""
        state = self._state(spot)
        is_level = {"top", "double"} & {state.properties.get("half"), state.properties.get("type")}
        is_post = state.name.endswith(("_fence", "_wall", "_pane", "_bars", "_table", "furnace", "barrel"))
        return bool(is_level) or is_post or self._is_full(spot)

    def _holder(self, spot: Spot, name: str) -> Side | None:
        floor: list[Side] = ["down"] if carries(self._name(beside(spot, "down")), self._game) else []
        if name == "ladder":
            sides = self._ladder_walls(spot)
        elif "wall_" in name and standing_form(name) != name:
            sides = self._walls(spot)
        elif _ON_FLOOR_OR_WALL.search(name):
            sides = floor + self._walls(spot) if self._bears(beside(spot, "down")) else self._walls(spot) + floor
        elif name in ("lantern", "soul_lantern"):
            sides = floor or (["up"] if self._is_full(beside(spot, "up")) else [])
        else:
            sides = floor if _ON_THE_FLOOR.search(name) or self._game.blocks[name].hardness == 0 else []
        return next(iter(sides), None)

    def _walls(self, spot: Spot) -> list[Side]:
        return [side for side in AROUND if self._is_full(beside(spot, side))]

    def _ladder_walls(self, spot: Spot) -> list[Side]:
        """First the wall that runs beside most of the ladder."""
        rungs = [spot, *self._run(spot, "up", "ladder"), *self._run(spot, "down", "ladder")]
        return sorted(self._walls(spot), key=lambda side: -sum(self._is_full(beside(rung, side)) for rung in rungs))

    def _run(self, spot: Spot, side: Side, name: str) -> list[Spot]:
        run = []
        while (spot := beside(spot, side)) in self._progress.design.cells and self._name(spot) == name:
            run.append(spot)
        return run

    def _grain(self, spot: Spot, name: str) -> tuple[Side, ...]:
        """A log lies along the axis that it is put against: upright in a post, lengthwise in a beam."""
        axes = list(AXES.values())
        lengths = [sum(len(self._run(spot, side, name)) for side in axis) for axis in axes]
        return axes[0 if lengths[0] else lengths.index(max(lengths))]

    def _look(self, spot: Spot, name: str) -> Side | None:
        if name.endswith("_bed"):
            head = self._progress.design.halves.get(spot)
            return next((side for side in AROUND if beside(spot, side) == head), None)
        if name.endswith(("_door", "_gate")):
            return max(self._inwards(spot), key=lambda side: self._passage(spot, side))
        if name.endswith("_stairs"):
            return max(self._inwards(spot), key=lambda side: self._ascent(spot, side))
        if _HAS_FRONT.search(name):  # its front is turned to whoever places it
            return max(AROUND, key=lambda side: self._backing(spot, side))
        return None

    def _inwards(self, spot: Spot) -> list[Side]:
        """The sides, starting with the one that leads to the middle of the building."""
        design = self._progress.design
        x, _, z = ((low + high) / 2 - own for low, high, own in zip(design.low, design.high, spot, strict=True))
        return sorted(AROUND, key=lambda side: -(STEPS[side][0] * x + STEPS[side][2] * z))

    def _flanks(self, spot: Spot, side: Side) -> list[str]:
        return [self._name(beside(spot, flank)) for flank in across(side)]

    def _passage(self, spot: Spot, side: Side) -> int:
        ends = sum(self._is_full(beside(spot, end)) for end in (side, OPPOSITE[side]))
        return sum(name != AIR.name for name in self._flanks(spot, side)) - ends

    def _backing(self, spot: Spot, side: Side) -> tuple[bool, bool]:
        return self._name(beside(spot, OPPOSITE[side])) == AIR.name, self._is_full(beside(spot, side))

    def _ascent(self, spot: Spot, side: Side) -> tuple[int, int, bool, bool, int]:
        """How likely stairs rise to that side: in a flight, across a row, up to a block, or else all alike."""
        up_ahead, down_behind = beside(beside(spot, side), "up"), beside(beside(spot, OPPOSITE[side]), "down")
        flight = sum(self._name(step).endswith("_stairs") for step in (up_ahead, down_behind))
        row = sum(name.endswith("_stairs") for name in self._flanks(spot, side))
        is_open, is_backed = self._backing(spot, side)
        return flight, row, is_open, is_backed, -AROUND.index(side)
