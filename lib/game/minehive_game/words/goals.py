"""Goals made of counts and item names, which need no model."""

import re
from dataclasses import dataclass
from itertools import chain

from minehive_game.data import CHEST_SLOTS, INVENTORY_SLOTS, GameData
from minehive_game.words import groups, nicknames
from minehive_game.words.amounts import in_digits, usual_amount
from minehive_game.words.names import known_name, unknown_name
from minehive_proto.basics import MAX_GOAL_CHARACTERS, MAX_TEXT_CHARACTERS, Items

MAX_GOAL_SLOTS = 64 * CHEST_SLOTS
DIGGING = "mine|dig(?: up| out)?|quarry|break"
MAKING = "make|craft|create|cook(?: up)?|bake|smelt|forge|brew|whip up|prepare"
GETTING = (
    f"{MAKING}|{DIGGING}|get|gather(?: up)?|collect|fetch|obtain|grab|find|harvest|farm|catch|(?:chop|cut)"
    f"(?: down)?|punch"
)
_EXAMPLE = 'Write counts and item names, such as "3 stone_pickaxe, 16 torch".'
_NUMBER = r"-?(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]*[./]?[0-9]+)"
_TIMES = "[x*\u00d7]"
_STACKS = r"(?P<stacks>stacks?(?: worth)? (?:of )?)"
_COUNT_FIRST = re.compile(
    rf"(?:{_TIMES}(?=[0-9]))?(?P<count>{_NUMBER}|an?(?= )) ?(?:{_TIMES} ?)?{_STACKS}?(?P<name>\D.*)"
)
_COUNT_LAST = re.compile(rf"(?P<name>\D+?)(?: ?[:=] ?| {_TIMES} ?| )(?P<count>{_NUMBER})(?P<stacks> stacks?)?")
_ROUGHLY = re.compile(r"^(?:(?:about|around|roughly|like|maybe|at least|just|only|exactly|also) )+| or so$")
_SOME = re.compile(r"^some (?:of )?")
# Glass, cactus and debris are no plurals.
_PLURAL = re.compile(r"(?:[^sui']s|cacti)(?:$|[ _]of[ _])")
_VERB = re.compile(f"^(?P<verb>{GETTING}) (?:me |us )?")
_SEPARATOR = re.compile(r"(?<![0-9]),|,(?![0-9]{3}\b)|[;&+\r\n]|(?<!flint )\band\b|\band\b(?! steel)|\bplus\b")
_TREES = re.compile(r"(\w+ |dark oak )?tree(s?)")
LOGS_OF_A_TREE = 5
# "Smelt 8 stone" asks for stone, though that can be smelted further.
_COOKED_ENOUGH = ("stone",)


class BadGoal(ValueError):
    pass


class NotItems(BadGoal):
    """The text is no list of known items, so it may be free words for a model."""


@dataclass(frozen=True)
class Entry:
    """One item or family of a list."""

    item: str
    count: str | None = None
    """As it was typed. None if the words give none."""
    each: int = 1
    """How many items one count stands for."""
    is_plural: bool = False
    says_some: bool = False

    def amount(self, game: GameData) -> int:
        """The usual one, if the words give none. Raises BadGoal."""
        if self.count is None:
            return usual_amount(self.item, game, is_several=self.is_plural)
        if self.count in ("a", "an"):
            return self.each
        if "/" in self.count or ("." in self.count and self.each == 1):
            raise BadGoal(f"{self.count[:20]} {self.item} is not a whole number of items. Use a count such as 1 or 2.")
        return round(float(self.count.replace(",", "")[:20]) * self.each)


def parse_goal(text: str, game: GameData, *, for_hive: bool = False) -> Items:
    """Only a goal of the hive may name families, exceed one inventory, or have nicknames and typos."""
    if len(text) > (most := MAX_GOAL_CHARACTERS if for_hive else MAX_TEXT_CHARACTERS):
        raise BadGoal(f"The goal is longer than {most} characters. {_EXAMPLE}")
    clean = re.sub(r"[^\S\r\n]+", " ", text.replace("\ufeff", "").lower()).strip().strip("\"'").rstrip(".!")
    verb = _VERB.match(clean)
    parts = list_parts(clean[verb.end() :] if verb else clean)
    # All names are read before any count is judged: free words may hold any number.
    entries: list[tuple[str, Entry]] = []
    for part in parts:
        if not (found := read_entries(part, game, for_hive, verb["verb"] if verb else "")):
            raise NotItems(why_unknown(part, game))
        entries += [(part, entry) for entry in found]
    for part, entry in entries:
        if entry.count is None and not entry.says_some and _is_a_heap(part, entry, game):
            raise NotItems(f'How much? Put a count before it, as in "16 {part[:80]}".')  # or a model judges it
    return _total([(entry.item, _typed_amount(entry, game)) for _, entry in entries], game, for_hive)


def list_parts(words: str) -> list[str]:
    return [part.strip() for part in _SEPARATOR.split(in_digits(words)) if part.strip()]


