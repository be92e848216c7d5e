"""Messages about agents: who they are, who hosts them and who may order them."""

from collections.abc import Iterable
from typing import Any, Literal, TypeVar

from pydantic import Field

from minehive_proto.agents.areas import Area
from minehive_proto.basics import BotName, Ending, Items, Message, Outcome, Place, Position, Text, World
from minehive_proto.profiles.profile import Notes, Profile
from minehive_proto.world.belongings import Belonging
from minehive_proto.world.circumstances import Conditions, Trap
from minehive_proto.world.surroundings import Region, Surroundings

HEARTBEAT_SECONDS = 1.0
SURVEY_SECONDS = 10.0
LEASE_SECONDS = 6.0
# Half of what NATS takes in one message.
PAGE_BYTES = 500_000
ALL_STOPPED = "The operator stopped everything."

Role = Literal["guest", "operator", "admin"]
AgentState = Literal["waiting", "joining", "online", "failed"]


class Empty(Message):
    pass


class Caller(Message):
    """Whoever started a command or a turn. Everything that follows has their authority."""

    name: str
    role: Role


# No player can have this name.
API_CALLER = Caller(name="the operator", role="admin")


class Vitals(Message):
    position: Place | None = None
    health: float | None = None
    food: float | None = None
    inventory: Items = Field(default_factory=dict)
    action: str | None = None
    waiting: str = Field(default="", description="Why its model call has to wait, such as a rate limit.")


class Holdup(Message):
    """An order or a job that the hive's steps would have to wait for."""

    label: str
    endless_for: float | None = Field(default=None, description="The age in seconds of an order that never ends.")

    def gives_way(self, goal_seconds: float) -> bool:
        """An order without an end lasts until the next one, and a younger goal counts as that."""
        return self.endless_for is not None and self.endless_for > goal_seconds


class AgentReport(Message):
    name: BotName
    epoch: int
    state: AgentState
    reason: str = ""
    vitals: Vitals = Vitals()
    steps: list[str] = Field([], description="Hive steps whose outcome the broker has not stored yet.")
    holdup: Holdup | None = None
    way_home: Place | None = Field(default=None, description="It is only visiting the Nether, through this portal.")
    is_crossing: bool = Field(default=False, description="It is going through a portal, and not to stay in the Nether.")


class Heartbeat(Message):
    runtime: str = Field(pattern="^[a-z0-9]{1,32}$")
    pid: int
    capacity: int
    version: str | None = Field(None, description="The server's Minecraft version, once it is known.")
    leaving: bool = Field(default=False, description="It takes no more agents, and gives back those not in `agents`.")
    released: list[int] = Field(default=[], description="The epochs of the leases that it gives back.")
    agents: list[AgentReport]


class Lease(Message):
    name: BotName
    epoch: int
    profile: Profile
    notes: Notes


class Member(Message):
    """An agent as the gateway knows it."""

    name: BotName
    number: int = Field(default=0, description="It rises in the order in which agents were added.")
    epoch: int
    profile: Profile
    runtime: str | None
    state: AgentState

    @property
    def ref(self) -> "AgentRef":
        return AgentRef(name=self.name, epoch=self.epoch)


class Leases(Message):
    kept: list[int] = Field(description="The epochs of the reported leases that still hold.")
    granted: list[Lease] = Field(description="Those that the runtime did not report.")
    areas: list[Area]
    areas_mark: str = Field(default="", description="It changes when the areas do.")
    roster_revision: int
    is_crowded: bool = Field(description="Another runtime has much less to do, and should get one of its agents.")


class Pulse(Message):
    """In place of a heartbeat that would tell nothing new. It quotes the answer to the last one."""

    runtime: str = Field(pattern="^[a-z0-9]{1,32}$")
    roster_revision: int
    areas_mark: str


class PulseAnswer(Message):
    is_current: bool = Field(description="The answer to the last heartbeat still holds. If not, send another.")
    is_crowded: bool


class HandOverRequest(Message):
    runtime: str
    server: str
    is_draining: bool


class Departure(Message):
    has_place: bool = Field(description="Another runtime would take the agent.")
    wait_seconds: float = Field(description="0 means let go of one now; otherwise ask again after this long.")


