"""From ballots and trust to a winner."""

import math
from collections.abc import Mapping, Sequence

from minehive_proto.cooperation.trust import TrustScore
from minehive_proto.cooperation.votes import CastBallot
from minehive_proto.policies import Poll

STRANGER_BELOW = 0.25
STRANGERS_SHARE = 0.5  # of one average bot
KNOWN_GUESTS_SHARE = 0.4  # of all the bots
DIGITS = 6


def weigh(ballots: Sequence[CastBallot], standings: Mapping[str, TrustScore]) -> list[CastBallot]:
    """Names cost nothing, so guests share a limit: however many they are, they cannot outvote bots that agree."""
    weights = {b.voter: 0 if standings[b.voter].shut_out else standings[b.voter].weight for b in ballots}
    choosing = [ballot for ballot in ballots if ballot.option is not None]
    bots = [weights[ballot.voter] for ballot in choosing if ballot.kind == "bot"]
    guests = {ballot.voter for ballot in choosing if ballot.kind == "guest"}
    strangers = {name for name in guests if weights[name] < STRANGER_BELOW}
    for names, limit in (
        (strangers, STRANGERS_SHARE * math.fsum(bots) / max(1, len(bots))),
        (guests - strangers, KNOWN_GUESTS_SHARE * math.fsum(bots)),
    ):
        if (together := math.fsum(weights[name] for name in names)) > limit:
            weights |= {name: weights[name] * limit / together for name in names}
    return [ballot.model_copy(update={"weight": round(weights[ballot.voter], DIGITS)}) for ballot in ballots]


def totals(poll: Poll) -> dict[str, float]:
    return {
        option: round(math.fsum(ballot.weight for ballot in poll.ballots if ballot.option == option), DIGITS)
        for option in poll.options
    }


def heaviest(poll: Poll) -> str | None:
    """Of equals, the one that was listed first. None if no option has any weight."""
    weights = totals(poll)
    winner = max(poll.options, key=weights.__getitem__)
    return winner if weights[winner] else None
