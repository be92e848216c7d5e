"""All that is known of a deal. Only the pure functions of bargaining.py and fulfilment.py move it on."""

from datetime import datetime
from typing import Any, Literal, Self

from pydantic import Field

from minehive_coop.social.actions.build import BuildAction
from minehive_coop.social.actions.escort import FollowAction
from minehive_coop.social.deals.terms import CEDE, Side, StoredAction
from minehive_proto.agents.messages import Caller
from minehive_proto.basics import Items, Message
from minehive_proto.cooperation.deals import OPEN_DEAL, DealStatus, DealView, ObligationStatus, ObligationView

# A mishap is the failure of a bot of ours that had the goods and tried.
Blame = Literal["doer", "mishap", "receiver", "nobody"]


class Amendable(Message):
    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Round(Amendable):
    """Terms as their author sees them."""

    by: str
    give: Side
    want: Side
    first: str | None = None
    """Who delivers first. None is for two bots of ours that trust each other."""
    seconds: int | None = None

    def turned(self, by: str) -> "Round":
        return self.but(by=by, give=self.want, want=self.give)


class Pledge(Message):
    """How a bot of ours will meet its side."""

    held: Items = Field(default={})
    """Promised from its stock."""
    makes: list[StoredAction] = Field(default=[])
    prices: dict[str, float] = Field(default={})
    """What one of each item in the terms is worth to it, in seconds. A site is listed under `CEDE`."""


class Obligation(Amendable):
    party: str
    purpose: Literal["make", "deliver", "refund"]
    task: StoredAction
    status: ObligationStatus = "waiting"
    job: str | None = None
    attempt: int = 1
    seconds: float = 0
    deadline: datetime | None = None
    delivered: int = 0
    has_tossed: bool = False
    """Items left the bot, whether or not they were seen to arrive."""
    blame: Blame = "nobody"
    reason: str = ""

    @property
    def is_open(self) -> bool:
        return self.status in ("waiting", "due")

    @property
    def is_cession(self) -> bool:
        return self.task.name == CEDE

    @property
    def key(self) -> str | None:
        """By which its result is known."""
        return f"site of {self.party}" if self.is_cession else self.job

    @property
    def amount(self) -> int:
        """Of items or blocks; 1 for work that has neither."""
        return sum(self.task.needs.values()) or 1


class Deal(Amendable):
    id: str
    ref: str
    """Its id in chat, which a foreign sender chooses."""
    sender: str
    target: str
    foreigner: str | None
    """The party that is no bot of ours."""
    caller: Caller
    """Whoever last had a say in it from outside. The bots answer with that authority."""
    whisper: bool = False
    status: DealStatus = "negotiating"
    reason: str = ""
    rounds: list[Round]
    pledges: dict[str, Pledge] = Field(default={})
    obligations: list[Obligation] = Field(default=[])
    has_begun: bool = False
    halted: str = ""
    """Why nothing more falls due."""
    made_at: datetime
    deadline: datetime
    """Of the round, and once struck of the whole."""

    @property
    def is_open(self) -> bool:
        return self.status in OPEN_DEAL

    @property
    def parties(self) -> tuple[str, str]:
        return self.sender, self.target

    @property
    def bots(self) -> list[str]:
        return [party for party in self.parties if party != self.foreigner]

    @property
    def terms(self) -> Round:
        return self.rounds[-1]

    @property
    def turn(self) -> str:
        return self.other(self.terms.by)

    @property
    def names_a_place(self) -> bool:
        return any(side.site or isinstance(side.task, BuildAction) for side in (self.terms.give, self.terms.want))

    def other(self, party: str) -> str:
        return self.target if party == self.sender else self.sender

    def side_of(self, party: str) -> Side:
        return self.terms.give if party == self.terms.by else self.terms.want

    def deliveries(self, party: str) -> list[Obligation]:
        return [each for each in self.obligations if each.party == party and each.purpose == "deliver"]

    def share_delivered(self, party: str) -> float:
        """By value, so that trifles in the terms do not outweigh the goods."""
        whole = self._value_owed(party)
        return self._value_delivered(party) / whole if whole else 0

    @property
    def balance(self) -> float:
        """The seconds' worth that the foreigner has given beyond what it got. Credit counts from when it is offered."""
        if not self.foreigner:
            return 0
        bot = self.other(self.foreigner)
        if self.is_open:
            is_on_credit = bot in self.pledges and self.terms.first == bot
            side = self.side_of(bot)
            return -sum(self._price(item) * n for item, n in (side.items | side.materials).items()) * is_on_credit
        refunded = sum(self._price_of(each) * each.delivered for each in self.obligations if each.purpose == "refund")
        dodged = [each for each in self.deliveries(bot) if each.has_tossed and each.blame == "receiver"]
        lost = sum(self._price_of(each) * (each.amount - each.delivered) for each in dodged)  # perhaps to a friend
        surplus = self._value_delivered(self.foreigner) - refunded - self._value_delivered(bot) - lost
        return max(surplus, 0) if self.status == "kept" else surplus

    def _value_owed(self, party: str) -> float:
        return sum(self._price_of(each) * each.amount for each in self.deliveries(party))

    def _value_delivered(self, party: str) -> float:
        return sum(self._price_of(each) * each.delivered for each in self.deliveries(party))

    def _price_of(self, each: Obligation) -> float:
        """Of one unit of its amount."""
        if each.is_cession:
            return self._price(CEDE)
        action = each.task
        return action.seconds if isinstance(action, FollowAction) else sum(map(self._price, action.needs))

    def _price(self, item: str) -> float:
        return max((pledge.prices.get(item, 1) for pledge in self.pledges.values()), default=1)

    def view(self) -> DealView:
        rounds = [dict(each) | {"give": str(each.give), "want": str(each.want)} for each in self.rounds]
        obligations = [
            ObligationView(text=("refund: " if o.purpose == "refund" else "") + o.task.describe(), **dict(o))
            for o in self.obligations
        ]
        return DealView.model_validate(dict(self) | {"rounds": rounds, "obligations": obligations})
