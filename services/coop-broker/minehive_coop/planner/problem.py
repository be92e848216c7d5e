"""What the planner is asked, and its two answers."""

from pydantic import Field

from minehive_proto.basics import Items, Message, Position
from minehive_proto.steps import Deposit, Step


class Worker(Message):
    name: str
    position: Position
    inventory: Items


class Problem(Message):
    goal: Items
    workers: list[Worker]
    deposits: list[Deposit]
    tables: list[Position] = Field(description="Crafting tables that already stand.")
    holder: str | None = Field(default=None, description="Who must end up with the goal; unset, the planner chooses.")


class Plan(Message):
    steps: list[Step]
    holder: str
    estimate_seconds: float


class Impossible(Message):
    missing: Items = Field(description="What would make the goal possible; empty if the cause is not a lack of items.")
    reason: str
