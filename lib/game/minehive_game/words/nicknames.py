"""What players call items, where the game calls them something else."""

import re
from collections.abc import Iterator
from functools import cache

from minehive_game.data import GameData
from minehive_game.words.typos import corrected

# Each replaces a whole name. A plural is tried without its ending too.
_NAMES = {
    "cobblestone": "cobble|cobbles|cobble ?stone|cobblestone block|rock",
    "cooked beef": "steak|cooked steak|beef steak",
    "beef": "raw (?:beef|steak)",
    "porkchop": "(?:raw )?pork(?: ?chop)?",
    "cooked porkchop": "cooked pork|bacon",
    r"\1": "raw (chicken|mutton|rabbit|cod|salmon|fish|potato)",
    r"\1 ingot": "(iron|gold|copper|netherite)(?: bar)?",
    "lapis lazuli": "lapis",
    "redstone": "redstone dust",
    "quartz": "nether quartz",
    "diamond": "dia|dias|dimond",
    "crafting table": "(?:work|crafting|craft) ?bench|(?:craft |work )?table",
    "enchanting table": "enchant(?:ment)? table",
    "furnace": "oven|stove",
    "wheat seeds": "seed",
    "sugar cane": "reed|cane",
    "ender pearl": "e?pearl",
    "golden apple": "gapple|gap",
    "fishing rod": "rod|fishing pole",
    "flint and steel": "lighter|flint n steel",
    "melon slice": "watermelon",
    "sweet berries": "berry|berries",
    "baked potato": "cooked potato",
    "hay block": "hay(?: bale)?",
    "obsidian": "obby|obsi",
    "water bucket": "water",
    "lava bucket": "lava",
    "milk bucket": "milk",
    "food": "(?:something|anything|stuff) to eat|snack|grub|meal",
    "log": "lumber|timber|tree log|firewood",
    "sword": "weapon",
    "any tools": "tools",
    "any armor": "armou?r",
    r"\1 log": "(oak|birch|spruce|jungle|acacia|dark oak|mangrove|cherry|pale oak)",
}
# Each replaces a word of a name.
_WORDS = {
    "pickaxe": "pick ?ax|pick axe|pick|pic",
    "axe": "ax|hatchet",
    "shovel": "spade",
    "chestplate": "chest ?plate|chest ?piece|tunic",
    "leggings": "pants|legs|trousers",
    "helmet": "helm|hat|cap",
    "boots": "shoes",
    "cobblestone": "cobble(?= )",
    "diamond": "dia(?= )",
    "gray": "grey",
    "oak": "wood(?:en)?(?= (?:door|slab|stair|fence|trapdoor|button|boat|sign|pressure))",
    "": "(?<=[a-z] )wood(?:en)? (?=log|plank)",
}
_MEASURE = re.compile(r"^(?:(?:piece|bit|block|loaf|loave|pair|unit|chunk|lump|slice|bar|set)s? of|new|fresh|spare) ")
_WHOLE = [(re.compile(f"(?:{said})(?:e?s)?"), name) for name, said in _NAMES.items()]
_PARTS = [(re.compile(rf"\b(?:{said})s?\b"), word) for word, said in _WORDS.items()]
# The block of that name has bark all round, and is not what a player who asks for oak wood has in mind.
_WOOD = re.compile(r"(?<!stripped )\b((?:dark |pale )?oak|birch|spruce|jungle|acacia|mangrove|cherry) wood$")


def as_logs(name: str) -> str:
    return name if name.startswith("stripped") else _WOOD.sub(r"\1 log", name)


def other_names(name: str, game: GameData, *, forgives: bool) -> Iterator[str]:
    """What else the words may mean, likeliest first. An id with underscores was meant as it stands."""
    bare = _MEASURE.sub("", name)
    forms = [name, bare, re.sub(" blocks?$", "", bare)]
    if forgives and "_" not in name:
        known = _vocabulary(game)
        forms.append(" ".join(word if word in known else corrected(word, known) for word in bare.split()))
    for form in map(as_logs, dict.fromkeys(forms)):
        yield from (found.expand(meant) for said, meant in _WHOLE if (found := said.fullmatch(form)))
        yield form
        for said, word in _PARTS:
            form = said.sub(word, form)
        yield form


@cache
def _vocabulary(game: GameData) -> frozenset[str]:
    words = {word for name in (*game.items, *game.families) for word in name.split("_")}
    words |= {"wood", "cobble", "steak", "armor", "tool", "pick"}
    return frozenset(words | {word + ("es" if word.endswith(("ch", "to")) else "s") for word in words})
