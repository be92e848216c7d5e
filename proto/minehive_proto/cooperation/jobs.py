"""Messages and subjects about jobs: work that one does for another, checked against the world."""

from typing import Any, Literal

from pydantic import Field

from minehive_proto.agents.messages import AgentRef, Empty
from minehive_proto.basics import Items, Message, Position
from minehive_proto.hive.goals import StepEnded
from minehive_proto.subjects import Call

Part = Literal["do", "catch", "watch"]


class JobOrder(Message):
    agent: AgentRef
    id: str
    part: Part = Field(description="Do the work, catch what a bot of ours tosses, or watch a foreign doer.")
    action: str
    params: dict[str, Any]
    other: str | None = Field(description="The beneficiary, or else the doer.")
    other_at: Position | None = Field(description="Where it was when the job began, if it is a bot of ours.")
    seconds: float


class Situation(Message):
    position: Position
    inventory: Items
    in_use: Items = Field(description="What its action in hand and its own goal need.")
    order: str | None = Field(description="The command that it is carrying out.")
    players: list[str] = Field(description="Everyone on the server.")
    in_view: dict[str, Position]


class CellQuery(Message):
    agent: AgentRef
    cells: list[tuple[int, int, int]]


class CellContents(Message):
    blocks: list[str | None] = Field(description="One for each cell; none where the bot cannot see.")


SITUATION = Call("runtime.{runtime}.situation", AgentRef, Situation, "Tell what a bot carries and is busy with.")
READ_CELLS = Call("runtime.{runtime}.read_cells", CellQuery, CellContents, "Tell which blocks stand in some cells.")
START_JOB = Call("runtime.{runtime}.start_job", JobOrder, Empty, "Begin a bot's part of a job, once per id.", 3)
JOB_ENDED = Call("coop.job_ended", StepEnded, Empty, "Store the outcome of a bot's part; repeats change nothing.")
