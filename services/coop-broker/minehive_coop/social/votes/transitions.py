"""A vote's transitions. Each returns the vote unchanged if it has nothing to do, so repeats are harmless."""

from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from typing import get_args

from minehive_coop.social.votes import tally
from minehive_proto.basics import Ending
from minehive_proto.cooperation.trust import TrustScore
from minehive_proto.cooperation.votes import CastBallot, Ground, Vote
from minehive_proto.faults import Fault
from minehive_proto.policies import Ballot, Poll

MAX_GUESTS = 100
# A result that our own outage has held up for longer would come as a surprise.
GRACE = timedelta(minutes=2)
_GROUNDS = get_args(Ground)


def cast(vote: Vote, ballot: CastBallot, now: datetime) -> Vote:
    if vote.status != "open" or now >= vote.deadline:
        raise Fault("conflict", f"Vote {vote.id} has closed.")
    if ballot.kind == "bot" and ballot.voter not in vote.electorate:
        raise Fault("conflict", f"{ballot.voter} was not online at level 5 when vote {vote.id} was called.")
    earlier = next((each for each in vote.ballots if each.voter.lower() == ballot.voter.lower()), None)
    if earlier and _GROUNDS.index(ballot.ground) <= _GROUNDS.index(earlier.ground):
        if ballot.ground == "word" and ballot.option != earlier.option:
            raise Fault("conflict", f"{earlier.voter} has voted for {earlier.option}, and that ballot stands.")
        return vote
    if ballot.kind == "guest" and sum(each.kind == "guest" for each in vote.ballots) >= MAX_GUESTS:
        raise Fault("conflict", f"Vote {vote.id} has {MAX_GUESTS} guests' ballots, and takes no more.")
    return vote.model_copy(update={"ballots": [*(each for each in vote.ballots if each is not earlier), ballot]})


def close(
    vote: Vote,
    now: datetime,
    standings: Mapping[str, TrustScore],
    decide: Callable[[Poll], str | None] = tally.heaviest,
) -> Vote:
    """The vote stays open past its deadline while a voter is missing from `standings`."""
    if vote.status != "open" or now < vote.deadline:
        return vote
    if now > vote.deadline + GRACE:
        return end(
            vote, "interrupted", "It could not be counted and carried out in time: a part of the swarm was down."
        )
    if any(ballot.voter not in standings for ballot in vote.ballots):
        return vote
    ballots = tally.weigh(vote.ballots, standings)
    chosen = tuple(Ballot(each.voter, each.option, each.weight or 0) for each in ballots if each.option is not None)
    poll = Poll(vote.topic, tuple(vote.options), chosen)
    vote = vote.model_copy(update={"ballots": ballots, "totals": tally.totals(poll)})
    present = sum(ballot.kind == "bot" for ballot in ballots)
    if 2 * present <= len(vote.electorate):
        return end(vote, "timed_out", f"No quorum: {present} of {len(vote.electorate)} bots cast a ballot.")
    if (winner := decide(poll)) is None:
        return end(vote, "failed", "No trusted bot was for any option.")
    return end(vote.model_copy(update={"winner": winner}), "done", f"The swarm chose {winner}.")


def hand_on(vote: Vote) -> Vote:
    """A vote that has led to a goal or a job is not over before that is."""
    return vote.model_copy(update={"status": "running"}) if vote.status == "done" and (vote.goal or vote.job) else vote


def conclude(vote: Vote, status: Ending, reason: str) -> Vote:
    """With the ending of its goal or job."""
    ending = {"status": status, "reason": f"{vote.reason} {reason}".strip()}
    return vote.model_copy(update=ending) if vote.status == "running" else vote


def end(vote: Vote, status: Ending, reason: str) -> Vote:
    return vote.model_copy(update={"status": status, "reason": reason}) if vote.status == "open" else vote