def read_entries(part: str, game: GameData, for_hive: bool, verb: str = "") -> list[Entry]:
    """Of one of `list_parts`. A set, such as iron armor, has several, and an unknown name none."""
    name, count, in_stacks = _split(part, game)
    if trees := for_hive and _TREES.fullmatch(name):
        name, count = f"{trees[1] or ''}log", count or ("3" if trees[2] else "1")
    items = _spoken(name, game, forgives=True) if for_hive else _named(name, game, for_hive)
    if len(items) != 1:
        return [Entry(item, count or "1") for item in items]
    item = _meant_by(verb, name, items[0], game) if for_hive else items[0]
    each = LOGS_OF_A_TREE if trees else game.stack_size(item) if in_stacks else 1
    return [Entry(item, count, each, _is_plural(name, item, game), "some" in part.split())]


def why_unknown(part: str, game: GameData, advice: str = _EXAMPLE) -> str:
    unknown = unknown_name(_split(part, game)[0], game)
    return str(unknown) if unknown.nearest else f"{part[:80]!r} is not a known item. {advice}".strip()


def check_items(items: Items, game: GameData, *, for_hive: bool = False) -> Items:
    entries: list[tuple[str, int]] = []
    for name, count in items.items():
        if not (meant := _spoken(name, game, forgives=False) if for_hive else _named(name, game, for_hive)):
            raise BadGoal(str(unknown_name(name, game)))
        entries += [(item, count) for item in meant]
    return _total(entries, game, for_hive)


def check_fit(goal: Items, game: GameData, slots: int, place: str, advice: str) -> None:
    if game.slots(goal) > slots:
        bulkiest = max(goal, key=lambda item: game.slots({item: goal[item]}))
        raise BadGoal(
            f"The goal ends in {place}, and needs more than its {slots} slots "
            f"(a slot holds {game.stack_size(bulkiest)} {bulkiest}). {advice}"
        )


def _named(text: str, game: GameData, for_hive: bool) -> tuple[str, ...]:
    """An item, a family, or the pieces of a set. "Coal" is the item and "any coal" the family."""
    if text in game.items:
        return (text,)
    family = groups.family_name(text, game) if for_hive else None
    if family and groups.says_any(text):
        return (family,)
    if (pieces := groups.set_pieces(text, game)) and (for_hive or pieces[0] in game.items):
        return pieces
    name = known_name(groups.without_any(text) if groups.says_any(text) else text, game) or family
    return (name,) if name else ()


def _spoken(text: str, game: GameData, *, forgives: bool) -> tuple[str, ...]:
    """The game's own names come first."""
    names = chain([nicknames.as_logs(text)], nicknames.other_names(text.lower(), game, forgives=forgives))
    return next(filter(None, (_named(name, game, for_hive=True) for name in names)), ())


def _split(part: str, game: GameData) -> tuple[str, str | None, bool]:
    """The name, its count, and whether that is of stacks."""
    words = re.sub("^(?=stacks? )", "1 ", _ROUGHLY.sub("", part))
    # music disc 13 is a name, not 13 of something.
    is_name = words.replace(" ", "_") in game.items
    found = None if is_name else _COUNT_FIRST.fullmatch(words) or _COUNT_LAST.fullmatch(words)
    return (found["name"], found["count"], bool(found["stacks"])) if found else (_SOME.sub("", words), None, False)


def _meant_by(verb: str, name: str, item: str, game: GameData) -> str:
    """Who says "mine stone" wants what drops, and who says "cook beef" what comes out of the furnace."""
    if re.fullmatch(DIGGING, verb) or (verb and "_" not in name and item.endswith("_ore")):
        block = item.replace("_ingot", "_ore") if "ingot" not in name else item
        drops = game.drops.get(block, [])
        item = drops[0].item if len(drops) == 1 and block in game.natural else item
    if verb.startswith(("cook", "smelt", "bake")) and item in game.smelting and item not in _COOKED_ENOUGH:
        return game.smelting[item].result
    return item


def _is_a_heap(part: str, entry: Entry, game: GameData) -> bool:
    is_family = entry.item in game.families and not groups.says_any(part)
    return is_family and (entry.is_plural or groups.is_uncounted(part))


def _typed_amount(entry: Entry, game: GameData) -> int:
    """A goal may have nobody who hears it acknowledged, so only "some" lets an amount be guessed."""
    if entry.count is not None or entry.says_some:
        return entry.amount(game)
    if entry.is_plural:
        raise BadGoal(f'How many {entry.item}? Put a count before it, as in "3 {entry.item}".')
    return 1


def _is_plural(typed: str, item: str, game: GameData) -> bool:
    """Shears and boots are one thing each, and so is whatever is called by the game's own id."""
    is_a_pair = item.endswith("s") and game.stack_size(item) == 1
    return bool(_PLURAL.search(typed)) and not is_a_pair and typed.removeprefix("minecraft:") != item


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
