"""Reads a vote's options, so that whichever wins can be carried out."""

import re

from minehive_coop.social.actions.action import Action
from minehive_coop.social.actions.build import GAP
from minehive_coop.social.actions.reading import read_action
from minehive_coop.social.votes.forms import spoken
from minehive_game.data import GameData
from minehive_game.words.goals import BadGoal, parse_goal
from minehive_proto.basics import Position, describe_items
from minehive_proto.cooperation.votes import NewVote, Vote
from minehive_proto.faults import Fault

_SITE = re.compile(r"\(?" + r"[,\s]+".join([r"(-?[0-9]{1,8}(?:\.[0-9]+)?)"] * 3) + r"\)?")
_HOW_TO_BUILD = 'Give a block and a size, such as "wall 5x3 cobblestone" or "oak_planks 4x1x4".'
_HIVE = ["on", "off"]


def check_options(new: NewVote, game: GameData) -> list[str]:
    """Each in its one spelling."""
    options = list(dict.fromkeys(_spell(new.topic, text, game) for text in new.options if text.strip()))
    if new.topic == "hive":
        options += [option for option in _HIVE if option not in options]
    if len(options) < 2:
        raise Fault("invalid", "A vote needs two different options or more.")
    if bool(new.build.strip()) != (new.topic == "site"):
        raise Fault("invalid", 'A vote on a site, and no other, says what to build, such as "wall 5x3 cobblestone".')
    for site in options if new.build.strip() else []:
        build_at(new.build, site, game)
    return options


def option_meant(vote: Vote, text: str, game: GameData) -> str:
    """By its number or in words."""
    numbered = {str(number): option for number, option in enumerate(vote.options, 1)}
    announced = {spoken(vote, option): option for option in vote.options}
    try:
        option = (numbered | announced).get(text.strip().lower()) or _spell(vote.topic, text, game)
    except Fault:
        option = ""
    if option not in vote.options:
        listed = "; ".join(f"{number} for {each}" for number, each in numbered.items())
        raise Fault("invalid", f"That is no option of vote {vote.id}. Write {listed}.")
    return option


def site_of(text: str) -> Position:
    if not (found := _SITE.fullmatch(text.strip())):
        raise Fault("invalid", f"{text[:40]!r} is not a site. Write x y z, such as 10 64 -3.")
    x, y, z = map(float, found.groups())
    return Position(x=x, y=y, z=z)


def build_at(words: str, site: str, game: GameData) -> Action:
    """The site is its corner with the lowest x, y and z."""
    corner = site_of(site)
    try:
        build = read_action("build", words, game, Position(x=corner.x - GAP, y=corner.y, z=corner.z - GAP))
    except Fault as fault:
        raise Fault("invalid", f"{fault.detail.partition(' - Write ')[0]}. {_HOW_TO_BUILD}") from None
    if build.place != corner:
        raise Fault("invalid", _HOW_TO_BUILD)
    return build


def _spell(topic: str, text: str, game: GameData) -> str:
    if topic == "site":
        return str(site_of(text)).replace(" ", "")
    if topic == "hive":
        if (word := text.strip().lower()) not in _HIVE:
            raise Fault("invalid", "The options of a vote on the hive are on and off.")
        return word
    try:
        spelt = describe_items(dict(sorted(parse_goal(text, game).items())))
    except BadGoal as bad:
        raise Fault("invalid", str(bad)) from None
    if len(spelt) > 200:
        raise Fault("invalid", "An option is longer than 200 characters. Name fewer items.")
    return spelt
