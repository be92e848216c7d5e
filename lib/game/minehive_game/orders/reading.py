"""Reads a line of chat as orders. Every word must be accounted for, so a line that only mentions an order is none."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache

from minehive_game.data import GameData
from minehive_game.orders import remarks
from minehive_game.orders.clauses import EARLIER, Clauses
from minehive_game.orders.grammar import KEY_WORDS, VERBS
from minehive_game.orders.wishes import QUESTIONS, Company, Reading, Wish
from minehive_game.words import courtesy
from minehive_game.words.destinations import ME
from minehive_game.words.goals import GETTING, why_unknown
from minehive_game.words.typos import corrected

MAX_WORDS = 48
MAX_CHARACTERS = 400
EVERYONE = (
    "(?:all of you|both of you|you (?:all|guys|both|two|lot)|all (?:the |you )?bots|everyone|all|guys|bots|team"
    "|folks|gang|crew|boys|lads)"
)

_SMILEY = re.compile(r"(?<!\S)(?:[:;=]-?[()dp3o/]+|<3|\^_?\^|xd+|o7)(?!\S)")
_SWEARING = re.compile(
    r"\b(?:(?:god ?)?damn(?:ed)?|darn|f+u?c?king?|freaking|frigg?ing?|bloody|stupid|dumb|useless|the he(?:ll|ck)) "
)
_PAUSE = re.compile(r"[!?;\u2026\u2014]+|[.,:]+(?![\w-])|(?<![0-9])[,:]|\.{2,}| -+ ")
_JOINER = re.compile(
    r"(?:, )?(?:(?:and )?(?:after that|afterwards|(?:when|once|after) you(?: are|r)? (?:done|finished))(?: ,)?"
    r"|and then|then|and) |, "
)
_HUNTED = ("cow", "pig", "sheep", "chicken")
_WHOLE_IN_TWO_WORDS = ("come", "follow", "stay", "guard", "sleep", "store")
_PHRASE_END = re.compile(r"\w (?:me|us|here|there|put|bed|chest|back)$")
_ABILITY = re.compile(r"\bcan you (?:actually )?(?:(?:make|craft|mine|build|cook) (?!an? |[0-9])|sleep$)")
# As in "we need 8 coal, go find it".
_TOPIC_FIRST = re.compile(
    r"^(?P<call>\w+ (?=i |we ))?(?:(?:i|we) (?:need|want) )?(?P<topic>(?:[0-9]|an? |some |two |three |half )[^,]*) , "
    rf"(?P<asking>[^,]*?)\b(?:(?P<verb>{GETTING}|bring|give|build)(?P<who> me)? (?:it|them|those|that|some|one)"
    r"|get (?:\w+ing|to it|on it))\b"
)
_Parse = tuple[tuple[Wish, ...], bool]
"""The wishes, and whether no remark was passed over."""


@lru_cache(64)  # every bot of a runtime hears the same line
def read_line(text: str, company: Company, game: GameData) -> Reading:
    if len(text) > MAX_CHARACTERS or len(text.split()) > MAX_WORDS or not (words := _plain(text, company)):
        return Reading()
    line = _Line(words, company, game, is_question="?" in text)
    known = KEY_WORDS | company.bots | company.people
    mended = " ".join(word if word in known else _mended(word, game) for word in words.split())
    parse = line.parse()
    for other in dict.fromkeys([courtesy.respelt(mended), _TOPIC_FIRST.sub(_in_usual_order, words)]):
        if other != words and not (parse and all(wish.is_sure for wish in parse[0])):
            parse = _Line(other, company, game, is_question="?" in text).parse() or parse
    if parse and not _asks_what_it_can(words, text, parse[0]) and (wishes := _joined(parse[0])):
        return Reading(wishes, parse[1] and all(wish.is_sure for wish in wishes))
    return Reading(question=line.question())


def _in_usual_order(found: re.Match[str]) -> str:
    return f"{found['call'] or ''}{found['asking']}{found['verb'] or 'get'}{found['who'] or ''} {found['topic']}"


def _asks_what_it_can(words: str, text: str, wishes: tuple[Wish, ...]) -> bool:
    """ "Can you make cakes?" has no amount, no "me" and no "please"."""
    is_bare = all(each.entry.count is None and not each.entry.says_some for wish in wishes for each in wish.items)
    return (
        is_bare and "?" in text and bool(_ABILITY.search(words)) and not re.search(r"\b(?:please|me|us|now)\b", words)
    )


def _plain(text: str, company: Company) -> str:
    """In lower case and in full words, with a lone comma for each pause."""
    words = _SMILEY.sub(" ", text.lower().replace("\u2019", "'").replace("\u2212", "-").replace("\ufeff", ""))
    words = re.sub(r"[^\w\s,'\"/=()\[\]&+*\u00d7.-]|(?<!\w)\*|\*(?![0-9])", " ", _PAUSE.sub(" , ", words))
    names = company.bots | company.people | {company.speaker}
    parts = re.split(
        f"\\b({'|'.join(map(re.escape, sorted(filter(None, names)))) or '(?!)'})\\b", " ".join(words.split())
    )
    parts[::2] = [_SWEARING.sub("", part) for part in parts[::2]]
    parts[::2] = [courtesy.respelt(re.sub(r"([a-z])\1{2,}", r"\1\1", part)) for part in parts[::2]]
    return re.sub(r"(?: ,)+", " ,", "".join(parts)).strip(" ,")


def _mended(word: str, game: GameData) -> str:
    return word if word in game.items else corrected(word, KEY_WORDS, shortest=4)


class _Line:
    """Tries each way of cutting the words into filler, remarks and orders."""

    def __init__(self, words: str, company: Company, game: GameData, *, is_question: bool) -> None:
        self._words, self._company, self._game, self._is_question = words, company, game, is_question
        said = set(re.findall(r"\w+", words))
        self._is_named = company.is_direct or bool(said & company.bots)
        self._names = re.compile("(?:" + "|".join([*map(re.escape, sorted(said & company.bots)), EVERYONE]) + r")\b")
        self._clauses = Clauses(company, game, is_named=self._is_named)
        self._is_asked = bool(courtesy.ASKING.search(words))
        self._from = cache(self._parse_from)
        self._order = cache(self._read_order)

    def parse(self) -> _Parse | None:
        if (parse := self._from(0, "")) and parse[0]:
            return parse
        if not (self._is_named or self._is_asked) or (self._is_question and not self._is_asked):
            return None
        cores = courtesy.cores(self._words.replace(" ,", ","), self._names)
        wanted = (core for core in cores if self._is_asked or re.search("[0-9]|stack|dozen", core))
        wish = next(filter(None, map(self._clauses.bare_items, wanted)), None)
        return ((wish,), True) if wish else None

    def question(self) -> str:
        orders = filter(VERBS.match, courtesy.cores(self._words.replace(" ,", ""), self._names))
        last_word = min(orders, key=len, default="").rpartition(" ")[2]
        names = [name for name in self._clauses.unknown_items if last_word and name.endswith(last_word)]
        return why_unknown(min(names, key=len), self._game, advice="") if names else ""

    def _parse_from(self, start: int, last: str) -> _Parse | None:
        """`last` is "order" right after one, "plan" after the speaker's own plan, and else empty."""
        if start >= len(self._words):
            return (), True
        fallback = None
        for end, after, joiner in self._cuts(start):
            piece = self._words[start:end]
            if not (parse := self._with_piece(piece, start, after, joiner, last)):
                continue
            if parse[1] and all(wish.is_sure for wish in parse[0]):
                return parse
            fallback = max(filter(None, [fallback, parse]), key=_worth)
        return fallback

    def _with_piece(self, piece: str, start: int, after: int, joiner: str, last: str) -> _Parse | None:
        is_last, is_set_off = after >= len(self._words), joiner.startswith(",")
        rest = self._from(after, last) if (is_set_off or is_last) and self._is_filler(piece) else None
        if rest and (rest[0] or last == "order"):
            return rest
        if (wish := self._order(piece, last == "order")) and (last != "plan" or self._is_for_listener(wish)):
            rest = self._from(after, "order") if joiner else self._afterthought(after, wish, piece)
            if (
                rest is None
                and is_set_off
                and wish.kind in ("stay", "stop")
                and remarks.forbids_moving(self._words[after:])
            ):
                rest = (), True
            if rest is not None:
                return (wish, *rest[0]), rest[1]
        return self._past_remark(piece, start, after, joiner, last)

    def _past_remark(self, piece: str, start: int, after: int, joiner: str, last: str) -> _Parse | None:
        is_last = after >= len(self._words)
        if not joiner and self._words.startswith("so ", after) and last != "order":
            is_reason = "," not in piece and remarks.is_reason(piece) and not self._names_another(piece)
            rest = self._from(after, "") if is_reason else None
            return (rest[0], False) if rest and rest[0] else None
        if "," in piece or joiner not in ("", ", ") or (last == "order" and not (is_last or joiner)):
            return None
        if last == "order" and not self._words[:start].endswith(", "):
            return None
        if not self._is_remark(piece, is_set_off=bool(joiner) or is_last, is_leading=True):
            return None
        rest = self._from(after, "plan" if remarks.tells_own_plan(piece) else last)
        return (rest[0], False) if rest is not None else None

    def _afterthought(self, start: int, wish: Wish, order: str) -> _Parse | None:
        """What follows an order with no comma: nothing, a reason, or after "stop" the next order."""
        if not (rest := self._words[start:]):
            return (), True
        may_run_on = wish.kind in ("stop", "come") and not re.match(r"\w+ing\b", rest)
        if may_run_on and (more := self._from(start, "order")) and more[0] and more[1] and _is_deed(more[0][0]):
            return more
        remark, _, more_words = rest.partition(" , ")
        is_whole = wish.kind in _WHOLE_IN_TWO_WORDS and _PHRASE_END.search(order) and not self._names_another(remark)
        is_idle = is_whole and not self._is_question and remarks.adds_nothing(remark)
        if not wish.is_sure or not (is_idle or self._is_remark(remark, is_set_off=False, is_leading=False)):
            return None
        more = self._from(len(self._words) - len(more_words), "order")
        return (more[0], False) if more is not None else None

    def _cuts(self, start: int) -> Iterator[tuple[int, int, str]]:
        """Where a piece may end, where the next begins, and the words between."""
        for space in re.finditer(" ", self._words[start:]):
            end = start + space.start()
            joiner = _JOINER.match(self._words, end + 1)
            if not self._words[start:end].endswith(","):
                yield end, joiner.end() if joiner else end + 1, joiner[0] if joiner else ""
        yield len(self._words), len(self._words), ""

    def _read_order(self, piece: str, is_later: bool) -> Wish | None:
        if self._is_question and not self._is_asked and re.match(r"(?:you|sleep|stop$)", piece) and " got" not in piece:
            return None
        fallback = None
        for core in courtesy.cores(piece.replace(" ,", ","), self._names):
            if wish := self._clauses.read(core, is_asked=self._is_asked, allows_weak=not is_later):
                if wish.is_sure:
                    return self._for_me(wish, piece)
                fallback = wish if "," not in core else fallback
        return fallback

    def _for_me(self, wish: Wish, piece: str) -> Wish:
        return replace(wish, who=ME) if wish.kind == "get" and not wish.who and " for me" in piece else wish

    def _is_filler(self, piece: str) -> bool:
        rest = " ".join(self._names.sub(" ", piece).split())
        return not rest or bool(courtesy.FILLER.fullmatch(rest))

    def _is_remark(self, piece: str, *, is_set_off: bool, is_leading: bool) -> bool:
        if self._names_another(piece):
            return False
        cores = courtesy.cores(piece, self._names)
        return any(remarks.is_harmless(core, is_set_off=is_set_off, is_leading=is_leading) for core in cores)

    def _names_another(self, piece: str) -> bool:
        return not self._is_named and not self._company.people.isdisjoint(piece.split())

    def _is_for_listener(self, wish: Wish) -> bool:
        return self._is_named or self._is_asked or wish.who is not None or wish.kind in ("stay", "stop", "guard")


