"""Goals made of counts and item names, which need no model."""

import re

from minehive_game.data import CHEST_SLOTS, INVENTORY_SLOTS, GameData
from minehive_game.words import groups
from minehive_game.words.names import UnknownName, item_name
from minehive_proto.basics import MAX_GOAL_CHARACTERS, MAX_TEXT_CHARACTERS, Items

MAX_GOAL_SLOTS = 64 * CHEST_SLOTS
_EXAMPLE = 'Write counts and item names, such as "3 stone_pickaxe, 16 torch".'
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT_WORDS = {"a": 1, "an": 1} | {word: count for count, word in enumerate(_NUMBER_WORDS)}
_NUMBER = r"-?(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]*[./]?[0-9]+)"
_TIMES = "[x*\u00d7]"
_COUNT_FIRST = re.compile(
    rf"(?P<count>{_NUMBER}|(?:{'|'.join(_COUNT_WORDS)})(?= )) ?(?:{_TIMES} ?)?(?P<stacks>stacks? of )?(?P<name>\D.*)"
)
_COUNT_LAST = re.compile(rf"(?P<name>\D+?)(?: ?[:=] ?| {_TIMES} ?| )(?P<count>{_NUMBER})")
# Glass, cactus and debris are no plurals.
_PLURAL = re.compile(r"(?:[^sui']s|cacti)(?:$|[ _]of[ _])")
_VERB = re.compile("^(?:make|craft|get|gather|collect|fetch|obtain) (?:me |us )?")
_SEPARATOR = re.compile(r"(?<![0-9]),|,(?![0-9]{3}\b)|[;&+\r\n]|(?<!flint )\band\b|\band\b(?! steel)")


class BadGoal(ValueError):
    pass


class NotItems(BadGoal):
    """The text is no list of known items, so it may be free words for a model."""


def parse_goal(text: str, game: GameData, *, for_hive: bool = False) -> Items:
    """Only a goal of the hive may name families, or exceed one inventory."""
    if len(text) > (most := MAX_GOAL_CHARACTERS if for_hive else MAX_TEXT_CHARACTERS):
        raise BadGoal(f"The goal is longer than {most} characters. {_EXAMPLE}")
    clean = re.sub(r"[^\S\r\n]+", " ", text.replace("\ufeff", "").lower()).strip().strip("\"'").rstrip(".!")
    parts = [part.strip() for part in _SEPARATOR.split(_VERB.sub("", clean)) if part.strip()]
    # All names are read before any count is judged: free words may hold any number.
    entries = [entry for part in parts for entry in _entries(part, game, for_hive)]
    return _total([(item, _whole(count, item) * each) for item, count, each in entries], game, for_hive)


def check_items(items: Items, game: GameData, *, for_hive: bool = False) -> Items:
    try:
        entries = [(item, count) for name, count in items.items() for item in _named(name, game, for_hive)]
    except UnknownName as unknown:
        raise BadGoal(str(unknown)) from None
    return _total(entries, game, for_hive)


def check_fit(goal: Items, game: GameData, slots: int, place: str, advice: str) -> None:
    if game.slots(goal) > slots:
        bulkiest = max(goal, key=lambda item: game.slots({item: goal[item]}))
        raise BadGoal(
            f"The goal ends in {place}, and needs more than its {slots} slots "
            f"(a slot holds {game.stack_size(bulkiest)} {bulkiest}). {advice}"
        )


def _named(text: str, game: GameData, for_hive: bool) -> tuple[str, ...]:
    """An item, a family, or the pieces of a set. "Coal" is the item and "any coal" the family. Raises UnknownName."""
    if text in game.items:
        return (text,)
    family = groups.family_name(text, game) if for_hive else None
    if family and groups.says_any(text):
        return (family,)
    if (pieces := groups.set_pieces(text, game)) and (for_hive or pieces[0] in game.items):
        return pieces
    try:
        return (item_name(groups.without_any(text) if groups.says_any(text) else text, game),)
    except UnknownName:
        if family:
            return (family,)
        raise


def _entries(part: str, game: GameData, for_hive: bool) -> list[tuple[str, str | None, int]]:
    """Each item, its count as typed or None if that is open, and how many items one count stands for."""
    # music disc 13 is a name, not 13 of something.
    found = (
        None if part.replace(" ", "_") in game.items else _COUNT_FIRST.fullmatch(part) or _COUNT_LAST.fullmatch(part)
    )
    fields = found.groupdict() if found else {"name": part, "count": "1"}
    try:
        items = _named(fields["name"], game, for_hive)
    except UnknownName as unknown:
        raise NotItems(str(unknown) if unknown.nearest else f"{part[:80]!r} is not a known item. {_EXAMPLE}") from None
    if not found and len(items) == 1:
        is_plural = _is_plural(part, items[0], game)
        if items[0] in game.families and not groups.says_any(part) and (is_plural or groups.is_uncounted(part)):
            raise NotItems(f'How much? Put a count before it, as in "16 {part[:80]}".')  # or a model judges it
        if is_plural:
            return [(items[0], None, 1)]
    return [(item, fields["count"], game.stack_size(item) if fields.get("stacks") else 1) for item in items]


def _is_plural(typed: str, item: str, game: GameData) -> bool:
    """Shears and boots are one thing each, and so is whatever is called by the game's own id."""
    is_a_pair = item.endswith("s") and game.stack_size(item) == 1
    return bool(_PLURAL.search(typed)) and not is_a_pair and typed.removeprefix("minecraft:") != item


def _whole(count: str | None, item: str) -> int:
    if count is None:
        raise BadGoal(f'How many {item}? Put a count before it, as in "3 {item}".')
    if "." in count or "/" in count:
        raise BadGoal(f"{count[:20]} {item} is not a whole number of items. Use a count such as 1 or 2.")
    return _COUNT_WORDS[count] if count in _COUNT_WORDS else int(count.replace(",", ""))


def _total(entries: list[tuple[str, int]], game: GameData, for_hive: bool) -> Items:
    if not entries:
        raise BadGoal(f"The goal is empty. {_EXAMPLE}")
    goal: Items = {}
    for item, count in entries:
        if count < 1:
            raise BadGoal(f"The count of {item} is zero or negative. Ask for 1 or more.")
        goal[item] = goal.get(item, 0) + count
    place, slots = ("a store of chests", MAX_GOAL_SLOTS) if for_hive else ("one inventory", INVENTORY_SLOTS)
    check_fit(goal, game, slots, place, "Ask for less, or split it into several goals.")
    return goal