class RosterQuery(Message):
    after: int = Field(description="The last revision that the asker has; 0 for none.")


class RosterChanges(Message):
    members: list[Member]
    removed: list[str] = Field(description="Names, in lower case.")
    revision: int
    has_more: bool
    starts_over: bool = Field(description="What the asker has is void.")
    version: str | None = Field(description="The server's Minecraft version, once it is known.")


class Roster:
    """Every agent, the oldest first."""

    def __init__(self, members: list[Member], version: str | None) -> None:
        self.members = members
        self.version = version
        self.by_key = {member.name.lower(): member for member in members}

    def named(self, name: str | None) -> Member | None:
        return self.by_key.get((name or "").lower())


Sized = TypeVar("Sized", bound=Message)


def fitting(messages: Iterable[Sized]) -> list[Sized]:
    """As many of the first as fit one answer, and at least one."""
    page: list[Sized] = []
    size = 0
    for message in messages:
        size += len(message.model_dump_json().encode())
        if page and size > PAGE_BYTES:
            break
        page.append(message)
    return page


class AgentRef(Message):
    name: BotName
    epoch: int


class SavedNotes(Message):
    agent: AgentRef
    notes: Notes


class Whereabouts(Message):
    positions: dict[str, Place]


class Account(Message):
    """A Microsoft account's tokens, as prismarine-auth caches them."""

    caches: dict[str, dict[str, Any]] = Field(repr=False)


class SavedAccount(Message):
    agent: AgentRef
    account: Account


class LoginRequest(Message):
    agent: AgentRef
    server: str
    throttled_at_spacing: float | None = Field(None, description="The last turn's spacing, if it proved too short.")


class LoginTurn(Message):
    wait_seconds: float = Field(description="0 means log in now; otherwise ask again after this long.")
    spacing_seconds: float
    account: Account | None = None


class Speaker(Message):
    name: Text
    uuid: Text | None = Field(description="None if the server gave only a name, which proves nothing.")


class Names(Message):
    names: list[str]


class Said(Message):
    agent: AgentRef
    caller: Caller
    text: Text


class Answer(Message):
    text: str
    outcomes: list[Outcome]
    status: Ending = Field(description="How the turn ended; `outcomes` tell how its commands did.")


class SurveyOrder(Message):
    agent: AgentRef
    blocks: list[str]
    checks_way_out: bool = False
    seconds: float = Field(default=SURVEY_SECONDS, description="How long the body is waited for.")


class Observation(Surroundings):
    """All its positions are in the bot's dimension."""

    position: Place
    inventory: Items
    wear: Items = Field(default_factory=dict, description="The durability that its tools of each kind have lost.")
    players: dict[str, Position] = Field(default_factory=dict, description="Those in sight.")
    belongings: list[Belonging] = Field(default_factory=list, description="The swarm's chests and loads around it.")
    grants: list[Area] = Field(default_factory=list, description="The areas whose containers goals may use.")
    regions: list[Region] = Field(default_factory=list, description="Only if it was asked to look for blocks.")
    silk_touch: Items = Field(default_factory=dict, description="Its pickaxes that have it, and can dig any ore.")
    spent_silk_touch: str = Field(default="", description="Such a pickaxe that it will not use before it is mended.")
    has_silk_book: bool = Field(default=False, description="It carries an enchanted book with Silk Touch.")
    level: int = Field(default=0, description="Of experience.")
    portals: list[Position] = Field(default_factory=list, description="If asked for: those that it may enter.")
    against_portal: str = Field(default="", description="If they were asked for: why it may build none nearby.")
    is_creative: bool = False
    trap: Trap | None = Field(default=None, description="Only if it was asked to check its way out.")
    conditions: Conditions = Conditions()
    modes: list[str] = Field(default_factory=list, description="Those that are switched on.")
    world: World = ""
    seed: str = Field(default="", description="The hash of the save's seed.")
    tick: int | None = Field(default=None, description="The world's age.")
    reach: float = Field(default=0, description="Within this many blocks across, it had all the land to look at.")
    busy: bool = Field(default=False, description="It is carrying out an order, which steps would have to wait for.")
