"""Where a goal's items should go, as people say it: "for Steve", "give me", "into the chest at 1 64 2"."""

import re
from dataclasses import dataclass

from minehive_game.words.courtesy import without_courtesy
from minehive_game.words.goals import GETTING, BadGoal
from minehive_game.words.points import POINT, read_place
from minehive_proto.basics import Position

ME = "me"
# Stands in for "here" while the only question is whether words are a building.
ANYWHERE = Position(x=0, y=64, z=0)
_SPEAKER = ("me", "us", "myself")
_PRONOUNS = "him|her|them|you|yourself|(?:every|some|any)(?:one|body)"
_NAME = r"(?P<at>@)?(?P<name>me|us|[A-Za-z0-9_]{3,16})"
_COUNT = r"(?:[0-9]|(?:an?|some|half|one|two|three|four|five|six|seven|eight|nine|ten) )"
_VERB = re.compile(
    "(?:(?P<giving>give|bring|hand|deliver|pass|toss)|(?P<keeping>keep)|put|store|stock) ", re.IGNORECASE
)
# "I need" and "get me" say whom it is for as well as "give me" does.
_WANTING = re.compile(
    "^(?:i (?:need|want|would like|could use)|(?:can|could|may) i (?:have|get)) (?!to )", re.IGNORECASE
)
_GETTING_FOR_ME = re.compile(f"({GETTING}) (?:me|us) ", re.IGNORECASE)
SOME_CHEST = re.compile(r"\b(?:in|into|to) (?:the|this|that|my|our) chest(?: here| there)?$", re.IGNORECASE)
# "Bring back", "hand Steve over", "bring 4 sticks here": towards the speaker, unless someone is named.
_TOWARDS = re.compile(r"(?:^| )(?:back|over|here|along)(?= |$)", re.IGNORECASE)
_CHEST = re.compile(rf",? (?:in|into|to|for) (?:(?:the|a|my|our) )?chest (?:at )?(?P<point>{POINT})$", re.IGNORECASE)
_NEW_CHESTS = re.compile(r",? (?:in|into) (?:new |some )?chests$", re.IGNORECASE)
_NAME_LAST = re.compile(rf",? (?:for|to) {_NAME}$", re.IGNORECASE)
_NAME_FIRST = re.compile(rf"(?=(?:me|us|{_PRONOUNS}) |\S+ {_COUNT}){_NAME} ", re.IGNORECASE)


@dataclass(frozen=True)
class Errand:
    what: str
    chest: Position | None = None
    keep: bool = False
    in_chests: bool = False
    recipient: str | None = None
    """A name as it was typed, or ME."""
    is_doubtful: bool = False
    """The recipient may be no name at all, as in "16 torches for tonight" or "bring another 4 sticks"."""
    is_giving: bool = False
    """The verb calls for a recipient, so a doubtful one cannot be left to a model, which would drop it."""


def parse_errand(text: str) -> Errand:
    """Raises BadGoal."""
    words = re.sub(r"[^\S\r\n]+", " ", text.replace("\ufeff", "").replace("\u2212", "-"))
    words = _WANTING.sub("give me ", without_courtesy(words.strip().strip("\"'").rstrip(".!?")))
    verb = _VERB.match(words)
    is_giving, keep = bool(verb and verb["giving"]), bool(verb and verb["keeping"])
    what = words[verb.end() :] if verb else words
    is_for_speaker = is_giving and bool(_TOWARDS.search(what))
    if is_giving:
        what = _TOWARDS.sub("", what).strip()
    if found := _CHEST.search(what):
        return Errand(what[: found.start()], chest=read_place(found["point"]), keep=keep)
    if SOME_CHEST.search(what) and re.search(rf"\b{_COUNT}", what):
        raise BadGoal('Which chest? Look at it while you ask in the game, or write "in the chest at 10 64 -3".')
    if found := _NEW_CHESTS.search(what):
        return Errand(re.sub("^(?:me|us) ", "", what[: found.start()], flags=re.IGNORECASE), keep=keep, in_chests=True)
    if found := (is_giving and _NAME_FIRST.match(what)) or _NAME_LAST.search(what):
        rest, name = what[: found.start()] + what[found.end() :], found["name"]
        if found["at"]:
            return Errand(rest, keep=keep, recipient=name)
        if name.lower() in _SPEAKER:
            return Errand(rest, keep=keep, recipient=ME)
        if _may_be_a_word(name, words):
            return Errand(rest, keep=keep, recipient=name, is_doubtful=True, is_giving=is_giving)
        return Errand(rest, keep=keep, recipient=name)
    if found := _GETTING_FOR_ME.match(what):
        return Errand(f"{found[1]} {what[found.end() :]}", recipient=ME)
    return Errand(what, keep=keep, recipient=ME if is_for_speaker else None)


def _may_be_a_word(name: str, sentence: str) -> bool:
    """Only a capital, a digit or an underscore sets a name apart, and a capital does not in a text of capitals."""
    is_pronoun = bool(re.fullmatch(_PRONOUNS, name.lower()))
    return name.isdigit() or (name.isalpha() and (name.islower() or sentence.isupper() or is_pronoun))
