"""Messages and subjects about deals."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from minehive_proto.agents.messages import Caller
from minehive_proto.basics import BotName, Ending, Message, Text
from minehive_proto.calls import Call

DEAL_LEVEL = 3
OPEN_DEAL = ("negotiating", "struck")

DealStatus = Literal["negotiating", "struck", "kept", "failed", "betrayed", "refused", "timed_out", "interrupted"]
ObligationStatus = Literal["waiting", "due", "dropped"] | Ending
Written = Text | Annotated[dict[Text, Annotated[int, Field(strict=True)]], Field(max_length=36)]
Seconds = Annotated[int, Field(ge=5, le=3600)]


class NewDeal(Message):
    model_config = ConfigDict(extra="forbid")

    sender: BotName = Field(description="The bot of the swarm that makes the offer.")
    target: BotName = Field(description="A bot or a player. From level 4, `anyone` is the most trusted bot that can.")
    give: Written = Field(description='Such as "5 iron_ingot", "build 5x2 cobblestone" or {"bread": 3}.')
    want: Written
    first: BotName | None = Field(default=None, description="Who delivers first. Unset, trust decides.")
    seconds: Seconds | None = Field(default=None, description="For each obligation, from when it is due.")


class Offering(Message):
    deal: NewDeal
    caller: Caller


class RoundView(Message):
    by: str
    give: str
    want: str
    first: str | None
    seconds: int | None


class ObligationView(Message):
    party: str
    text: str
    status: ObligationStatus
    reason: str
    delivered: int = Field(description="Items that were seen to arrive, or blocks that stand.")
    deadline: datetime | None = Field(description="Set once it is due.")


class DealView(Message):
    id: str
    sender: str
    target: str
    status: DealStatus
    reason: str
    rounds: list[RoundView]
    obligations: list[ObligationView]
    made_at: datetime


class DealRef(Message):
    id: Text


class DealQuery(Message):
    party: Text | None = None
    before: Text | None = None
    limit: int = Field(ge=1, le=200)


class Deals(Message):
    deals: list[DealView]


ADD_DEAL = Call("coop.add_deal", Offering, DealView, "Have a bot make an offer.", 90)
GET_DEAL = Call("coop.get_deal", DealRef, DealView, "Show a deal with its rounds and obligations.")
LIST_DEALS = Call("coop.list_deals", DealQuery, Deals, "List the latest deals.")
CANCEL_DEAL = Call("coop.cancel_deal", DealRef, DealView, "Call a deal off.", 20)
