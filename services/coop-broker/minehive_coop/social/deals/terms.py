"""One side of a deal, and the words for it."""

import re
from collections import Counter
from typing import Annotated, Any

from pydantic import Field, PlainSerializer, PlainValidator

from minehive_coop.social.actions.action import Action
from minehive_coop.social.actions.build import BuildAction
from minehive_coop.social.actions.escort import FollowAction
from minehive_coop.social.actions.reading import read_action, stored_action
from minehive_coop.social.claims.forms import read_target
from minehive_game.data import GameData
from minehive_game.words.goals import BadGoal, check_items, parse_goal
from minehive_proto.basics import Items, Message, Position, describe_items
from minehive_proto.cooperation.claims import MAX_SITE_SIDE, Target
from minehive_proto.faults import Fault

MAX_KINDS = 4
CEDE = "cede"
EXAMPLE = 'Write terms such as "5 iron_ingot, 3 bread", "build 5x2 cobblestone", "guard 60 s" or "nothing".'

# The commas of coordinates do not end the work, but one before a count and a name does.
_WORK = re.compile(r"\b(build|guard|follow|site)\b(.*?)(?=\band\b|[;+]|,\s*(?:[0-9]+ )?(?!to\b)[a-z]{3}|$)")
_VERB = re.compile(r"\b(?:i |you )?(give|pay|bring|gather|collect|craft|make|chop|mine|dig)\b(?: (?:me|you|us)\b)?")
_METAL = re.compile(r"(?<=[0-9] )(iron|gold|copper)(?= ?(?:$|[,.]|and\b))")
_NOTHING = re.compile(r"(?:\W|\b(?:i|you|and|nothing|none|my|your|the)\b)*")


class Cession(Action):
    """Giving up a claim. The broker does it, so it is no job and nobody can request it."""

    name = CEDE

    site: Target

    def describe(self) -> str:
        return f"give up the {self.site}"


def _opened(stored: Action | dict[str, Any]) -> Action:
    if isinstance(stored, Action):
        return stored
    name, params = stored["action"], stored["params"]
    return Cession(**params) if name == CEDE else stored_action(name, params)


StoredAction = Annotated[
    Action, PlainValidator(_opened), PlainSerializer(lambda action: {"action": action.name, "params": action.params})
]


class Side(Message):
    items: Items = Field(default={})
    task: StoredAction | None = None

    @property
    def site(self) -> Target | None:
        return self.task.site if isinstance(self.task, Cession) else None

    @property
    def is_empty(self) -> bool:
        return not self.items and not self.task

    @property
    def materials(self) -> Counter[str]:
        return Counter(self.task.needs if self.task else {})

    @property
    def work_words(self) -> str:
        match action := self.task:
            case BuildAction():
                return "build {} from {} {} {} to {} {} {}".format(action.block, *action.start, *action.end)
            case FollowAction():
                return f"{action.name} {action.seconds} s"
            case Cession():
                return str(action.site)
        return ""

    def __str__(self) -> str:
        """`read_side` reads it back."""
        parts = [describe_items(self.items) if self.items or not self.task else "", self.work_words]
        return ", ".join(filter(None, parts))


def read_side(written: str | Items, game: GameData, beside: Position) -> Side:
    """A build that names only its size is put next to `beside`."""
    try:
        if isinstance(written, str):
            side = _from_words(" ".join(written.lower().split()), game, beside)
        else:
            side = Side(items=check_items(written, game) if written else {})
    except BadGoal as bad:
        cause = str(bad).partition(" Write counts")[0].partition(" Ask for less")[0]
        raise Fault("invalid", f"{cause} {EXAMPLE}") from None
    if len(side.items) > MAX_KINDS:
        raise Fault("invalid", f"A side may hold {MAX_KINDS} kinds of item. Split it into several deals.")
    return side


def check_pair(give: Side, want: Side) -> None:
    if give.is_empty and want.is_empty:
        raise Fault("invalid", f"Both sides are empty. {EXAMPLE}")
    if both := sorted(give.items.keys() & want.items.keys()):
        raise Fault("invalid", f"{both[0]} stands on both sides. Leave it on one.")


def check_watchable(side: Side) -> None:
    if side.task and not side.site and not side.task.can_be_watched:
        raise Fault("invalid", f"Nobody could tell whether a player did {side.task.name}. Trade items or a build.")


def _from_words(words: str, game: GameData, beside: Position) -> Side:
    works = _WORK.findall(words)
    if len(works) > 1:
        raise Fault("invalid", "A side may hold one piece of work. Split it into several deals.")
    clauses, items = ["", *_VERB.split(_WORK.sub("", words))], Counter[str]()
    for verb, rest in zip(clauses[::2], clauses[1::2], strict=True):
        if not _NOTHING.fullmatch(rest):
            for item, count in parse_goal(_METAL.sub(r"\1_ingot", rest), game).items():
                items[_yield_of(item, game) if verb in ("mine", "dig") else item] += count
    task = _action(*works[0], game=game, beside=beside) if works else None
    return Side(items=check_items(items, game) if items else {}, task=task)


def _action(name: str, words: str, *, game: GameData, beside: Position) -> Action:
    if name == "site":
        try:
            return Cession(site=read_target(f"site {words}")[0])
        except Fault:
            raise Fault("invalid", f"Write site X,Y,Z X,Y,Z, with at most {MAX_SITE_SIDE} blocks a side.") from None
    try:
        return read_action(name, re.sub(r"\bthe\b", "", words), game, beside)
    except Fault as fault:
        cause = fault.detail.partition(" - Write")[0].partition(";")[0].removesuffix(".")
        raise Fault("invalid", f"{cause}. {EXAMPLE}") from None


def _yield_of(item: str, game: GameData) -> str:
    """Whoever mines stone has cobblestone to hand over."""
    if item not in game.natural:
        return item
    if usual := next((drop.item for drop in game.drops[item] if drop.chance > 0.5), None):
        return usual
    raise BadGoal(f"Mining {item} yields nothing for sure, so name the item that you mean.")
