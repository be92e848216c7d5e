"""What one inventory can craft right now, and what it lacks."""

from collections import Counter
from dataclasses import dataclass

from minehive_game.data import GameData
from minehive_game.recipes import Choices, Grid, Recipe
from minehive_game.words.names import either
from minehive_proto.basics import Items

_PLAIN_FUELS = ("coal", "_planks", "_log", "_wood", "stick", "coal_block", "kelp_block", "lava_bucket")


@dataclass(frozen=True)
class Layout:
    """`grid`, laid out `runs` times, makes `count` items."""

    grid: Grid
    runs: int
    count: int
    needs_table: bool


def layouts(item: str, runs: int, inventory: Items, game: GameData) -> list[Layout]:
    """Grids for as many of `runs` as the inventory allows, in all. Recipes that need no table come first."""
    stock = Counter(inventory)
    found: list[Layout] = []
    for recipe in sorted(game.recipes.get(item, ()), key=lambda recipe: (recipe.needs_table, -recipe.count)):
        found += take_layouts(recipe, runs - sum(layout.runs for layout in found), stock)
    return found


def take_layouts(recipe: Recipe, runs: int, stock: Counter[str]) -> list[Layout]:
    """Few grids for up to `runs` of one recipe. Takes their ingredients out of `stock`."""
    found = []
    runs = min(runs, *(sum(stock[item] for item in choices) // cells for choices, cells in recipe.needs.items()))
    while runs > 0:
        used: Counter[str] = Counter()
        picks = []
        for cell in recipe.cells:
            # The choice that lasts for most runs, so that the grid changes seldom.
            pick = max(cell, key=lambda item: min(runs, stock[item] // (used[item] + 1)))
            used[pick] += 1
            picks.append(pick)
        repeats = min(runs, *(stock[item] // cells for item, cells in used.items()))
        stock.subtract({item: cells * repeats for item, cells in used.items()})
        found.append(Layout(recipe.grid(picks), repeats, repeats * recipe.count, recipe.needs_table))
        runs -= repeats
    return found


def craftable(inventory: Items, game: GameData, *, has_table: bool) -> list[str]:
    return [
        item
        for item, recipes in game.recipes.items()
        if any((has_table or not recipe.needs_table) and not _short(recipe, inventory) for recipe in recipes)
    ]


def fuels_among(inventory: Items, game: GameData) -> list[tuple[str, int]]:
    """Fuels with their burn ticks, the one that is missed least first. Tools and weapons are never burnt."""

    def dearness(item: str) -> int:
        return next((rank for rank, ending in enumerate(_PLAIN_FUELS) if item.endswith(ending)), len(_PLAIN_FUELS))

    fuels = [item for item in inventory if item in game.fuels and not game.items[item].durability]
    return [(item, game.fuels[item]) for item in sorted(fuels, key=dearness)]


def lacking(item: str, inventory: Items, game: GameData) -> str:
    """A sentence on what one run of the nearest recipe is short of."""
    if item not in game.recipes:
        return f"{item} has no crafting recipe."
    nearest = min(game.recipes[item], key=lambda recipe: _distance(recipe, inventory))
    short = [f"{count} more {describe_choices(choices)}" for choices, count in _short(nearest, inventory).items()]
    return f"Crafting {item} takes {', '.join(short)}." if short else f"Nothing is lacking for {item}."


def describe_choices(choices: Choices) -> str:
    """Words that follow "3 more": "stick", "coal or charcoal", "of any planks"."""
    if len(choices) <= 4:
        return either(choices)
    kind = choices[0].rpartition("_")[2]
    return "of any " + {"slab": "wooden slab", "box": "shulker box"}.get(kind, kind)


def _short(recipe: Recipe, inventory: Items) -> dict[Choices, int]:
    gaps = {choices: cells - sum(inventory.get(item, 0) for item in choices) for choices, cells in recipe.needs.items()}
    return {choices: gap for choices, gap in gaps.items() if gap > 0}


def _distance(recipe: Recipe, inventory: Items) -> tuple[float, int]:
    """The share of cells that stay empty; among equals, the recipe with most choices is the usual one."""
    return sum(_short(recipe, inventory).values()) / len(recipe.cells), -sum(map(len, recipe.cells))
