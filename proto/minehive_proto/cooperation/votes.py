"""Messages and subjects about votes."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from minehive_proto.agents.messages import Caller
from minehive_proto.basics import BotName, Ending, Message, Text
from minehive_proto.calls import Call
from minehive_proto.policies import Topic

VOTING_LEVEL = 5

# A ballot replaces the voter's earlier one only if its ground is further to the right.
Ground = Literal["observation", "model", "policy", "word"]
Phrase = Annotated[Text, Field(max_length=200)]


class NewVote(Message):
    model_config = ConfigDict(extra="forbid")

    topic: Topic
    options: list[Phrase] = Field(
        default=[], max_length=8, description='Goals ("16 torch") or sites ("10 64 -3"). The first wins a tie.'
    )
    build: Phrase = Field(default="", description='What goes on the site, such as "wall 5x3 cobblestone".')
    seconds: float = Field(default=20, ge=2, le=600, description="Until it closes.")


class VoteCall(Message):
    caller: Caller
    bot: BotName | None = Field(description="The one that calls it for the caller.")
    vote: NewVote


class CastBallot(Message):
    voter: str
    kind: Literal["bot", "operator", "guest"]
    option: str | None = Field(description="None is an abstention.")
    ground: Ground
    reason: str = ""
    weight: float | None = Field(default=None, description="Set when the vote closes.")


class Vote(Message):
    id: str
    topic: Topic
    options: list[str]
    build: str = ""
    caller: Caller
    chair: str = Field(description="The bot that announces it.")
    electorate: list[str] = Field(description="The level-5 bots online at the call. Over half must cast a ballot.")
    deadline: datetime
    status: Literal["open", "running"] | Ending = Field(
        default="open", description="While its result is carried out it is `running`, and then it ends as that does."
    )
    reason: str = ""
    ballots: list[CastBallot] = Field(default_factory=list)
    totals: dict[str, float] = Field(default_factory=dict)
    winner: str | None = None
    goal: str | None = Field(default=None, description="The id of the goal that carries out the result.")
    job: str | None = Field(default=None, description="The id of the job that carries out the result.")
    job_progress: str | None = Field(default=None, description="Its status and reason, when one vote is asked for.")


class Votes(Message):
    votes: list[Vote] = Field(description="Newest first.")


class VoteQuery(Message):
    before: Text | None = Field(default=None, description="A vote's id: only the older ones, for the next page.")
    limit: int = Field(default=50, ge=1, le=100)


class VoteRef(Message):
    id: Text


class BotBallot(Message):
    bot: BotName
    vote: Text
    option: Text


CALL_VOTE = Call("coop.call_vote", VoteCall, Vote, "Open a vote.")
CAST_BALLOT = Call("coop.cast_ballot", BotBallot, Vote, "Cast the ballot that a bot was told to.")
GET_VOTE = Call("coop.get_vote", VoteRef, Vote, "Show a vote with its ballots.")
LIST_VOTES = Call("coop.list_votes", VoteQuery, Votes, "List the latest votes.")
CANCEL_VOTE = Call("coop.cancel_vote", VoteRef, Vote, "End a vote as interrupted.")
