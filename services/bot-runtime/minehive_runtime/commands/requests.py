import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from minehive_proto.basics import BotName, Ending, Outcome, Text
from minehive_proto.cooperation import requests as calls
from minehive_proto.cooperation.requests import Request
from minehive_proto.faults import Fault
from minehive_proto.profiles.personas import Line
from minehive_runtime.commands import catalogue
from minehive_runtime.order import Order
from minehive_runtime.prompting.asking_the_model import note

POLL_SECONDS = 0.25
JOB_POLL_SECONDS = 1
# For a broker that is away when the request is due.
PATIENCE_SECONDS = 10


@catalogue.from_level(2)
@catalogue.action
async def request(order: Order, player_name: BotName, action: Text, params: Text = "") -> Outcome:
    """Ask another bot or player to give, gather or craft ("5 iron_ingot"), build ("cobblestone 5x2"), come, follow,
    guard, or tell its status or inventory."""
    if not params.strip():  # as in "give 5 iron_ingot"
        action, _, params = action.strip().partition(" ")
    new = calls.NewRequest(sender=order.agent.name, target=player_name, action=action, params=params)
    asked = await order.bus.call(calls.ADD_REQUEST, calls.Asking(request=new, caller=order.caller))
    try:
        async with asyncio.timeout(calls.REQUEST_SECONDS + PATIENCE_SECONDS):
            asked = await _follow(order, asked, lambda now: now.status != "pending", POLL_SECONDS)
    except TimeoutError:
        return Outcome(status="timed_out", text=f"The coop broker did not tell how request {asked.id} ended.")
    if asked.status == "done" and not _is_over(asked):
        order.session.awaited_jobs.add(id := asked.id)
        telling = order.tasks.start(_tell_ending(order, asked))
        telling.add_done_callback(lambda _: order.session.awaited_jobs.discard(id))
    facts = asked.model_dump(include={"id", "target", "result"})
    return Outcome(status=cast(Ending, asked.status), text=asked.reason, data=facts)


async def _follow(order: Order, asked: Request, until: Callable[[Request], bool], seconds: float) -> Request:
    while not until(asked):
        await asyncio.sleep(seconds)
        with suppress(Fault):  # the request outlives a broker's restart
            asked = await order.bus.call(calls.GET_REQUEST, calls.RequestRef(id=asked.id))
    return asked


def _is_over(asked: Request) -> bool:
    return asked.job is None or asked.job.status not in calls.OPEN_JOB


async def _tell_ending(order: Order, asked: Request) -> None:
    """To the bot's model, and to the player who had it ask."""
    if job := (await _follow(order, asked, _is_over, JOB_POLL_SECONDS)).job:
        news = f"{asked.target}'s job {asked.id} ({asked.action}) has ended as {job.status}. {job.reason}"
        if order.caller.name != order.agent.name and order.caller.name in order.senses.players:
            order.voice.reply(order.caller.name, news, whisper=True)
        await note(order, order.caller, Line(role="system", content=news))
