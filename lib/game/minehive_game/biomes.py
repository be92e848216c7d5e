"""In which biomes and at what heights things are found. It guides a search, and rules nothing out."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from minehive_game.corrections import pattern

_WATERS = ".*ocean|.*river"
_BARE = f"{_WATERS}|desert|.*badlands|.*beach|stony_shore|.*_peaks|snowy_slopes|mushroom_fields"
_MOUNTAINS = ".*_peaks|snowy_slopes|grove|meadow|cherry_grove|windswept_(?!savanna).*"
_SNOWY = "snowy_.*|ice_spikes|grove|(frozen|jagged)_peaks|.*frozen_(ocean|river)"
_SPRUCE = ".*taiga|grove|windswept_forest"
_JUNGLE = ".*jungle"
_WOODS = "(flower_|dark_|birch_|old_growth_birch_)?forest"
_FLOWERY = "flower_forest|meadow|(sunflower_)?plains"
# Biomes of one climate lie side by side.
_CLIMATES = (
    "desert badlands eroded_badlands wooded_badlands savanna savanna_plateau windswept_savanna",
    "jungle sparse_jungle bamboo_jungle mangrove_swamp savanna",
    "forest flower_forest dark_forest birch_forest old_growth_birch_forest plains sunflower_plains swamp pale_garden",
    "meadow cherry_grove grove snowy_slopes jagged_peaks frozen_peaks stony_peaks",
    "taiga old_growth_pine_taiga old_growth_spruce_taiga windswept_forest windswept_hills snowy_taiga",
    "snowy_plains snowy_taiga snowy_beach ice_spikes frozen_river",
)
# Most worlds have none of these within a day's walk.
_RARE_BIOMES = ("pale_garden", "cherry_grove", "mushroom_fields", "warm_ocean", "sunflower_plains")
SEA_LEVEL = 63


class Habitat(NamedTuple):
    things: str
    biomes: str
    height: int | None = None
    """Land as high as this suits it in any biome."""


# From the game's world generation, as remembered. The first row that names a thing counts.
_HABITATS = (
    Habitat("oak_(log|leaves)|bee_nest", "(flower_|dark_)?forest|(sunflower_)?plains|swamp|savanna.*|wooded_badlands"),
    Habitat("birch_(log|leaves)", _WOODS),
    Habitat("spruce_(log|leaves)|(large_)?fern|sweet_berry_bush", _SPRUCE),
    Habitat("jungle_(log|leaves)|cocoa|melon|bamboo", _JUNGLE),
    Habitat("acacia_(log|leaves)", ".*savanna.*"),
    Habitat("dark_oak_(log|leaves)", "dark_forest"),
    Habitat("pale_.*|.*eyeblossom", "pale_garden"),
    Habitat("cherry_(log|leaves)|pink_petals", "cherry_grove"),
    Habitat("mangrove_.*|mud", "mangrove_swamp"),
    Habitat("vine", f"{_JUNGLE}|.*swamp|lush_caves"),
    Habitat("lily_pad|blue_orchid|slime", ".*swamp"),
    Habitat("(brown|red)_mushroom_block", "dark_forest|mushroom_fields"),
    Habitat("(brown|red)_mushroom", "swamp|dark_forest|mushroom_fields|old_growth_.*_taiga|nether_wastes"),
    Habitat("mycelium|mooshroom", "mushroom_fields"),
    Habitat("podzol|coarse_dirt", "old_growth_.*_taiga|bamboo_jungle|wooded_badlands|windswept_savanna"),
    Habitat("red_sand(stone)?|.*terracotta", ".*badlands"),
    Habitat("cactus(_flower)?|dead_bush", "desert|.*badlands"),
    Habitat("sand(stone)?", "desert|.*beach|.*river"),
    Habitat("sugar_cane", "desert|swamp|river|beach"),
    Habitat("clay", ".*river|.*swamp|lush_caves"),
    Habitat("kelp(_plant)?|(tall_)?seagrass|cod|salmon|squid", _WATERS),
    Habitat(".*coral.*|sea_pickle|tropical_fish|pufferfish", "warm_ocean"),
    Habitat("(powder_)?snow(_block)?|.*ice", _SNOWY, height=150),
    Habitat(".*emerald_ore|goat", _MOUNTAINS, height=130),
    Habitat("calcite", "stony_peaks"),
    Habitat(".*dripstone.*", "dripstone_caves"),
    Habitat("moss_.*|.*azalea.*|rooted_dirt|cave_vines.*|.*dripleaf|spore_blossom|hanging_roots|axolotl", "lush_caves"),
    Habitat("sculk.*", "deep_dark"),
    Habitat("sunflower", "sunflower_plains"),
    Habitat("lilac|rose_bush|peony|lily_of_the_valley", _WOODS),
    Habitat("allium|azure_bluet|<colour>_tulip|oxeye_daisy|cornflower|wildflowers", _FLOWERY),
    Habitat("rabbit", "desert|.*taiga|snowy_(plains|slopes)|grove|meadow|flower_forest|cherry_grove"),
    Habitat("wheat|carrots|potatoes|beetroots|villager", "plains|savanna|desert|taiga|snowy_plains|meadow"),
    Habitat("cow|pig|sheep|chicken|pumpkin|dandelion|poppy|(short_|tall_)?grass", f"(?!(?:{_BARE})$).*"),
    Habitat("crimson_.*|nether_wart_block|weeping_vines.*", "crimson_forest"),
    Habitat("warped_.*|twisting_vines.*|nether_sprouts", "warped_forest"),
    Habitat("soul_(sand|soil)|bone_block", "soul_sand_valley"),
    Habitat("basalt|blackstone|magma_block", "basalt_deltas"),
)

SUITS, BORDERS, INDIFFERENT, AT_SEA = 1.0, 0.5, 0.0, -0.5


def habitat_of(thing: str) -> Habitat | None:
    """None for a block or an animal that may be anywhere."""
    return next((habitat for habitat in _HABITATS if pattern(habitat.things).fullmatch(thing)), None)


def is_rare(thing: str) -> bool:
    """Beetroots grow only in some fields of some villages."""
    habitat = habitat_of(thing)
    return thing == "beetroots" or (habitat is not None and habitat.biomes in _RARE_BIOMES)


def promise(habitat: Habitat, biomes: Iterable[str], height: float) -> float:
    """From AT_SEA to SUITS. `biomes` are those of one place, from the surface down."""
    surface, *caves = biomes
    if any(re.fullmatch(habitat.biomes, biome) for biome in (surface, *caves)):
        return SUITS
    if surface.endswith("ocean"):
        return AT_SEA
    kin = (biome for climate in map(str.split, _CLIMATES) if surface in climate for biome in climate)
    is_kin = any(re.fullmatch(habitat.biomes, biome) for biome in kin)
    rise = (height - SEA_LEVEL) / (habitat.height - SEA_LEVEL) if habitat.height else INDIFFERENT
    return max(BORDERS if is_kin else INDIFFERENT, min(SUITS, rise))
