"""Messages about what the models have cost. Money is in US dollars, and a day is a UTC day."""

from typing import Literal

from pydantic import Field

from minehive_proto.basics import BotName, Message, Text

MAX_LISTED = 200


class UsageQuery(Message):
    days: int | None = Field(
        default=None, ge=1, le=36_500, description="Count today and the days before. Default: all."
    )
    agent: BotName | None = Field(default=None, description="Count this agent's calls only.")
    goal: Text | None = Field(default=None, description="Count this goal's calls only.")


class Spend(Message):
    calls: int = 0
    prompt_tokens: int = 0
    reply_tokens: int = 0
    dollars: float = 0
    unpriced_calls: int = Field(default=0, description="Calls whose price is unknown, and so is not in `dollars`.")


class Budget(Message):
    """A limit on the whole swarm, whatever the query asked for."""

    setting: str = Field(description="The variable that sets it.")
    unit: Literal["dollars", "tokens"]
    limit: float
    used: float


class Usage(Message):
    """Each breakdown has the dearest first, and at most 200 entries. A call may belong to no agent or no goal."""

    total: Spend
    agents: dict[str, Spend]
    goals: dict[str, Spend]
    models: dict[str, Spend]
    budgets: list[Budget]
