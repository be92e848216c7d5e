"""What the Node side tells Python."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from minehive_proto.agents.messages import Account
from minehive_proto.basics import OVERWORLD, Items, Message, Outcome, Place, Position, out_of_reach
from minehive_proto.cooperation.claims import Target
from minehive_proto.profiles.profile import Kept
from minehive_proto.world.belongings import Belonging, BelongingRef
from minehive_proto.world.marks import LandMarks

EndCause = Literal[
    "left",
    "unreachable",
    "throttled",
    "duplicate_login",
    "banned",
    "whitelist",
    "server_full",
    "needs_account",
    "sign_in_failed",
    "wrong_version",
    "name_in_use",
    "needs_proxy",
    "needs_password",
    "wrong_password",
    "needs_mods",
    "transferred",
    "stalled",
    "kicked",
    "lost",
]
Hazard = Literal["lava", "fire", "falling_block", "buried", "cobweb", "berry_bush", "powder_snow", "portal"]


class SeenEntity(Message):
    """A creature or a dropped item."""

    id: int
    name: str
    distance: int


class SeenMonster(SeenEntity):
    health: int = 20
    shoots: bool = False
    after: Literal["me", "friend", "other"] | None = Field(
        None, description="Whom it hunts. A friend is a bot of the swarm, or a player whom it has just hurt."
    )
    is_hunted: bool = Field(False, description="The bot's job is to kill it.")


class Hurt(Message):
    number: int = Field(description="Counts the hits, so that each is a change.")
    attacker: SeenEntity | None = Field(None, description="As it is now; None once it is dead or out of view.")
    by_player: bool = False


class Death(Message):
    number: int
    position: Place
    cause: str = Field(default="", description="The server's death message, or what the bot noticed if there is none.")


class Senses(Message):
    position: Place | None = None
    health: float | None = None
    food: float | None = None
    inventory: Items = Field(default_factory=dict)
    held: str | None = None
    players: list[str] = Field(default_factory=list)
    time_of_day: int = Field(0, description="Ticks since sunrise, to the last full 100.")
    weather: Literal["clear", "rain", "thunder"] = "clear"
    game_mode: str = "survival"
    difficulty: str = "peaceful"
    biome: str = ""
    air: int = Field(300, description="Ticks of breath, to the last full 30.")
    submerged: bool = False
    burning: bool = False
    hazard: Hazard | None = None
    hurt: Hurt | None = Field(None, description="The last hit.")
    stuck_ticks: int = Field(0, description="Ticks of trying to move without getting anywhere, to the last full 10.")
    light: int = Field(15, description="An estimate, from 0 to 15.")
    at_unlit_work: bool = Field(False, description="It is digging where a torch would fit, far from its last one.")
    pickaxe_spent: bool = Field(
        False, description="It has lately dug with a pickaxe, and its last is all but worn out."
    )
    monsters: list[SeenMonster] = Field(default_factory=list, description="Those in plain view, nearest first.")
    allies: int = Field(0, description="Bots of the swarm that are near, while a monster is in view.")
    prey: list[SeenEntity] = Field(default_factory=list, description="Food animals that nobody keeps, nearest first.")
    drop: SeenEntity | None = Field(None, description="The nearest item that fits and is the swarm's, or a gift to it.")
    kept: list[Kept] = Field(default_factory=list, description="Others' things, which `inventory` leaves out.")
    owner_near: str | None = Field(None, description="A player in view for whom it keeps something.")
    company: SeenEntity | None = Field(None, description="The nearest creature that may be looked at.")
    crowded: bool = Field(False, description="A player has stood in the bot's place for a while.")
    handover_near: bool = False
    foods: Items = Field(default_factory=dict, description="Food points of each kind of food that the bot carries.")
    better_armor: list[str] = Field(default_factory=list, description="Carried, and better than what is worn.")
    untidy: bool = Field(False, description="Its work has left marks that are worth a look.")
    person_near: bool = Field(False, description="A player who is no bot of the swarm is within 16 blocks.")
    sheltered: bool = Field(False, description="It is in the hole that it digs for the night, shut or not.")
    lurker: int | None = Field(None, description="While it is sheltered, how far off the nearest monster above is.")
    bedtime: bool = Field(False, description="People lie in bed, and would be enough to pass the night but for bots.")
    death: Death | None = Field(None, description="The last one.")
    grave: Position | None = Field(None, description="Where the items lost in a death should still lie.")
    way_home: Place | None = Field(None, description="The portal by which it came to the Nether, unless it is to stay.")

    @property
    def dimension(self) -> str:
        return self.position.dimension if self.position else OVERWORLD

    def against_reaching(self, what: str, dimension: str) -> str | None:
        return None if dimension == self.dimension else out_of_reach(what, dimension, "the bot", self.dimension)


class FromBody(Message):
    bot: str


class Spawned(FromBody):
    kind: Literal["spawned"]


class Switching(FromBody):
    """A proxy is moving the bot to another server, where it will spawn again."""

    kind: Literal["switching"]


class Transfer(Message):
    """Where a server has sent the bot."""

    host: str
    port: int
    cookies: dict[str, str] = Field(repr=False)


class Ended(FromBody):
    kind: Literal["ended"]
    cause: EndCause
    detail: str = ""
    transfer: Transfer | None = None


class Sensed(FromBody):
    kind: Literal["senses"]
    changed: Senses


class Heard(FromBody):
    kind: Literal["chat"]
    uuid: str | None = Field(description="None if only a name came with the line.")
    name: str
    text: str
    whisper: bool


class SystemLine(FromBody):
    """A system message that names another player, and so may be their chat."""

    kind: Literal["system_line"]
    first_named: str
    text: str


class Renewed(FromBody):
    kind: Literal["account"]
    account: Account


class CommandToSend(FromBody):
    """A line that a skill wants sent, which must take its turn in the chat queue."""

    kind: Literal["command"]
    line: str


class Claimed(FromBody):
    """What the body is now going for."""

    kind: Literal["claim"]
    target: Target | None


class Owned(FromBody):
    """A change in the record of what is the swarm's."""

    kind: Literal["owned"]
    ref: BelongingRef
    belonging: Belonging | None


class Marked(FromBody):
    """All that the bot has yet to tidy, to be handed back at its next login."""

    kind: Literal["marks"]
    marks: LandMarks


class SkillResult(Outcome, FromBody):
    kind: Literal["result"]
    id: str


Frame = (
    Renewed | Spawned | Switching | Ended | Sensed | Heard | SystemLine | CommandToSend | Claimed | Owned | Marked
    | SkillResult
)  # fmt: skip

frame_reader: TypeAdapter[Frame] = TypeAdapter(Annotated[Frame, Field(discriminator="kind")])
