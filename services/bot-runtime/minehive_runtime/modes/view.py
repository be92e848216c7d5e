"""What a mode decides from."""

import math
from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import dataclass, field

from minehive_proto.basics import Place
from minehive_runtime.body_link.frames import SeenEntity, Senses

FULL = 20
JUST_HURT_SECONDS = 3
ATTACKER_RANGE = 16


@dataclass(frozen=True)
class View:
    senses: Senses
    job: str | None = None
    """The label of the order or hive step in hand, such as "!collectBlocks"."""
    handing_over: bool = False
    """Whether the job is giving or catching items."""
    is_guarding: bool = False
    """Whether the job is keeping monsters from a player or a place."""
    is_besieging: bool = False
    """Whether the job is a fight at a spawner of blazes, in which the bot eats and takes cover by itself."""
    reserved: Set[str] = frozenset()
    """Items that the job, or a hive goal of the last minutes, makes or needs."""
    seconds_idle: float = math.inf
    was_on_step: bool = False
    """Whether the last job was a step of the hive."""
    is_through: bool = False
    """Whether the last job was the last step that a plan had for the bot."""
    seconds_since_hurt: float = math.inf
    way_home: Place | None = None
    """Set while the bot is only visiting the Nether."""
    seconds_since_called: float = math.inf
    """Since the bot logged in, had a job or was spoken to."""
    modes_on: Set[str] = frozenset()
    places: Mapping[str, Place] = field(default_factory=dict)
    """Those that the bot has saved, by name."""
    foraged: Counter[str] = field(default_factory=Counter)
    """What it carries of the things that it has got for itself. The mode that gets or uses them keeps count."""

    @property
    def health(self) -> float:
        return FULL if self.senses.health is None else self.senses.health

    @property
    def food(self) -> float:
        return FULL if self.senses.food is None else self.senses.food

    @property
    def just_hurt(self) -> bool:
        return self.seconds_since_hurt < JUST_HURT_SECONDS

    @property
    def attacker(self) -> SeenEntity | None:
        """Whoever just hit the bot and is still near."""
        attacker = self.senses.hurt.attacker if self.senses.hurt and self.just_hurt else None
        return attacker if attacker and attacker.distance <= ATTACKER_RANGE else None

    def monster_within(self, distance: float) -> SeenEntity | None:
        return next((monster for monster in self.senses.monsters if monster.distance <= distance), None)

    def is_safe(self, distance: float) -> bool:
        return not (self.attacker or self.monster_within(distance))

    def may_spend(self, item: str) -> bool:
        return item in self.senses.inventory and item not in self.reserved
