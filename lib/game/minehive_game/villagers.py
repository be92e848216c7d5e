"""What villagers may sell, which tells whom to ask, and what the hive is willing to pay them with."""

from minehive_game.corrections import pattern

# By profession, from novice to master. Each keeps what it sold at a lower level.
_WARES = {
    "armorer": (
        "iron_(helmet|chestplate|leggings|boots)",
        "bell|chainmail_(boots|leggings)",
        "chainmail_.*|shield",
        "diamond_(leggings|boots)",
        "diamond_(helmet|chestplate)",
    ),
    "butcher": ("rabbit_stew", "cooked_(porkchop|chicken)"),
    "cartographer": ("map", "filled_map", "filled_map", "item_frame|<colour>_banner", "globe_banner_pattern"),
    "cleric": ("redstone", "lapis_lazuli", "glowstone", "ender_pearl", "experience_bottle"),
    "farmer": ("bread", "pumpkin_pie|apple", "cookie", "cake|suspicious_stew", "golden_carrot|glistering_melon_slice"),
    "fisherman": ("cooked_cod|cod_bucket", "cooked_salmon|campfire", "fishing_rod"),
    "fletcher": ("arrow|flint", "bow", "crossbow", "bow", "tipped_arrow"),
    "leatherworker": ("leather_(leggings|chestplate)", "leather_(helmet|boots)", "", "leather_horse_armor", "saddle"),
    "librarian": ("enchanted_book|bookshelf", "lantern", "glass", "clock|compass", "name_tag"),
    "mason": (
        "brick",
        "chiseled_stone_bricks",
        "dripstone_block|polished_(andesite|diorite|granite)",
        ".*_terracotta",
        "quartz_(pillar|block)",
    ),
    "shepherd": ("shears", "<colour>_(wool|carpet)", "<colour>_bed", "<colour>_banner", "painting"),
    "toolsmith": (
        "stone_(axe|shovel|pickaxe|hoe)",
        "bell",
        "iron_(axe|shovel|pickaxe)|diamond_hoe",
        "diamond_(axe|shovel)",
        "diamond_pickaxe",
    ),
    "weaponsmith": ("iron_(axe|sword)", "bell", "", "diamond_axe", "diamond_sword"),
    "wandering_trader": (
        ".*_(sapling|propagule|seeds|dye|coral_block)|(packed|blue)_ice|podzol|slime_ball|nautilus_shell|glowstone"
        "|gunpowder|sea_pickle|kelp|cactus|sugar_cane|pumpkin|vine|lily_pad|moss_block|(red_)?sand|.*_mushroom",
    ),
}
# Villagers also buy diamonds and ingots, which nobody who asks for bread means to part with.
_PAYMENTS = (
    "emerald|book|wheat|potato|carrot|beetroot|pumpkin|melon|sweet_berries|dried_kelp_block|stick|paper|string|feather"
    "|cod|salmon|chicken|porkchop|rabbit|mutton|beef|leather|rabbit_hide|rotten_flesh|ink_sac|<colour>_(wool|dye)"
    "|coal|flint|gravel|clay_ball|stone|granite|andesite|diorite|glass_pane|glass_bottle|arrow"
)


def may_sell(profession: str, level: int, item: str) -> bool:
    """Every profession gives emeralds for something."""
    return item == "emerald" or any(pattern(wares).fullmatch(item) for wares in _WARES.get(profession, ())[:level])


def is_fair_payment(item: str) -> bool:
    return bool(pattern(_PAYMENTS).fullmatch(item))
