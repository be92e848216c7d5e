"""Goals made of counts and item names, which need no model."""

import re

from minehive_game.data import INVENTORY_SLOTS, GameData
from minehive_game.words.names import UnknownName, item_name
from minehive_proto.basics import MAX_TEXT_CHARACTERS, Items

DOUBLE_CHEST_SLOTS = 54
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


def parse_goal(text: str, game: GameData, *, for_chest: bool = False) -> Items:
    if len(text) > MAX_TEXT_CHARACTERS:
        raise BadGoal(f"The goal is longer than {MAX_TEXT_CHARACTERS} characters. {_EXAMPLE}")
    clean = re.sub(r"[^\S\r\n]+", " ", text.replace("\ufeff", "").lower()).strip().strip("\"'").rstrip(".!")
    parts = [part.strip() for part in _SEPARATOR.split(_VERB.sub("", clean)) if part.strip()]
    # All names are read before any count is judged: free words may hold any number.
    entries = [_entry(part, game) for part in parts]
    return _total([(item, _whole(count, item) * each) for item, count, each in entries], game, for_chest)


def check_items(items: Items, game: GameData, *, for_chest: bool = False) -> Items:
    try:
        return _total([(item_name(name, game), count) for name, count in items.items()], game, for_chest)
    except UnknownName as unknown:
        raise BadGoal(str(unknown)) from None


def _entry(part: str, game: GameData) -> tuple[str, str | None, int]:
    """The item, its count as typed or None if that is open, and how many items one count stands for."""
    # music disc 13 is a name, not 13 of something.
    found = (
        None if part.replace(" ", "_") in game.items else _COUNT_FIRST.fullmatch(part) or _COUNT_LAST.fullmatch(part)
    )
    fields = found.groupdict() if found else {"name": part, "count": "1"}
    try:
        item = item_name(fields["name"], game)
    except UnknownName as unknown:
        raise NotItems(str(unknown) if unknown.nearest else f"{part[:80]!r} is not a known item. {_EXAMPLE}") from None
    if not found and _is_plural(part, item, game):
        return item, None, 1
    return item, fields["count"], game.stack_size(item) if fields.get("stacks") else 1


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


def _total(entries: list[tuple[str, int]], game: GameData, for_chest: bool) -> Items:
    if not entries:
        raise BadGoal(f"The goal is empty. {_EXAMPLE}")
    goal: Items = {}
    for item, count in entries:
        if count < 1:
            raise BadGoal(f"The count of {item} is zero or negative. Ask for 1 or more.")
        goal[item] = goal.get(item, 0) + count
    place, slots = ("a double chest at most", DOUBLE_CHEST_SLOTS) if for_chest else ("one inventory", INVENTORY_SLOTS)
    if game.slots(goal) > slots:
        bulkiest = max(goal, key=lambda item: game.slots({item: goal[item]}))
        raise BadGoal(
            f"A goal ends in {place}, and this one needs more than its {slots} slots "
            f"(a slot holds {game.stack_size(bulkiest)} {bulkiest}). Ask for less, or split it into several goals."
        )
    return goal
