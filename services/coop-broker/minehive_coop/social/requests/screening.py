"""What a new request must pass before any bot is troubled with it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import update
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.social.requests import request_rows, transitions
from minehive_coop.social.requests.transitions import Route
from minehive_coop.social.talk.traffic import post
from minehive_coop.tables import requests
from minehive_proto.agents.messages import Roster
from minehive_proto.cooperation.requests import ANYONE
from minehive_proto.faults import Fault

MAX_OPEN = 1000
# For this long, a sender's id means the same request, whose answer is repeated a few times.
REPEAT_SECONDS = 600
MAX_REPEATS = 5
# In a minute.
GUEST_REQUESTS = 20
ALL_GUESTS_REQUESTS = 120


@dataclass(frozen=True)
class RequestDraft:
    sender: str
    target: str
    action: str
    params: Mapping[str, Any] | str
    is_guest: bool
    ref: str | None = None
    """Set if it came in chat."""
    whisper: bool = False


def route_of(draft: RequestDraft, roster: Roster) -> Route:
    if draft.sender.lower() == draft.target.lower():
        raise Fault("invalid", f"{draft.sender} cannot ask itself. Name another target, or give it a command.")
    if draft.ref:
        return "inbound"
    is_to_us = roster.named(draft.target) or draft.target.lower() == ANYONE
    if roster.named(draft.sender):
        return "inner" if is_to_us else "outbound"
    if is_to_us:
        return "on_behalf"
    raise Fault("invalid", f"Neither {draft.sender} nor {draft.target} is one of the agents. `minehive ps` lists them.")


async def is_turned_away(connection: AsyncConnection, draft: RequestDraft) -> bool:
    """Whether a REQ in chat is a repeat, which gets the same RES again, or part of a flood, which gets none."""
    if draft.ref and await _is_repeat(connection, draft):
        return True
    if await request_rows.count(connection, requests.c.is_open) >= MAX_OPEN:
        raise Fault("conflict", f"{MAX_OPEN} requests are open already. Wait for some to end.")
    if not (draft.ref and draft.is_guest):
        return False
    lately = requests.c.is_guest & request_rows.within(60)
    own = await request_rows.count(connection, lately, request_rows.sent_by(draft.sender))
    return own >= GUEST_REQUESTS or await request_rows.count(connection, lately) >= ALL_GUESTS_REQUESTS


async def _is_repeat(connection: AsyncConnection, draft: RequestDraft) -> bool:
    same = (requests.c.ref == draft.ref) & (requests.c.target == draft.target) & request_rows.sent_by(draft.sender)
    earlier = await request_rows.matching(connection, same, request_rows.within(REPEAT_SECONDS))
    for request in earlier:
        repeat = update(requests).where(requests.c.id == request.id, requests.c.repeats < MAX_REPEATS)
        repeat = repeat.values(repeats=requests.c.repeats + 1)
        if request.status != "pending" and await connection.scalar(repeat.returning(requests.c.id)):
            await post(
                connection, request.target, request.sender, transitions.answer_form(request), whisper=request.whisper
            )
    return bool(earlier)
