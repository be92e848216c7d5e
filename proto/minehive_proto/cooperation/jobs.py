"""Messages and subjects about jobs: work that one does for another, checked against the world."""

from typing import Literal

from pydantic import Field

from minehive_proto.agents.messages import AgentRef, Empty
from minehive_proto.basics import Items, Message, Place, Position
from minehive_proto.calls import Call
from minehive_proto.hive.goals import StepEnded
from minehive_proto.skills.catalogue import NamedSkill


class Perform(Message):
    kind: Literal["perform"] = "perform"
    skill: NamedSkill


class Escort(Message):
    """Walk up to a player, and then stay near for so long."""

    kind: Literal["escort"] = "escort"
    player: str
    seconds: int
    fights: bool = Field(description="It fights the monsters that come close.")


class AwaitItems(Message):
    kind: Literal["await_items"] = "await_items"
    giver: str
    items: Items


class AwaitBlocks(Message):
    kind: Literal["await_blocks"] = "await_blocks"
    block: str
    cells: list[tuple[int, int, int]]


Part = Perform | Escort | AwaitItems | AwaitBlocks


class JobOrder(Message):
    agent: AgentRef
    id: str
    label: str
    part: Part = Field(discriminator="kind")
    keep: list[str] = Field(description="Items that the bot's modes leave alone meanwhile.")
    other_at: Position | None = Field(description="Where to look first for a bot of ours that is out of sight.")
    seconds: float


class Situation(Message):
    position: Place
    inventory: Items
    in_use: Items = Field(description="What its action in hand and its own goal need.")
    order: str | None = Field(description="The command that it is carrying out.")
    players: list[str] = Field(description="Everyone on the server.")
    in_view: dict[str, Position]


SITUATION = Call("runtime.{runtime}.situation", AgentRef, Situation, "Tell what a bot carries and is busy with.")
START_JOB = Call("runtime.{runtime}.start_job", JobOrder, Empty, "Begin a bot's part of a job, once per id.", 3)
JOB_ENDED = Call("coop.job_ended", StepEnded, Empty, "Store the outcome of a bot's part; repeats change nothing.")
