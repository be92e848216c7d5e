"""Trust as a Beta reputation with decay: a pure function of someone's record."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable

from minehive_proto.policies import Deed, Record, Trust

PRIOR = 2.0  # of good and of bad, so that a stranger has 0.5 and one event decides little
COSTS = {"failed": 0.5, "betrayed": 2.5}
SHUT_OUT_BELOW = 0.3
HALF_LIFE_HOURS = 7 * 24
REPEAT = 0.7  # of the deed before it, so that no one partner can vouch without end
WASH = 0.05  # what is left of a deed whose items came back
OUTSIDERS = 0.15
OWN_EXPERIENCE = 1.5


def judge(record: Record) -> Trust:
    counted = evidence(record)
    overall = _score(counted)
    score = _score(
        n * (OWN_EXPERIENCE if d.partner == record.asker else 1) for d, n in zip(record.deeds, counted, strict=True)
    )
    shut_out = min(overall, score) < SHUT_OUT_BELOW
    # 0.1 for a stranger, and steep around there: 0.05 after one failure, 0.6 at a score of 0.7.
    weight = score**3 / (score**3 + 9 * (1 - score) ** 3)
    return Trust(score, 0.0 if shut_out else weight, shut_out)


def evidence(record: Record) -> list[float]:
    """What each deed counts: for the subject if positive, against it if negative."""
    deeds = record.deeds
    given, received = _goods(deeds), _goods(record.received)
    # Each betrayal halves all good deeds, so that no stock of them pays for a career of theft.
    doubt = 0.5 ** math.fsum(_fade(deed) for deed in deeds if deed.kind == "betrayed" and not deed.outsider)
    counted = [
        _fade(deed) * (-COSTS[deed.kind] if deed.kind in COSTS else doubt * _worth(deed, given, received))
        for deed in deeds
    ]
    successes: dict[str, list[float]] = defaultdict(list)
    for deed in deeds:
        if deed.kind not in COSTS and not deed.outsider:
            successes[deed.partner].append(_fade(deed))
    series: dict[tuple[str | None, bool], list[int]] = defaultdict(list)
    for index, deed in enumerate(deeds):
        if deed.outsider:  # all of them share one small voice
            counted[index] *= OUTSIDERS
            series[None, deed.kind in COSTS].append(index)
        elif deed.kind == "failed":
            counted[index] *= _discount(math.fsum(successes[deed.partner]))
        elif deed.kind not in COSTS:
            series[deed.partner, False].append(index)
    for indices in series.values():
        for rank, index in enumerate(sorted(indices, key=lambda index: -abs(counted[index]))):
            counted[index] *= REPEAT**rank
    return counted


def _discount(successes: float) -> float:
    """What repetition leaves of an average good deed for one partner. A failure with it shrinks just as much."""
    return (1 - math.pow(REPEAT, successes)) / ((1 - REPEAT) * successes) if successes > 1 else 1


def _score(counted: Iterable[float]) -> float:
    amounts = list(counted)
    return (PRIOR + math.fsum(n for n in amounts if n > 0)) / (2 * PRIOR + math.fsum(map(abs, amounts)))


def _fade(deed: Deed) -> float:
    return math.pow(0.5, deed.hours_ago / HALF_LIFE_HOURS)


def _goods(deeds: Iterable[Deed]) -> Counter[tuple[str, str]]:
    goods: Counter[tuple[str, str]] = Counter()
    for deed in deeds:
        if deed.kind not in COSTS:
            goods.update({(deed.partner, item): count for item, count in deed.items.items()})
    return goods


def _worth(deed: Deed, given: Counter[tuple[str, str]], received: Counter[tuple[str, str]]) -> float:
    """0.2 without items, 0.4 for one and 1 from fifteen on, less the share that the partner gave back."""
    total = sum(deed.items.values())
    returned = math.fsum(
        count / total * min(1, received[deed.partner, item] / given[deed.partner, item])
        for item, count in deed.items.items()
    )
    return min(1, (1 + math.log2(1 + total)) / 5) * (1 - (1 - WASH) * returned)
