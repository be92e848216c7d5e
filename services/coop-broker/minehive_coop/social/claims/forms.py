"""The chat forms of claims and intents."""

import re
from collections.abc import Sequence

from minehive_proto.basics import DIMENSION_PATTERN, Position
from minehive_proto.cooperation.claims import MAX_SECONDS, SITE_SECONDS, BlockPosition, Claim, Target
from minehive_proto.faults import Fault

THING_SECONDS = 60
IDLE = "idle"

_TARGET = re.compile(
    r"(?:minecraft:)?(?P<name>[a-z][a-z0-9_]{0,39}) ?"
    r"(?:#(?P<entity>[0-9]{1,10})|(?P<numbers>(?:[ ,]+-?[0-9]{1,8}){3,6}))"
    rf"(?: in (?P<dimension>{DIMENSION_PATTERN}))?"
    r"(?: (?P<seconds>[1-9][0-9]{0,5})s)?"
)
# So short that it cannot instruct the models that get to read it.
_INTENT = re.compile(r"[a-z0-9_]{1,32}(?: [a-z0-9_]{1,32}){0,2}")
# Without examples of coordinates, which are hidden from guests.
_HOW_TO_CLAIM = "Write CLAIM:oak_log X,Y,Z or CLAIM:cow #ID or CLAIM:site X,Y,Z X,Y,Z. RELEASE: takes the same, or all."


def read_target(rest: str) -> tuple[Target, float]:
    """With the seconds for which it is claimed."""
    if not (found := _TARGET.fullmatch(_tidy(rest))):
        raise Fault("invalid", _HOW_TO_CLAIM)
    name, numbers = found["name"], [int(each) for each in re.findall("-?[0-9]+", found["numbers"] or "")]
    corners = [dict(zip("xyz", numbers[start:], strict=False)) for start in (0, 3)]
    if name == "site" and len(numbers) == 6:
        target = Target.site(Position(**corners[0]), Position(**corners[1]), found["dimension"])
    elif name != "site" and len(numbers) == 3:
        block = BlockPosition(**corners[0])
        target = Target(
            kind="furnace" if name == "furnace" else "block", name=name, low=block, dimension=found["dimension"]
        )
    elif name != "site" and found["entity"]:
        target = Target(kind="animal", name=name, entity=int(found["entity"]))
    else:
        raise Fault("invalid", _HOW_TO_CLAIM)
    return target, min(int(found["seconds"] or (SITE_SECONDS if name == "site" else THING_SECONDS)), MAX_SECONDS)


def read_intent(rest: str) -> Target:
    if not _INTENT.fullmatch(words := _tidy(rest)):
        raise Fault("invalid", f"Write up to three words, such as INTENT:mine oak_log, or INTENT:{IDLE}")
    return Target(kind="intent", name=words)


def announcements(made: Sequence[Claim], released: Sequence[Claim]) -> list[tuple[str, str]]:
    """Senders and forms. A bot has one intent and one target at a time, so that a new one needs no release."""
    replaced = {(claim.holder, _slot(claim)) for claim in made}
    ended = (claim for claim in released if (claim.holder, _slot(claim)) not in replaced)
    return [
        *((c.holder, f"INTENT:{IDLE}" if c.target.kind == "intent" else f"RELEASE:{c.target}") for c in ended),
        *((c.holder, f"{'INTENT' if c.target.kind == 'intent' else 'CLAIM'}:{c.target}") for c in made),
    ]


def _slot(claim: Claim) -> str:
    return {"intent": "intent", "site": claim.id}.get(claim.target.kind, "target")


def _tidy(rest: str) -> str:
    return " ".join(rest.lower().split()).removesuffix(".")
