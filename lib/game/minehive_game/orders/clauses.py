"""Reads one clause by the grammar: fills a rule's slots with people, items and places, or passes the rule over."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from minehive_game.buildings.formats.file_names import file_in
from minehive_game.buildings.formats.words import parse_building
from minehive_game.data import GameData
from minehive_game.land.words import parse_land_job
from minehive_game.orders.grammar import Rule, rules
from minehive_game.orders.wishes import Company, Wanted, Wish
from minehive_game.words.amounts import in_digits
from minehive_game.words.destinations import ANYWHERE, ME, SOME_CHEST
from minehive_game.words.goals import BadGoal, list_parts, read_entries
from minehive_game.words.points import read_place

EARLIER = "them"
"""In a wish's words: its items are those of the wish before."""

_GERUND = re.compile(
    r"^(?:start |keep )?(gett|mak|giv|bring|com|build|craft|fetch|grabb|putt|stay|wait|guard|chopp|min|gather"
    r"|collect|hand|go)ing\b"
)
_STEMS = {
    "gett": "get",
    "mak": "make",
    "giv": "give",
    "com": "come",
    "grabb": "grab",
    "putt": "put",
    "chopp": "chop",
    "min": "mine",
}
_CARRIED = (
    r"(?: (?:that )?you(?: have| are| just)? (?:have|got|carry|carrying|holding|mined|collected|gathered|found|made"
    r"|chopped))?(?: on you| in your inventory)?"
)
_EVERYTHING = re.compile(
    r"(?:everything|anything|all(?: of)? (?:that|this)|all|what|whatever|(?:all (?:of )?)?(?:your |the |that |this "
    r"|those )?(?:whole |entire )?"
    rf"(?:stuff|items|things|loot|inventory|junk|haul|resources|materials)){_CARRIED}"
)
_PRONOUN = re.compile("(?:all of )?(?:it|them|those|that|these|some)(?: all)?")
_ALL = re.compile(r"^(?:all (?:of )?(?:your |the |my |that |those )?|(?:your|the|my|that|those|these|this|whatever) )")
_OF_YOURS = re.compile(r"\b(?:of )?(?:your|the|those|that|these|my) ")
_MORE = re.compile(r"\b(?:more|extra) |^another (?=[0-9])| more$")
_BESIDE_ME = re.compile(
    r" (?:(?:right )?(?:next to|near|by|beside|in front of) me|where i am(?: standing)?|(?:over |right )?there)$"
)
_TO_BUILD = re.compile(r"build (?:an?|me|us|the|some|[0-9]+)\b|build \S+(?: here| at .+)?$")
_ALSO_FOOD = ("chicken", "rabbit", "cod", "salmon")
# "Level up" and "fill me in" must not move any earth.
_NAMES_WORK = re.compile(
    r"^(?:build|make|an?|undo|revert|keep) |^undo$|[0-9]|\b(?:here|area|land|ground|place|spot|trees|holes?|bridge|"
    r"path|field|farm|pen|quarry|tunnel|chests?)\b"
)
_PRAISE = re.compile(r"\b(?:nice|quick|basic|cozy|cute|tiny|new) ")


