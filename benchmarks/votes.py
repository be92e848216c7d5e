"""Level 5, simulated: do votes weighted by learned trust pick the better option more often than equal votes?

    python -m benchmarks.votes [--seeds 200]

No game runs. The trust and the tally are the product's own functions; the rest is assumed:
- Ten bots, three of them unreliable, start as strangers. Before each of 40 votes, each bot gives its word once, to a
  random other, over 1 to 16 of one of eight items. A reliable one keeps it 95% of the time and else fails. An
  unreliable one keeps it 50% of the time, fails 40% and betrays 10%. A bot that is shut out gives no word.
- A vote has two options, in random order. A reliable voter picks the better one 75% of the time, independently.
- Votes leave no record, so weights help only so far as unreliable traders are also the unreliable voters. In the
  "unrelated" rows the two groups are drawn apart, and in the "opposed" row they do not overlap.
"""

import argparse
import random
import statistics
from datetime import UTC, datetime

from minehive_coop.social.votes import transitions
from minehive_proto.agents.messages import API_CALLER
from minehive_proto.cooperation.trust import TrustScore
from minehive_proto.cooperation.votes import CastBallot, Vote
from minehive_proto.policies import Deed, Record
from minehive_reputation.beta import judge

BOTS = [f"bot{number}" for number in range(10)]
UNRELIABLE = 3
VOTES = 40
ITEMS = ("oak_log", "cobblestone", "coal", "iron_ingot", "bread", "stick", "torch", "sand")
RELIABLE_ACCURACY = 0.75
NOW = datetime(2030, 1, 1, tzinfo=UTC)
# How record and voting are related, and how often an unreliable voter picks the better option.
CASES = (("linked", 0.5), ("linked", 0.25), ("unrelated", 0.5), ("unrelated", 0.25), ("opposed", 0.5))


def play(seed: int, link: str, accuracy: float) -> tuple[float, float]:
    """The share of the same ballots that chose well: with weights, and without."""
    chance = random.Random(seed)
    bad_traders = chance.sample(BOTS, UNRELIABLE)
    among = {"linked": bad_traders, "unrelated": BOTS, "opposed": [b for b in BOTS if b not in bad_traders]}[link]
    bad_voters = chance.sample(among, UNRELIABLE)
    deeds: dict[str, list[Deed]] = {bot: [] for bot in BOTS}
    received: dict[str, list[Deed]] = {bot: [] for bot in BOTS}
    strangers = learned = {bot: TrustScore() for bot in BOTS}
    weighted = equal = 0
    for _ in range(VOTES):
        for bot in BOTS:
            if learned[bot].shut_out:
                continue
            partner = chance.choice([other for other in BOTS if other != bot])
            odds = (50, 40, 10) if bot in bad_traders else (95, 5, 0)
            (kind,) = chance.choices(("kept", "failed", "betrayed"), odds)
            items = {chance.choice(ITEMS): chance.randint(1, 16)}
            deeds[bot].insert(0, Deed(partner, kind, items))
            if kind == "kept":
                received[partner].insert(0, Deed(bot, kind, items))
        learned = {bot: TrustScore(**vars(judge(Record(bot, tuple(deeds[bot]), tuple(received[bot]))))) for bot in BOTS}
        vote = _voted(chance, {bot: accuracy if bot in bad_voters else RELIABLE_ACCURACY for bot in BOTS})
        weighted += transitions.close(vote, NOW, learned).winner == "better"
        equal += transitions.close(vote, NOW, strangers).winner == "better"
    return weighted / VOTES, equal / VOTES


def _voted(chance: random.Random, accuracies: dict[str, float]) -> Vote:
    ballots = [
        CastBallot(voter=bot, kind="bot", option="better" if chance.random() < right else "worse", ground="observation")
        for bot, right in accuracies.items()
    ]
    options = chance.sample(["better", "worse"], 2)
    setting = {"id": "0", "topic": "goal", "caller": API_CALLER, "chair": BOTS[0], "electorate": BOTS, "deadline": NOW}
    return Vote(**setting, options=options, ballots=ballots)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seeds", type=int, default=200)
    seeds = range(max(2, parser.parse_args().seeds))
    print(f"{len(seeds)} seeds of {VOTES} votes. The gain is in points, with its 95% interval over the seeds.")
    for link, accuracy in CASES:
        weighted, equal = zip(*(play(seed, link, accuracy) for seed in seeds), strict=True)
        gains = [100 * (ours - control) for ours, control in zip(weighted, equal, strict=True)]
        margin = 1.96 * statistics.stdev(gains) / len(gains) ** 0.5
        print(
            f"{link:9}  unreliable voters right {accuracy:.0%}:  weighted {statistics.mean(weighted):.1%}"
            f"  equal {statistics.mean(equal):.1%}  gain {statistics.mean(gains):+.1f} ± {margin:.1f}"
        )


if __name__ == "__main__":
    main()
