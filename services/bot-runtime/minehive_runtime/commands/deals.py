import asyncio
from contextlib import suppress

from minehive_proto.basics import BotName, Ending, Outcome, Text
from minehive_proto.cooperation import deals as calls
from minehive_proto.cooperation.deals import DEAL_LEVEL, OPEN_DEAL, DealQuery, DealRef, DealView, NewDeal, Offering
from minehive_proto.faults import Fault
from minehive_runtime.commands.catalogue import action, from_level, query
from minehive_runtime.commands.goals import POLL_SECONDS, TASK_SECONDS
from minehive_runtime.order import Order

SHOWN = 5
_ENDINGS: dict[str, Ending] = {
    "kept": "done",
    "failed": "failed",
    "betrayed": "failed",
    "refused": "refused",
    "interrupted": "interrupted",
    "timed_out": "timed_out",
}


@from_level(DEAL_LEVEL)
@action
async def offer(order: Order, player_name: BotName, give: Text, want: Text) -> Outcome:
    """Trade with another bot or player; each side is items ("5 iron_ingot") or work ("build 5x2 cobblestone")."""
    new = NewDeal(sender=order.agent.name, target=player_name, give=give, want=want)
    deal = await order.bus.call(calls.ADD_DEAL, Offering(deal=new, caller=order.caller))
    with suppress(TimeoutError):
        async with asyncio.timeout(TASK_SECONDS):
            while deal.status in OPEN_DEAL:
                await asyncio.sleep(POLL_SECONDS)
                with suppress(Fault):  # the deal outlives a broker's restart
                    deal = await order.bus.call(calls.GET_DEAL, DealRef(id=deal.id))
    text = deal.reason or f"Deal {deal.id} is still under way. !deals shows it."
    facts = deal.model_dump(include={"id", "target", "status"})
    return Outcome(status=_ENDINGS.get(deal.status, "timed_out"), text=text, data=facts)


@from_level(DEAL_LEVEL)
@query
async def deals(order: Order) -> Outcome:
    """The bot's latest deals."""
    latest = (await order.bus.call(calls.LIST_DEALS, DealQuery(party=order.agent.name, limit=SHOWN))).deals
    text = " ".join(map(_summary, latest)) or "No deals yet."
    return Outcome(status="done", text=text, data={"deals": {deal.id: deal.status for deal in latest}})


def _summary(deal: DealView) -> str:
    terms = deal.rounds[-1]
    other = deal.target if terms.by == deal.sender else deal.sender
    return f"{deal.id} ({deal.status}): {terms.by}'s {terms.give} for {other}'s {terms.want}."
