from contextlib import suppress
from typing import Annotated

from minehive_proto.agents.messages import Empty
from minehive_proto.basics import Outcome
from minehive_proto.cooperation import claims as calls
from minehive_proto.cooperation.deals import DEAL_LEVEL
from minehive_proto.faults import Fault
from minehive_runtime.commands.catalogue import action, query
from minehive_runtime.order import Order, Refusal, within
from minehive_service.claims_switch import require_claims

MAX_HOLDERS_TOLD = 12


@query
async def claims(order: Order) -> Outcome:
    """Show who is doing what, and what they have claimed."""
    require_claims()
    board = (await order.bus.call(calls.LIST_CLAIMS, Empty())).claims
    if order.caller.role == "guest":  # its own claims would show by their absence where the bots are
        board = [claim for claim in board if claim.runtime]
    if not order.is_typed:  # a guest's broadcast names no bot, so its words must reach no model
        board = [claim for claim in board if not claim.guest]
    told: dict[str, list[str]] = {}
    for claim in sorted(board, key=lambda claim: (claim.guest, claim.holder, claim.target.kind != "intent")):
        told.setdefault(claim.holder, []).append(_told(claim))
    lines = [f"{holder}: {'; '.join(parts[:4])}." for holder, parts in told.items()]
    more = [f"And {len(lines) - MAX_HOLDERS_TOLD} more."] if len(lines) > MAX_HOLDERS_TOLD else []
    text = " ".join(lines[:MAX_HOLDERS_TOLD] + more) or "Nobody has announced or claimed anything."
    return Outcome(status="done", text=text, data={"claims": told})


@action
async def claim_site(order: Order, radius: Annotated[int, within(0, 64, "[]")] = 8) -> Outcome:
    """Keep other bots from digging or placing around here for 10 minutes; 0 releases."""
    require_claims()
    holdings, here = order.body.holdings, order.senses.position
    if radius == 0 or here is None:
        holdings.release_site()
        with suppress(Fault):  # without the broker, a bought site runs out by itself
            await _release_staked(order)
        return Outcome(status="done", text="Released the site.")
    site = calls.Target.site_around(here, radius)
    if not await holdings.claim_site(site):
        advice = f' To buy it: !offer("NAME", "3 bread", "{site}")' if order.profile.coop_level >= DEAL_LEVEL else ""
        raise Refusal(f"That overlaps a site of somebody else. !claims shows whose.{advice}")
    text = f"Claimed the {site} for {calls.SITE_SECONDS // 60} minutes."
    return Outcome(status="done", text=text, data=site.model_dump(include={"low", "high", "dimension"}))


async def _release_staked(order: Order) -> None:
    """The sites that the bot has bought, or was given by an operator."""
    for claim in (await order.bus.call(calls.LIST_CLAIMS, Empty())).claims:
        if claim.holder.lower() == order.agent.name.lower() and claim.target.kind == "site" and not claim.runtime:
            await order.bus.call(calls.RELEASE_CLAIM, calls.ClaimRef(id=claim.id))


def _told(claim: calls.Claim) -> str:
    return f"{'' if claim.target.kind == 'intent' else 'claims '}{claim.target}"
