"""Which blocks can stand in for one that cannot be got: those of the same shape, the nearest in colour first."""

import math
import re
from functools import cache

from minehive_game.buildings.cells import TWO_CELLS
from minehive_game.buildings.obstacles import FURNISHING
from minehive_game.colours import colour_of
from minehive_game.data import GameData

WOODS = ("oak", "spruce", "birch", "jungle", "acacia", "dark_oak", "mangrove", "cherry")
_WOOD = "|".join(WOODS)
_ROCK = "cobblestone|stone|stone_bricks?|andesite|diorite|granite|cobbled_deepslate|sandstone"
_FLOWERS = (
    r"dandelion|poppy|blue_orchid|allium|azure_bluet|\w+_tulip|oxeye_daisy|cornflower|lily_of_the_valley|wither_rose"
    r"|torchflower|\w+_eyeblossom"
)
_SHAPES = r"stairs|slab|(?:wall_)?(?:hanging_)?sign|wall|fence(?:_gate)?|(?:trap)?door|button|pressure_plate"
# By what is lacking, what may replace it. The first match counts.
_FAMILIES = {
    r"grass_block|podzol|mycelium|(coarse|rooted)_dirt|dirt_path|farmland|moss_block": "dirt",
    r"\w*glass": "glass",
    r"\w*glass_pane|\w+_bars": rf"glass_pane|({_WOOD})_fence",
    r"\w*wall_torch": "wall_torch",
    r"\w*torch": "torch",
    r"(soul_|\w*copper_)lantern": "lantern",
    r"glowstone|sea_lantern|shroomlight|\w+_froglight|redstone_lamp": "jack_o_lantern|glass",
    r"soul_campfire": "campfire",
    r"stripped_\w+": rf"stripped_({_WOOD})_log",
    r"\w+_(log|stem|wood|hyphae)(?<!melon_stem)(?<!pumpkin_stem)": rf"({_WOOD})_log",
    r"\w+_planks": rf"({_WOOD})_planks",
    r"\w+_leaves": rf"({_WOOD})_leaves",
    r"\w+_carpet": r"white_carpet|moss_carpet",
    r"\w+_bed": "white_bed",
    r"\w+_wall_banner": "white_wall_banner",
    r"\w+_banner": "white_banner",
    rf"{_FLOWERS}|\w+_(sapling|fungus|roots)|dead_bush|fern": f"{_FLOWERS}|short_grass",
    r"tall_grass|large_fern|sunflower|lilac|rose_bush|peony": "sunflower|lilac|rose_bush|peony",
}
# None of them falls, and all take a few seconds each.
_CUBES = rf"({_WOOD})_planks|{_ROCK}|terracotta|bricks|mossy_cobblestone"
_NO_CUBE = re.compile(r"\w*(cobweb|_egg|_head|_skull|_rod|chain|coral\w*|vines?|_shulker_box|conduit|cake|lily_pad)")


@cache
def alike(block: str, game: GameData) -> list[str]:
    """Empty for a block that nothing can stand in for, such as a bell."""
    if not (family := _family(block, game)):
        return []
    others = [name for name in game.blocks if name != block and re.fullmatch(family, name)]
    words = set(block.split("_"))
    return sorted(
        others, key=lambda name: (math.dist(colour_of(name), colour_of(block)), -len(words & set(name.split("_"))))
    )


def _family(block: str, game: GameData) -> str | None:
    if family := next((others for form, others in _FAMILIES.items() if re.fullmatch(form, block)), None):
        return family
    if shaped := re.fullmatch(rf"\w+?_({_SHAPES})", block):
        is_wooden = re.match(rf"({_WOOD}|pale_oak|bamboo|crimson|warped)_", block)
        return rf"({_WOOD})_{shaped[1]}" if is_wooden else rf"({_WOOD}|{_ROCK}|brick)_{shaped[1]}"
    known = game.blocks[block]
    is_fitting = FURNISHING.fullmatch(block) or TWO_CELLS.fullmatch(block) or _NO_CUBE.fullmatch(block)
    is_plain = block.endswith("terracotta") or known.properties.keys() <= {"axis", "lit"}
    return _CUBES if is_plain and known.hardness != 0 and not is_fitting else None