class Clauses:
    def __init__(self, company: Company, game: GameData, *, is_named: bool) -> None:
        self._company, self._game, self._is_named = company, game, is_named
        self.unknown_items: list[str] = []
        """Words that stood where a rule has an item, and name none."""

    def read(self, core: str, *, is_asked: bool, allows_weak: bool = True) -> Wish | None:
        """`is_asked` tells that the clause had a "please" or a "could you"."""
        if is_asked or core.startswith(("start ", "keep ")):
            core = _GERUND.sub(lambda found: _STEMS.get(found[1], found[1]), core)
        counted = in_digits(core)
        weakest = (2 if self._is_named or is_asked else 0 if self._company.people else 1) * allows_weak
        for rule in rules():
            if rule.weakness <= weakest and (found := rule.pattern.fullmatch(core if rule.kind == "goal" else counted)):
                with suppress(BadGoal):
                    if wish := self._filled(rule, {name: text for name, text in found.groupdict().items() if text}):
                        return wish
        return None

    def bare_items(self, core: str) -> Wish | None:
        """As in "16 torches, please"."""
        with suppress(BadGoal):
            if items := self._items(in_digits(core), ""):
                return Wish("give", ME, items)
        return None

    def _filled(self, rule: Rule, slots: dict[str, str]) -> Wish | None:
        """Raises BadGoal."""
        company, kind, words = self._company, rule.kind, slots.get("words", "")
        who = slots.get("who", ME if kind in ("come", "follow", "give") else None)
        if who in ("us", "my", company.speaker):
            who = ME
        if who not in (None, ME, *company.bots, *company.people) or slots.get("bot", "") not in ("", *company.bots):
            return None
        place = read_place(slots["point"]) if "point" in slots else None
        wish = Wish(kind, who, words=words, place=place, number=int(slots["number"]) if "number" in slots else None)
        if kind == "goal":
            return self._goal(words, is_plain=not rule.weakness)
        if kind == "attack":
            mobs = (words.replace(" ", "_").removesuffix(ending) for ending in ("", "s"))
            return next((replace(wish, words=mob) for mob in mobs if self._is_mob(mob)), None)
        if kind == "go" and not place:
            return None if company.people.intersection(words.split()) else replace(wish, is_sure=False)
        if "items" not in slots:
            return wish
        # "Smelt 10 sand into glass" gives the count once.
        count = re.match("[0-9]+ ", slots.get("source", "")) if slots.get("verb") in ("smelt", "cook") else None
        said = f"{count[0]}{slots['items']}" if count and not slots["items"][0].isdigit() else slots["items"]
        return self._with_items(wish, said, "make" if "source" in slots else slots.get("verb", ""))

    def _with_items(self, wish: Wish, said: str, verb: str) -> Wish | None:
        if wish.kind in ("give", "store") and _PRONOUN.fullmatch(said):
            return replace(wish, words=f"{wish.words} {EARLIER}".strip())
        if _EVERYTHING.fullmatch(said):
            return wish if wish.kind in ("give", "store", "inventory") else None
        if (verb == "build" or (verb == "make" and said.endswith("wall"))) and _is_work(said, self._game):
            return None
        if not (items := self._items(said, verb or ("get" if wish.kind == "give" else ""))):
            return None
        if wish.kind == "get":  # "get the wood" does not ask for what the bot has
            items = tuple(replace(each, is_all=False) for each in items)
        return replace(wish, items=items)

    def _items(self, said: str, verb: str) -> tuple[Wanted, ...]:
        items: list[Wanted] = []
        for part in list_parts(re.sub(f"{_CARRIED}$", "", said)):
            is_all = bool(_ALL.match(part)) or (bool(items) and items[-1].is_all and "some" not in part.split())
            is_more = bool(_MORE.search(part)) or part.startswith("another ")
            name = re.sub("^another ", "1 ", _OF_YOURS.sub("", _MORE.sub("", _ALL.sub("", part))))
            if not (entries := read_entries(name, self._game, True, verb)):
                self.unknown_items.append(name)
                return ()
            for entry in entries:
                if entry.amount(self._game) < 1:
                    return ()
                is_one = self._game.stack_size(entry.item) == 1 and not (entry.is_plural or part.startswith("all "))
                is_counted = len(entries) == 1 and (entry.count is not None or is_one)
                items.append(Wanted(entry, is_all and not is_counted, is_more))
        return tuple(items)

    def _goal(self, words: str, *, is_plain: bool) -> Wish | None:
        """What the goal reader may not know is still sent to it, if the verb can mean little else."""
        words = _PRAISE.sub("", _BESIDE_ME.sub(" here", re.sub(" for (?:me|us)\\b", "", words)))
        words = re.sub(r"\bshack\b", "hut", re.sub("^make (?=.*wall$)", "build ", words))
        words = re.sub(
            "^(?:construct|create|erect|put up|set up|throw up|whip up|place|lay down|lay) ", "build ", words
        )
        if not _NAMES_WORK.search(words):
            return None
        if _is_work(words, self._game) or (
            words.startswith("keep ") and (SOME_CHEST.search(words) or " chest at " in words)
        ):
            return Wish("goal", words=words)
        is_meant = _TO_BUILD.match(words) or (self._is_named and not words.startswith(("make ", "keep ")))
        if is_plain and is_meant:
            return Wish("goal", words=words, is_sure=False)
        return None

    def _is_mob(self, name: str) -> bool:
        return (
            name in self._game.entities
            and name not in ("player", "item")
            and (name not in self._game.items or name in _ALSO_FOOD)
        )


@lru_cache(256)
def _is_work(words: str, game: GameData) -> bool:
    with suppress(BadGoal):
        named = file_in(words)
        is_file = bool(named and named.is_surely_one)
        return is_file or any(read(words, ANYWHERE, game) is not None for read in (parse_building, parse_land_job))
    return False
