"""Bots that have something in hand which comes before the hive's steps."""

from collections.abc import Mapping, Sequence

from minehive_proto.agents.messages import AgentReport

MOST_NAMED = 3


def among(reports: Sequence[AgentReport], goal_seconds: float) -> dict[str, str]:
    """What each such bot is busy with, unless that gives way to a goal of this age."""
    return {each.name: each.holdup.label for each in reports if each.holdup and not each.holdup.gives_way(goal_seconds)}


def told(awaited: Mapping[str, str]) -> str:
    if not awaited:
        return ""
    named = ", and for ".join(f"{bot}, who is busy with {what}" for bot, what in sorted(awaited.items())[:MOST_NAMED])
    return f"Waiting for {named}. The goal goes on when that is over, or when a short order replaces it."
