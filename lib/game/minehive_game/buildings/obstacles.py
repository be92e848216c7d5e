"""What a building would destroy, bury, undermine or shut in, of the things that somebody has built."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Self

from minehive_game.block_states import matches
from minehive_game.buildings.cells import EMPTY, Cells
from minehive_game.spots import AROUND, STEPS, Spot, across, beside, position_of
from minehive_proto.skills.sites import SiteContents
from minehive_proto.world.block_states import AIR, BlockState
from minehive_proto.world.blueprints import Side

MOST_NAMED = 5
_CONTAINERS = (
    "chest|barrel|furnace|smoker|shulker_box|hopper|dropper|dispenser|crafter|brewing_stand|jukebox|lectern"
    "|chiseled_bookshelf|_shelf|decorated_pot|campfire"
)
CONTAINER = re.compile(rf"\w*(?:{_CONTAINERS})")
FURNISHING = re.compile(
    rf"potted_\w+|\w*(?:{_CONTAINERS}|_bed|_table|anvil|loom|stonecutter|grindstone|composter|cauldron|torch|lantern"
    "|candle|sign|banner|carpet|flower_pot|ladder|button|lever|pressure_plate|door|bell|beacon)"
)
_DOOR = re.compile(r"\w+_(?:door|fence_gate)")
_HANGING = re.compile(r"\w*(?:wall_torch|wall_sign|wall_banner|ladder|button|lever|tripwire_hook|cocoa)")
# A block on top spoils these, or keeps them from being used.
_OPEN_ABOVE = re.compile(r"farmland|dirt_path|\w*rail")
_PASSABLE = re.compile(r"air|\w*(?:_door|_gate|carpet|torch|sign|button|pressure_plate|ladder|grass|fern)|snow")

Harm = Literal["dig out", "join onto", "bury", "undermine", "block"]
_HARMS: tuple[Harm, ...] = ("dig out", "block", "bury", "undermine", "join onto")


@dataclass
class SiteSurvey:
    """A site and its surroundings, without the cells that no bot can see. SiteContents explains the fields."""

    blocks: dict[Spot, BlockState] = field(default_factory=dict)
    built: set[Spot] = field(default_factory=set)
    ours: set[Spot] = field(default_factory=set)
    barred: dict[Spot, str] = field(default_factory=dict)
    kept: dict[Spot, str] = field(default_factory=dict)
    tenanted: set[Spot] = field(default_factory=set)

    def add(self, spots: Sequence[Spot], contents: SiteContents) -> Self:
        self.blocks |= {spot: state for spot, state in zip(spots, contents.blocks, strict=True) if state}
        self.built.update(spots[index] for index in contents.built)
        self.ours.update(spots[index] for index in contents.ours)
        self.barred |= {spots[index]: rule for rule, indices in contents.barred.items() for index in indices}
        self.kept |= {spots[index]: why for why, indices in contents.kept.items() for index in indices}
        self.tenanted.update(spots[index] for index in contents.tenanted)
        return self


@dataclass(frozen=True)
class Obstacle:
    harm: Harm
    spot: Spot
    name: str


def surroundings(cells: Cells) -> list[Spot]:
    """All that has to be surveyed: the cells, what touches them, and the frames of doorways next to them."""
    spots = set(cells)
    for spot in cells:
        spots.update((beside(spot, "up"), beside(spot, "down")))
        for side in AROUND:
            if (outside := beside(spot, side)) not in cells:
                spots.update((outside, *_jambs(outside, side), *_lintels(outside)))
    return list(spots)


def obstacles(cells: Cells, survey: SiteSurvey) -> list[Obstacle]:
    """Blocks that are as planned already are none, unless they belong to something that reaches beyond the site."""
    wrong = _to_change(cells, survey)
    found = {obstacle for spot in wrong for obstacle in _harmed_by(spot, cells, survey)}
    if wrong:
        found.update(_shared_walls(cells, survey))
    return sorted(found, key=lambda obstacle: (obstacle.spot, obstacle.harm))


def against_changing(cells: Cells, survey: SiteSurvey) -> str:
    """Why the areas forbid the building, if they do."""
    spot = min((spot for spot in _to_change(cells, survey) if spot in survey.barred), default=None)
    return f"its block at {position_of(spot)} {survey.barred[spot]}" if spot else ""


def describe_harm(found: Sequence[Obstacle]) -> str:
    """As words that follow "it would"."""
    by_harm = {harm: {each.spot: each.name for each in found if each.harm == harm} for harm in _HARMS}
    if by_harm["dig out"]:  # the rest follows from that
        return f"dig out {describe_blocks(by_harm['dig out'])}"
    return ", and ".join(f"{harm} {describe_blocks(blocks)}" for harm, blocks in by_harm.items() if blocks)


def describe_blocks(blocks: Mapping[Spot, str]) -> str:
    """Each kind with one place. Containers come first, then other furnishings, then what there is most of."""
    kinds = defaultdict[str, list[Spot]](list)
    for (x, y, z), name in sorted(blocks.items()):
        if not (name.endswith(("_door", "doorway")) and blocks.get((x, y - 1, z)) == name):
            kinds[name].append((x, y, z))
    ranked = sorted(kinds, key=lambda n: (not CONTAINER.fullmatch(n), not FURNISHING.fullmatch(n), -len(kinds[n])))
    if len(ranked) > MOST_NAMED:  # the walls say most about what it is, so they are always named
        ranked[MOST_NAMED - 1 :] = sorted(ranked[MOST_NAMED - 1 :], key=lambda name: -len(kinds[name]))
    named = [
        f"the {name} at {position_of(kinds[name][0])}"
        if len(kinds[name]) == 1
        else f"{len(kinds[name])} {name} from {position_of(kinds[name][0])} on"
        for name in ranked[:MOST_NAMED]
    ]
    if rest := sum(len(kinds[name]) for name in ranked[MOST_NAMED:]):
        named.append(f"{rest} more")
    return "; ".join(named)


def _to_change(cells: Cells, survey: SiteSurvey) -> list[Spot]:
    seen = survey.blocks
    return [spot for spot, state in cells.items() if spot in seen and not matches(state, seen[spot])]


def _harmed_by(spot: Spot, cells: Cells, survey: SiteSurvey) -> Iterator[Obstacle]:
    seen = survey.blocks
    if spot in survey.built:
        yield Obstacle("dig out", spot, seen[spot].name)
    is_dug, is_filled = seen[spot].name not in EMPTY, not _PASSABLE.fullmatch(cells[spot].name)
    for side in STEPS:
        if (near := beside(spot, side)) in cells or near not in seen:
            continue
        name = seen[near].name
        if near not in survey.built:
            if is_filled and not is_dug and side in AROUND and _is_doorway(near, side, cells, survey):
                yield Obstacle("block", near, "doorway")
        elif is_dug and (side == "up" or (side != "down" and _HANGING.fullmatch(name))):
            yield Obstacle("undermine", near, name)
        elif is_filled and side == "down" and (_OPEN_ABOVE.fullmatch(name) or FURNISHING.fullmatch(name)):
            yield Obstacle("bury", near, name)
        elif is_filled and not is_dug and side in AROUND and _DOOR.fullmatch(name):
            yield Obstacle("block", near, name)


def _is_doorway(spot: Spot, side: Side, cells: Cells, survey: SiteSurvey) -> bool:
    """A gap in a wall, with something built on both sides and above."""

    def is_frame(cell: Spot) -> bool:
        return cell in survey.built and cell not in cells

    is_open = survey.blocks[spot] == AIR
    return is_open and all(map(is_frame, _jambs(spot, side))) and any(map(is_frame, _lintels(spot)))


def _shared_walls(cells: Cells, survey: SiteSurvey) -> Iterator[Obstacle]:
    for spot in survey.built:
        if spot in cells and matches(cells[spot], survey.blocks[spot]):
            for near in (beside(spot, side) for side in AROUND):
                if near in survey.built and near not in cells and survey.blocks[near].name == survey.blocks[spot].name:
                    yield Obstacle("join onto", near, survey.blocks[near].name)


def _jambs(spot: Spot, side: Side) -> tuple[Spot, ...]:
    return tuple(beside(spot, flank) for flank in across(side))


def _lintels(spot: Spot) -> tuple[Spot, Spot]:
    return (above := beside(spot, "up")), beside(above, "up")
