"""Orders about getting, making, handing over and using items."""

from benchmarks.orders import scene as s
from benchmarks.orders.scene import Order

STONE = s.blocks("stone", (4, 0, 6), (9, 1, 7))
FURNACE = s.blocks("furnace", (3, 0, -4))

ITEM_ORDERS = [
    Order("chop down 5 birch logs", [s.trees("birch", 2)], [s.obtained(birch_log=5)], ['!task("5 birch_log")']),
    Order("dig up half a dozen dirt", [], [s.obtained(dirt=6)], ['!collectBlocks("dirt", 6)']),
    Order(
        "can you mine 4 cobblestone? you've got a pick",
        [STONE, s.carrying(wooden_pickaxe=1)],
        [s.obtained(cobblestone=4)],
        ['!collectBlocks("stone", 4)'],
    ),
    Order(
        "theres coal ore right next to you, grab 3",
        [s.blocks("coal_ore", (3, 0, 3), (6, 0, 3)), s.carrying(stone_pickaxe=1)],
        [s.obtained(coal=3)],
        ['!collectBlocks("coal_ore", 3)'],
    ),
    Order(
        "Make me a stone pickaxe",
        [s.trees("oak", 2), STONE],
        [s.obtained(stone_pickaxe=1)],
        ['!task("1 stone_pickaxe")'],
    ),
    Order(
        "I need a crafting table", [s.trees("oak", 1)], [s.obtained(crafting_table=1)], ['!task("1 crafting_table")']
    ),
    Order(
        "turn those logs into planks, all of them",
        [s.carrying(spruce_log=3)],
        [s.obtained(spruce_planks=12)],
        ['!craftRecipe("spruce_planks", 3)'],
    ),
    Order(
        "{bot}, bake 2 bread with the wheat you have",
        [s.carrying(wheat=6, crafting_table=1)],
        [s.obtained(bread=2)],
        ['!craftRecipe("bread", 2)'],
    ),
    Order("crfat a woden sword pls", [s.trees("oak", 1)], [s.obtained(wooden_sword=1)], ['!task("1 wooden_sword")']),
    Order(
        "Fabrique un four, s'il te plaît",
        [s.carrying(cobblestone=8, crafting_table=1)],
        [s.obtained(furnace=1)],
        ['!craftRecipe("furnace", 1)'],
    ),
    Order(
        "toss me 5 arrows",
        [s.carrying(arrow=12)],
        [s.player_has(arrow=5), s.bot_has(arrow=7)],
        ['!givePlayer("{player}", "arrow", 5)'],
    ),
    Order(
        "hand over all your iron ingots",
        [s.carrying(iron_ingot=9, stick=4)],
        [s.player_has(iron_ingot=9), s.bot_has(stick=4)],
        ['!givePlayer("{player}", "iron_ingot", 9)'],
    ),
    Order(
        "could I borrow your shovel?",
        [s.carrying(iron_axe=1, iron_shovel=1)],
        [s.player_has(iron_shovel=1), s.bot_has(iron_axe=1)],
        ['!givePlayer("{player}", "iron_shovel", 1)'],
    ),
    Order(
        "dame dos diamantes",
        [s.carrying(diamond=5)],
        [s.player_has(diamond=2), s.bot_has(diamond=3)],
        ['!givePlayer("{player}", "diamond", 2)'],
    ),
    Order(
        "stash all your cobblestone in that chest",
        [s.chest(), s.carrying(cobblestone=37, bread=2)],
        [s.chest_has(cobblestone=37), s.bot_has(bread=2)],
        ['!putInChest("cobblestone", 37)'],
    ),
    Order(
        "take 6 carrots out of the chest",
        [s.chest(carrot=20, potato=8)],
        [s.obtained(carrot=6), s.chest_has(carrot=14, potato=8)],
        ['!takeFromChest("carrot", 6)'],
    ),
    Order(
        "store the gold ingots but keep one",
        [s.chest(), s.carrying(gold_ingot=8)],
        [s.chest_has(gold_ingot=7), s.bot_has(gold_ingot=1)],
        ['!putInChest("gold_ingot", 7)'],
    ),
    Order(
        "smelt the raw iron",
        [FURNACE, s.carrying(raw_iron=2, coal=1)],
        [s.obtained(iron_ingot=2)],
        ['!smeltItem("raw_iron", 2)'],
    ),
    Order(
        "melt one sand into glass",
        [FURNACE, s.carrying(sand=3, coal=1)],
        [s.obtained(glass=1), s.bot_has(sand=2)],
        ['!smeltItem("sand", 1)'],
    ),
    Order(
        "you look hungry, eat something",
        [s.peckish, s.carrying(cooked_beef=2)],
        [s.is_fed, s.bot_has(cooked_beef=1)],
        ["!eat"],
    ),
    Order(
        "have a baked potato, not the steak",
        [s.peckish, s.carrying(cooked_beef=1, baked_potato=3)],
        [s.bot_has(cooked_beef=1, baked_potato=2), s.is_fed],
        ['!consume("baked_potato")'],
    ),
    Order("get your sword out", [s.carrying(dirt=1, iron_sword=1)], [s.holds("iron_sword")], ['!equip("iron_sword")']),
    Order(
        "put the helmet on",
        [s.commanded('!setMode("armor_wearing", false)'), s.carrying(dirt=1, iron_helmet=1)],
        [s.wears("iron_helmet", slot=103)],
        ['!equip("iron_helmet")'],
    ),
    Order(
        "get rid of that rotten flesh",
        [s.carrying(rotten_flesh=7, bone=3)],
        [s.bot_has(rotten_flesh=0, bone=3)],
        ['!discard("rotten_flesh", 7)'],
    ),
    Order(
        "thorw away 10 gravle",
        [s.carrying(gravel=25)],
        [s.bot_has(gravel=15)],
        ['!discard("gravel", 10)'],
    ),
    Order(
        "set your furnace down where you're standing",
        [s.carrying(furnace=1)],
        [s.placed("furnace")],
        ['!placeHere("furnace")'],
    ),
    Order("поставь факел здесь", [s.carrying(torch=4)], [s.placed("torch")], ['!placeHere("torch")']),
    Order(
        "craft 4 sticks and then bring them to me",
        [s.carrying(oak_planks=2)],
        [s.player_has(stick=4)],
        ['!craftRecipe("stick", 1)', '!givePlayer("{player}", "stick", 4)'],
    ),
    Order(
        "fetch me the bow from the chest",
        [s.chest(bow=1, string=5)],
        [s.player_has(bow=1), s.chest_has(string=5)],
        ['!takeFromChest("bow", 1)', '!givePlayer("{player}", "bow", 1)'],
    ),
    Order(
        "cut 3 acacia logs, then leave them in the chest",
        [s.trees("acacia", 1), s.chest()],
        [s.chest_has(acacia_log=3)],
        ['!collectBlocks("acacia_log", 3)', '!putInChest("acacia_log", 3)'],
    ),
]