def _is_deed(wish: Wish) -> bool:
    return wish.is_sure and wish.kind not in QUESTIONS


def _worth(parse: _Parse) -> tuple[bool, int]:
    return all(wish.is_sure for wish in parse[0]), len(parse[0])


def _joined(wishes: tuple[Wish, ...]) -> tuple[Wish, ...]:
    """Puts the items in for "them", and drops what is said twice."""
    joined: list[Wish] = []
    for wish in [each for each in wishes if each.kind != "help"] or wishes:
        before = next((each for each in reversed(joined) if each.items), None)
        if wish.words.endswith(EARLIER) and wish.kind in ("give", "store"):
            if before is None and wish.kind == "give":
                return ()
            wish = replace(wish, words=wish.words.removesuffix(EARLIER).strip(), items=before.items if before else ())
            if before and before.kind == "get":
                joined[joined.index(before)] = replace(before, who=None)
        if wish.kind == "get" and joined and joined[-1].words in _HUNTED and not joined[-1].number:
            joined.pop()  # in "kill cows and get 4 beef" the goal does the hunting
        if wish.kind == "goal" and joined and joined[-1].kind == "goal" and joined[-1].words.startswith(("a ", "an ")):
            joined.pop()  # "we need a hut, build it of stone" is one building
        if wish not in joined[-1:] or (wish.kind not in QUESTIONS and wish.items):
            joined.append(wish)
    return tuple(joined)
