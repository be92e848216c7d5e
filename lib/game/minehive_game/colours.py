"""Plain colours for blocks, found by their names, so that new blocks of a known family get one too."""

import re
from functools import lru_cache

_DYES = {
    "light_blue": 0x40B0DC,
    "light_gray": 0x909088,
    "white": 0xE8ECEC,
    "orange": 0xF07818,
    "magenta": 0xC048B8,
    "yellow": 0xF8C828,
    "lime": 0x70B818,
    "pink": 0xEC8CAC,
    "gray": 0x404448,
    "cyan": 0x188890,
    "purple": 0x7828B0,
    "blue": 0x3438A0,
    "brown": 0x704828,
    "green": 0x54701C,
    "red": 0xB02420,
    "black": 0x18181C,
}
# The first match counts.
BLOCK_COLOURS = {
    r"^red_sand|_red_sand": 0xBC6424,
    r"nether_brick": 0x34181C,
    r"(blue|packed)_ice|^ice|frosted": 0x94B8F8,
    **{f"^{dye}_": colour for dye, colour in _DYES.items()},
    r"^water$|bubble": 0x2C5CD8,
    r"^lava$|fire$|magma": 0xF06C10,
    r"redstone|poppy|rose|^tnt|nether_wart|sweet_berry": 0xC81C14,
    r"torch$|lantern|glowstone|shroomlight|dandelion|sunflower": 0xFFD840,
    r"cornflower|lapis": 0x2C50C0,
    r"allium|lilac|amethyst|purpur|nether_portal|chorus": 0x9C68C8,
    r"cherry_leaves|peony": 0xECB0CC,
    r"spruce_leaves": 0x2C5434,
    r"leaves|vine|cactus|kelp|seagrass|lily_pad": 0x34781C,
    r"grass|fern|sapling|moss_|sugar_cane|carrots|potatoes|beetroots|melon|azalea|slime|^bamboo$|^bush": 0x68A83C,
    r"wheat|hay_|sponge|honey|^bamboo": 0xCCB044,
    r"pumpkin": 0xD47C18,
    r"^birch_(log|wood)": 0xD8D8CC,
    r"^(?!stripped)\w+_(log|wood)$|dead_bush": 0x60482C,
    r"birch": 0xC8B478,
    r"spruce|barrel|composter": 0x745434,
    r"dark_oak|soul_s|^mud": 0x48341C,
    r"acacia|copper|terracotta|resin": 0xB06440,
    r"cherry": 0xE0B0A8,
    r"mangrove|crimson|netherrack": 0x74302C,
    r"warped|prismarine": 0x3C8C84,
    r"pale_oak|snow|quartz|diorite|calcite|bone|cobweb|daisy|bluet|lily_of|cake": 0xECECE8,
    r"oak|jungle|chest|_table|bookshelf|ladder|lectern|scaffolding|note_block|jukebox|bee": 0xA88450,
    r"farmland|podzol": 0x583C20,
    r"dirt|granite|dripstone|mycelium": 0x886044,
    r"sand|end_stone": 0xDCD0A0,
    r"^brick": 0x985844,
    r"glass": 0xD0E8F0,
    r"diamond|beacon": 0x60E4DC,
    r"emerald": 0x28C858,
    r"gold|bell": 0xF4D03C,
    r"iron_ore": 0xD8AC90,
    r"iron": 0xD8D8D8,
    r"coal|obsidian|blackstone|netherite|sculk|end_portal": 0x201C28,
    r"deepslate|bedrock|basalt|tuff|anvil|cauldron|hopper|spawner": 0x4C4C50,
    r"clay": 0xA0A4B4,
    r"": 0x808080,
}


@lru_cache(maxsize=2048)
def colour_of(block: str) -> tuple[int, int, int]:
    """Red, green and blue, from 0 to 255."""
    colour = next(colour for pattern, colour in BLOCK_COLOURS.items() if re.search(pattern, block))
    return colour >> 16, colour >> 8 & 255, colour & 255
