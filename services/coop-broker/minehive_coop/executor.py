"""Sees one goal through to its one ending."""

import asyncio
import logging
from contextlib import suppress

from minehive_coop import goal_rows
from minehive_coop.building import build
from minehive_coop.keeping import refill
from minehive_coop.same_world import OtherWorld
from minehive_coop.supply import Supply
from minehive_coop.tables import goals
from minehive_coop.wants import Verdict, Want
from minehive_coop.workshop import Workshop
from minehive_proto.faults import Fault
from minehive_proto.logs import trace_id

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.5


async def execute(shop: Workshop) -> None:
    charter = shop.charter
    trace_id.set(charter.trace)
    while True:
        try:
            await shop.halt()  # a plan that was inherited, or outlived an outage, is only let run out
            await _pursue(shop)
            return
        except Fault as fault:  # our own outage: look at the world afresh once it is over
            log.info("Goal %s waits: %s", charter.id, fault.detail)
            with suppress(Fault):
                await shop.explain(f"Waiting to try again. {fault.detail}")
            await asyncio.sleep(RETRY_SECONDS)


async def _pursue(shop: Workshop) -> None:
    charter = shop.charter
    try:
        if charter.terms.keep:
            await refill(shop)
            return
        if charter.terms.blueprint:
            verdict = await build(shop)
        else:
            verdict = await Supply(shop, Want.of_goal(charter.wanted, charter.holder, charter.terms)).run()
    except OtherWorld as reason:
        verdict = Verdict("interrupted", str(reason))
    async with shop.fenced() as connection:
        await goal_rows.end(connection, goals.c.id == charter.id, verdict.status, verdict.reason, verdict.holder)
