"""Crafting recipes as vanilla has them: every cell is a list of choices."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

from minehive_game import npm_files
from minehive_game.corrections import RULES, fill, matching, pattern

Choices = tuple[str, ...]
Grid = list[list[str | None]]


@dataclass(frozen=True)
class Recipe:
    """`rows` is trimmed, and an empty cell has no choices. A shapeless recipe has one row."""

    result: str
    count: int
    rows: tuple[tuple[Choices, ...], ...]
    shaped: bool

    @cached_property
    def cells(self) -> tuple[Choices, ...]:
        return tuple(cell for row in self.rows for cell in row if cell)

    @cached_property
    def needs(self) -> dict[Choices, int]:
        """How many cells take each list of choices. No item is in two of the lists."""
        return dict(Counter(self.cells))

    @cached_property
    def needs_table(self) -> bool:
        return max(len(self.rows), len(self.rows[0])) > 2 if self.shaped else len(self.cells) > 4

    def grid(self, picks: Sequence[str]) -> Grid:
        """Lay out one item for each of `cells`."""
        if not self.shaped:
            width = 3 if self.needs_table else 2
            padded = [*picks, *[None] * (-len(picks) % width if len(picks) > width else 0)]
            return [padded[start : start + width] for start in range(0, len(padded), width)]
        remaining = iter(picks)
        return [[next(remaining) if cell else None for cell in row] for row in self.rows]


def read_recipes(version: str, items: Sequence[str]) -> list[Recipe]:
    @cache
    def named(text: str) -> Choices:
        return matching(text, items)

    def widened(recipe: Recipe) -> Recipe:
        wider: dict[Choices, Choices] = {}
        for rule in RULES["choices"]:
            if found := pattern(rule["result"]).fullmatch(recipe.result):
                choices = tuple(item for item in named(fill(rule["any_of"], found)) if item != recipe.result)
                wider |= {(item,): choices for item in choices}
        rows = tuple(tuple(wider.get(cell, cell) for cell in row) for row in recipe.rows)
        return replace(recipe, rows=rows if recipe.shaped else (tuple(sorted(rows[0])),))

    listed = list(_listed(version))
    for rule in RULES["borrowed"]:
        if rule["version"] == version:
            mentioned = set(named(rule["mentioning"]))
            listed += [r for r in _listed(rule["from"]) if mentioned & {r.result, *(cell[0] for cell in r.cells)}]
    recipes = [widened(recipe) for recipe in listed]
    for rule in RULES["shapeless"]:
        for found in filter(None, map(pattern(rule["result"]).fullmatch, items)):
            cells = (named(fill(text, found)) for text in rule["ingredients"])
            row = tuple(tuple(item for item in cell if item != found[0]) for cell in cells)
            recipes.append(Recipe(found[0], 1, (row,), shaped=False))
    return list(dict.fromkeys(recipes))


def _listed(version: str) -> Iterator[Recipe]:
    names = {item["id"]: item["name"] for item in npm_files.read_table(version, "items")}
    for variants in npm_files.read_table(version, "recipes").values():
        for entry in variants:
            ids = _trimmed(entry.get("inShape") or [entry["ingredients"]])
            rows = tuple(tuple(() if cell is None else (names[cell],) for cell in row) for row in ids)
            if not any((RULES["false_ingredient"],) in row for row in rows):
                yield Recipe(names[entry["result"]["id"]], entry["result"]["count"], rows, "inShape" in entry)


def _trimmed(rows: list[list[int | None]]) -> list[list[int | None]]:
    ys, xs = zip(*((y, x) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell is not None), strict=True)
    return [row[min(xs) : max(xs) + 1] for row in rows[min(ys) : max(ys) + 1]]
