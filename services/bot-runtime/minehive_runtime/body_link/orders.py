"""What Python tells the Node side."""

from typing import Any, Literal

from pydantic import Field

from minehive_proto.agents.areas import Area
from minehive_proto.agents.messages import Account
from minehive_proto.basics import Address, Items, Message, new_id
from minehive_proto.cooperation.claims import Target
from minehive_proto.profiles.profile import Kept, Movement
from minehive_proto.world.belongings import Belonging, BelongingRef, Permit
from minehive_proto.world.marks import LandMarks
from minehive_runtime.body_link.frames import Transfer


class Policy(Message):
    movement: Movement = Movement()
    areas: list[Area] = Field(default=[])


class ForBody(Message):
    bot: str


class Join(Address, ForBody):
    op: Literal["join"] = "join"
    route: Address = Field(description="Where the server listens, which an SRV record may have said.")
    version: str
    materials: dict[str, str]
    fuels: Items = Field(description="For how many ticks one of each burns.")
    smelts_into: dict[str, str]
    policy: Policy
    kept: list[Kept]
    marks: LandMarks
    account: Account | None
    commands: list[str]
    transfer: Transfer | None


class Leave(ForBody):
    op: Literal["leave"] = "leave"


class SetPolicy(ForBody):
    op: Literal["policy"] = "policy"
    policy: Policy


class Say(ForBody):
    op: Literal["chat"] = "chat"
    line: str


class Answered(ForBody):
    """An order that gets one result, under its id."""

    id: str = Field(default_factory=new_id)


class Traits(Message):
    """Those of a skill's traits that the body heeds."""

    is_handover: bool
    awaits_drops: bool
    is_pastime: bool
    ignores_claims: bool
    fits_in_shelter: bool
    shapes_land: bool
    posts_bot: bool
    roams: bool


class Act(Answered):
    op: Literal["act"] = "act"
    skill: str
    args: dict[str, Any] = Field(description="The skill's own, and what it left for itself when it was interrupted.")
    traits: Traits
    permit: Permit | None
    needed: list[str] | None
    timeout_ms: int
    cheat: bool


class Cancel(ForBody):
    op: Literal["cancel"] = "cancel"
    id: str


class Ask(Answered):
    op: Literal["ask"] = "ask"
    query: str
    args: dict[str, Any]


class Program(Message):
    code: str
    skills: list[str]
    withheld: list[str]


class AdvanceCode(Answered):
    """Starts a program in the sandbox, or gives it what its last call returned."""

    op: Literal["code"] = "code"
    run: str
    program: Program | None
    value: Any


class EndCode(ForBody):
    op: Literal["end_code"] = "end_code"
    run: str


class ShownClaim(Message):
    holder: str
    target: Target
    guest: bool
    ms: float = Field(description="Until it runs out.")


class ShowClaims(Message):
    op: Literal["claims"] = "claims"
    claims: list[ShownClaim]
    peers: list[str]


class ClaimsOff(Message):
    op: Literal["claims_off"] = "claims_off"


class ShowSwarm(Message):
    op: Literal["swarm"] = "swarm"
    names: list[str]


class ShowBelongings(Message):
    op: Literal["belongings"] = "belongings"
    changed: list[Belonging]
    gone: list[BelongingRef]


Order = (
    Join | Leave | SetPolicy | Say | Act | Cancel | Ask | AdvanceCode | EndCode
    | ShowClaims | ClaimsOff | ShowSwarm | ShowBelongings
)  # fmt: skip
