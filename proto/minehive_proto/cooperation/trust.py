"""Messages and subjects about trust."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from minehive_proto.agents.messages import Empty
from minehive_proto.basics import Items, Message, Text
from minehive_proto.calls import Call


class Conduct(Message):
    """The data of a `trust.observed` event: what the world showed of someone's word. Refusing is no conduct."""

    subject: Text = Field(description="The bot or player who gave their word.")
    observer: Text = Field(description="To whom it was given.")
    kind: Literal["fulfilled", "kept", "failed", "betrayed"]
    items: Items = Field(default={}, description="Those that the subject handed over, or owed.")
    source: str = Field(description="Such as `request 12ab` or `deal 34cd`.")
    outsider: bool = Field(default=False, description="The observer is a player or a foreign bot, and counts little.")


class TrustQuery(Message):
    names: list[Text]
    observer: Text | None = Field(default=None, description="Whose own experience counts for more.")


class TrustScore(Message):
    score: float = Field(default=0.5, description="From 0 to 1; 0.5 for a stranger.")
    events: int = 0
    weight: float = Field(default=0.1, description="Of its vote, from 0 to 1. A new name has little.")
    shut_out: bool = Field(default=False, description="It is ignored in negotiations.")


class Standings(Message):
    by_name: dict[str, TrustScore] = Field(description="One for each name, spelt as it was asked.")


class Reputation(TrustScore):
    name: str


class Reputations(Message):
    reputations: list[Reputation]


class Subject(Message):
    name: Text


class Evidence(Conduct):
    id: str
    at: datetime
    counts: float | None = Field(description="What it adds to the good or, if negative, the bad. None under a policy.")


class Explanation(Reputation):
    text: str
    by_observer: dict[str, float] = Field(description="The score in the eyes of each bot that has dealt with it.")
    history: list[Evidence] = Field(description="The events that the score is made of, newest first.")


REPUTATION_READY = Call("reputation.ready", Empty, Empty, "Answer if the database is there.", 2)
LIST_REPUTATIONS = Call("reputation.list", Empty, Reputations, "List the swarm and those lately dealt with.", 15)
EXPLAIN_REPUTATION = Call("reputation.explain", Subject, Explanation, "Explain a score by its events.")
TRUST = Call("reputation.trust", TrustQuery, Standings, "Tell how far these are trusted.", 2)
