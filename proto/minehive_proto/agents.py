"""Messages about agents: who they are, who hosts them and who may order them."""

from typing import Any, Literal

from pydantic import Field

from minehive_proto.basics import BotName, Ending, Items, Message, Outcome, Position, Text
from minehive_proto.profiles import Area, Notes, Profile
from minehive_proto.surroundings import Surroundings

HEARTBEAT_SECONDS = 1.0
LEASE_SECONDS = 6.0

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
    position: Position | None = None
    health: float | None = None
    food: float | None = None
    inventory: Items = Field(default_factory=dict)
    action: str | None = None
    waiting: str = Field(default="", description="Why its model call has to wait, such as a rate limit.")


class AgentReport(Message):
    name: BotName
    epoch: int
    state: AgentState
    reason: str = ""
    vitals: Vitals = Vitals()
    steps: list[str] = Field([], description="Hive steps whose outcome the broker has not stored yet.")


class Heartbeat(Message):
    runtime: str = Field(pattern="^[a-z0-9]{1,32}$")
    pid: int
    capacity: int
    version: str | None = Field(None, description="The server's Minecraft version, once it is known.")
    leaving: bool = False
    agents: list[AgentReport]


class Lease(Message):
    name: BotName
    epoch: int
    profile: Profile
    notes: Notes | None = Field(description="Left out once the runtime reports this lease: it then has the newer ones.")


class Member(Message):
    """An agent as the gateway knows it."""

    name: BotName
    epoch: int
    profile: Profile
    runtime: str | None
    state: AgentState

    @property
    def ref(self) -> "AgentRef":
        return AgentRef(name=self.name, epoch=self.epoch)


class Peer(Message):
    """What a bot must know of another to tell who answers a public line."""

    name: BotName
    online: bool
    only_chat_with: list[str]


class Leases(Message):
    leases: list[Lease]
    swarm: list[Peer]
    areas: list[Area]


class Roster(Message):
    members: list[Member]
    version: str | None


class AgentRef(Message):
    name: BotName
    epoch: int


class SavedNotes(Message):
    agent: AgentRef
    notes: Notes


class Whereabouts(Message):
    positions: dict[str, Position]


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
    uuid: Text


class Said(Message):
    agent: AgentRef
    caller: Caller
    text: Text


class Answer(Message):
    text: str
    outcomes: list[Outcome]
    status: Ending = Field(description="How the turn ended; `outcomes` tell how its commands did.")


class Survey(Message):
    agent: AgentRef
    blocks: list[str]


class Observation(Surroundings):
    position: Position
    inventory: Items
    wear: Items = Field(default_factory=dict, description="The durability that its tools of each kind have lost.")
    players: dict[str, Position] = Field(default_factory=dict, description="Those in sight.")
    is_creative: bool = False
    world: str = Field(default="", description="The server's address, its hashed seed and the dimension.")
    tick: int | None = Field(default=None, description="The world's age.")
    reach: float = Field(default=0, description="Within this many blocks across, it had all the land to look at.")
    busy: bool = Field(default=False, description="It is carrying out an order, which steps would have to wait for.")
