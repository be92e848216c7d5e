"""Fights. A creature's `id` is the one that the senses and queries give."""

from typing import Literal

from pydantic import Field

from minehive_proto.basics import Position
from minehive_proto.skills.skill import Gained, Result, Skill

FightCode = Literal["got_away"]


class Attacked(Gained):
    killed: bool = False


class Attack(Skill[Attacked, FightCode | Literal["spared"]]):
    """Kill a mob, given by its id or as the nearest of a type, and pick up what it drops."""

    id: int | None = None
    type: str | None = None
    spare: bool = Field(default=True, description="Leave alone the animals that somebody keeps.")


class AttackPlayer(Skill[Result, FightCode]):
    """Fight a player until it is dead or out of range."""

    player: str


class Defend(Skill[Result, FightCode]):
    """Fight off one mob, and leave its drops."""

    fits_in_shelter = True
    id: int
    may_shoot: bool = Field(default=False, description="With a bow and arrows that the bot carries.")
    may_take_shield: bool = Field(default=False, description="Into its off hand, if it carries one.")


class Watched(Result):
    ward: Position | None = None


class KeepWatch(Skill[Watched]):
    """Stay by a player or a place until a monster comes near that."""

    player: str | None = None
    position: Position | None = Field(default=None, description="The place, or where the player was last seen.")
    waits: bool = Field(default=False, description="For a player who is out of view, instead of failing.")


class Repel(Skill[Result, FightCode]):
    """Fight the monsters around a player or a place, always the one that could harm it soonest, until none is left."""

    player: str | None = None
    position: Position | None = None


class Hit(Skill[Result, FightCode]):
    """Land one blow."""

    id: int


class Flee(Skill):
    """Run until no monster in sight, nor the last attacker, is within the distance."""

    distance: float
    shuns_all: bool = Field(default=False, description="Also the monsters that are calm or out of sight.")
