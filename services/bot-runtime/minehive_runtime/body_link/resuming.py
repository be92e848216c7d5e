"""The one outcome of a skill that has run in parts."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from minehive_proto.basics import Outcome, describe_items


def combine(parts: Sequence[Outcome], last: Outcome, tallies: Sequence[str]) -> Outcome:
    """`last`, with what the interrupted parts before it achieved."""
    totals: dict[str, Any] = {}
    for name in tallies:
        if any(part.data.get(name) for part in parts):
            values = [part.data[name] for part in (*parts, last) if part.data.get(name)]
            totals[name] = dict(sum(map(Counter, values), Counter())) if isinstance(values[0], dict) else sum(values)
    text = last.text
    if totals:
        told = (f"{name} {describe_items(n) if isinstance(n, dict) else n}" for name, n in totals.items())
        text += f" In all, with the work before an interruption: {'; '.join(told)}."
    # A part that gives an account of its own has the last word on what is unknown.
    stale = ("rest", "code", "unknown") if last.data.keys() - {"code"} else ("rest", "code")
    earlier = {name: value for name, value in parts[-1].data.items() if name not in stale} if parts else {}
    data = earlier | last.data | totals
    if unknown := data.get("unknown"):
        text += f" Whether {describe_items(unknown)} arrived is unknown, so look before you repeat this."
    return Outcome(status=last.status, text=text, data=data)
