"""Data for code that cannot import its source. `python -m minehive_runtime.generated` writes the files anew."""

import json
from dataclasses import asdict
from pathlib import Path

import minehive_proto
from minehive_game import junk, potions
from minehive_game.buildings.obstacles import CONTAINER
from minehive_game.buildings.placement import USABLE
from minehive_game.colours import BLOCK_COLOURS
from minehive_game.corrections import RULES
from minehive_game.plants import DRY_SLOWDOWN, PLANTS
from minehive_game.smelting import SMELT_TICKS
from minehive_proto.profiles.profile import Movement, Profile
from minehive_proto.skills.farming import LAYING_SECONDS
from minehive_proto.world import marks, measures
from minehive_runtime.commands.catalogue import usable_by
from minehive_runtime.commands.coding.building import FIELD_EDGE
from minehive_runtime.modes import diet
from minehive_runtime.modes.catalogue import MODES

_OF_PLANTS = ("seconds", "free_ground", "watered_ground", "own_plants")


def _for_the_body() -> dict[str, object]:
    return {
        "TICKS_PER_ITEM": SMELT_TICKS,
        "POTION_KINDS": potions.KINDS,
        "BREWS_PER_FUEL": potions.BREWS_PER_FUEL,
        "HERD_RADIUS": measures.HERD_RADIUS,
        "BREEDING_PAIR": measures.BREEDING_PAIR,
        "PASTURE_RADIUS": measures.PASTURE_RADIUS,
        "LANE_SPACING": measures.LANE_SPACING,
        "REGION_BLOCKS": measures.REGION_BLOCKS,
        "TICK_TOLERANCE": measures.TICK_TOLERANCE,
        "JUNK_WORTH": dict(junk.WORTH),
        "DEFAULT_MOVEMENT": Movement.model_validate({}).model_dump(),
        "CROP_SEEDS": {block: crop["seed"] for block, crop in RULES["crops"].items()},
        "PLANTS": [asdict(plant) | {name: getattr(plant, name) for name in _OF_PLANTS} for plant in PLANTS],
        "DRY_SLOWDOWN": DRY_SLOWDOWN,
        "LAYING_SECONDS": LAYING_SECONDS,
        "CONTAINER_PATTERN": CONTAINER.pattern,
        "USABLE_PATTERN": USABLE.pattern,
        "BLOCK_COLOURS": BLOCK_COLOURS,
        "SITE_GAP": measures.SITE_GAP,
        "FIELD_EDGE": FIELD_EDGE,
        "SCAFFOLD": measures.SCAFFOLD,
        "HARMFUL_FOODS": sorted(diet.HARMFUL),
        "LAST_RESORT_FOODS": sorted(diet.LAST_RESORT),
        "MOST_MARKS": marks.MOST_MARKS,
        "MOST_MARKED_WORLDS": marks.MOST_MARKED_WORLDS,
    }


def contents() -> dict[Path, object]:
    commands = usable_by("admin", Profile.model_validate({"coop_level": 5}))
    names = {"commands": sorted(f"!{command.name}" for command in commands), "modes": [mode.name for mode in MODES]}
    return {
        Path(minehive_proto.__file__).parent / "profiles" / "built_in_names.json": names,
        Path(__file__).parent / "body" / "core" / "constants.json": _for_the_body(),
    }


if __name__ == "__main__":
    for path, content in contents().items():
        path.write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")
