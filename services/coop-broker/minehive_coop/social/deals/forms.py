"""The chat forms of deals, read and written."""

import re
from typing import Annotated, Literal

from pydantic import ConfigDict, ValidationError

from minehive_coop.social.deals.bargaining import Move
from minehive_coop.social.deals.deal import Deal, Obligation
from minehive_coop.social.deals.fulfilment import newly_due, owed
from minehive_coop.social.deals.terms import Side
from minehive_proto.basics import Message
from minehive_proto.cooperation.deals import Seconds, Written
from minehive_proto.cooperation.forms import chat_json
from minehive_proto.faults import Fault
from minehive_proto.profiles.profile import IN_ANY_CASE

HOW = 'Write OFFER:abc123 {"give":"5 iron_ingot","want":"8 oak_log"} or OFFER: 5 iron_ingot for 8 oak_log'
_ID = r"[A-Za-z0-9_-]{1,32}"
# In words, only a mix of letters and digits is an id: anything else may be a count or an item.
_ID_BEFORE_TERMS = re.compile(rf"(?:({_ID})\s*(?=\{{)|(?![0-9]+x?\s)(?=\w*[0-9])({_ID})\s+)?(.*)", re.DOTALL)
_FOR = re.compile(r"\b(?:for|if)\b(?! [0-9]+ ?(?:s|sec|seconds|min|minutes?)\b)", re.IGNORECASE)
_ANSWER = re.compile(rf'({_ID})[.!]?(?:\s+\{{\s*"round"\s*:\s*([0-9]{{1,3}})\s*\}})?(?:\s.*)?', re.DOTALL)


class Proposal(Message):
    """As its sender sees it."""

    model_config = ConfigDict(extra="forbid")

    give: Written
    want: Written
    first: Annotated[Literal["me", "you"], IN_ANY_CASE] = "me"
    seconds: Seconds | None = None
    round: int | None = None


def read_proposal(rest: str) -> tuple[str | None, Proposal]:
    """The id, if there is one, and the terms of an OFFER or a COUNTER."""
    found = _ID_BEFORE_TERMS.fullmatch(rest.strip())
    assert found
    ref, terms = (found[1] or found[2] or "").lower() or None, found[3]
    try:
        if terms.startswith("{"):
            return ref, Proposal.model_validate_json(terms)
        if len(sides := _FOR.split(terms)) == 2:
            return ref, Proposal(give=sides[0], want=sides[1])
    except ValidationError as error:
        issue = error.errors()[0]
        cause = f"{issue['loc'][0]!s:.20}: {issue['msg']}" if issue["loc"] else "That is not JSON"
        raise Fault("invalid", f"{cause} - {HOW}") from None
    raise Fault("invalid", HOW)


def read_answer(rest: str) -> tuple[str, int | None]:
    """The id of an ACCEPT or a REJECT, and the round if it is named."""
    if not (found := _ANSWER.fullmatch(rest.strip())):
        raise Fault("invalid", "Name the deal, as in ACCEPT:abc123")
    return found[1].lower(), int(found[2]) if found[2] else None


def spoken(before: Deal | None, deal: Deal, move: Move | None) -> list[tuple[str, str]]:
    """What our bots say of a change, each with its speaker. Reasons stay out, since they may tell where things lie."""
    was, speaker = before.status if before else None, move.by if move and move.by in deal.bots else deal.bots[0]
    is_ours = bool(move and move.by == speaker)
    said = []
    if deal.status == "negotiating" and deal.terms.by in deal.bots:
        said.append((deal.terms.by, _proposal(deal)))
    elif deal.status == "struck" and is_ours:
        said.append((speaker, f"ACCEPT:{deal.ref}"))
    elif deal.status == "refused" and move and (is_ours or move.kind == "counter"):
        reason = move.reason if move.kind == "reject" else deal.reason
        said.append((speaker, f"REJECT:{deal.ref} {chat_json({'reason': reason})}"))
    elif was and not deal.is_open and deal.status != "refused":
        said.append((speaker, f"SETTLED:{deal.ref} {deal.status}"))
    owing = (each for _, each in newly_due(before, deal) if each.party == deal.foreigner and not each.is_cession)
    return said + [(speaker, _due(deal, each)) for each in owing]


def _proposal(deal: Deal) -> str:
    terms, number = deal.terms, len(deal.rounds)
    first = terms.first and ("me" if terms.first == terms.by else "you")
    fields = {"give": str(terms.give), "want": str(terms.want), "first": first, "seconds": terms.seconds}
    written = {name: value for name, value in fields.items() if value} | ({"round": number} if number > 1 else {})
    return f"{'COUNTER' if number > 1 else 'OFFER'}:{deal.ref} {chat_json(written)}"


def _due(deal: Deal, each: Obligation) -> str:
    items = dict.fromkeys(each.task.delivers, max(1, owed(deal, each)))
    side = Side(items=items) if items else Side(task=each.task)
    return f"DUE:{deal.ref} {chat_json({'want': str(side), 'seconds': round(each.seconds)})}"
