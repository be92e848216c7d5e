"""One of each policy. Try them with: minehive up --policy examples/policies.py"""

from collections import Counter

from minehive_proto.policies import Answer, Motion, Offer, Poll, Record, Trust


def negotiate(offer: Offer) -> Answer | None:
    """Keep every diamond. All other offers are left to the default."""
    if "diamond" in offer.give.items:
        return Answer("reject", reason="I never part with diamonds.")
    return None


def ballot(motion: Motion) -> str | None:
    """Be ambitious: vote for the hardest goal within reach."""
    if motion.topic == "goal" and motion.costs:
        return max(motion.costs, key=lambda option: motion.costs[option])
    return None


def tally(poll: Poll) -> str | None:
    """Switch the hive off if any bot or player with some weight asks for it."""
    if poll.topic == "hive" and any(each.option == "off" and each.weight > 0 for each in poll.ballots):
        return "off"
    return None


def trust(record: Record) -> Trust:
    """Never forgive: the share of promises kept, and out after one betrayal."""
    kinds = Counter(deed.kind for deed in record.deeds)
    score = (1 + kinds["kept"] + kinds["fulfilled"]) / (2 + len(record.deeds))
    return Trust(score=score, weight=score, shut_out=kinds["betrayed"] > 0)
