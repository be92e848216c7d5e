"""Short ways to ask a brain, and to let time pass in its tables."""

import asyncio
from datetime import timedelta

import pytest
from sqlalchemy import func, select, update

from minehive_brain.models.asks import ModelAsk, Prompt
from minehive_brain.tables import pauses, starts, tickets
from minehive_proto.agents.messages import Caller
from minehive_proto.faults import Fault
from minehive_proto.profiles.personas import Persona

MESSAGES = [{"role": "system", "content": "Rules. News."}, {"role": "user", "content": "hi"}]
TOOLS = [{"type": "function", "function": {"name": "stop", "parameters": {"type": "object", "properties": {}}}}]
SCHEMA = {"type": "object", "properties": {"say": {"type": "string"}}}
# A scripted call has 10 reply tokens.
A_CENT_A_CALL = "script=0/1000"


def prompt(format):
    return Prompt(MESSAGES, TOOLS if format == "tools" else (), SCHEMA if format == "json" else None, len("Rules."))


def ask(model=None, *, agent="Ada", guest=None, goal=None, purpose="chat", prompt=prompt, **persona):
    caller = Caller(name=guest, role="guest") if guest else Caller(name="Owner1", role="operator")
    return ModelAsk(purpose, Persona(model=model, **persona), prompt, agent, caller, goal)


async def refusal(call):
    with pytest.raises(Fault) as caught:
        await call
    return caught.value


async def outcome(call):
    try:
        return (await call).text
    except Fault as fault:
        return fault.code


async def pass_time(database, seconds):
    async with database.transaction() as connection:
        for column in (pauses.c.until, starts.c.at, tickets.c.expires):
            await connection.execute(update(column.table).values({column: column - timedelta(seconds=seconds)}))


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.02)


async def until_tickets(database, count):
    async with asyncio.timeout(60):
        while True:
            async with database.transaction() as connection:
                if await connection.scalar(select(func.count()).select_from(tickets)) == count:
                    return
            await asyncio.sleep(0.02)
