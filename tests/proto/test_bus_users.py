"""What a service's NATS user may do, on a real server."""

import asyncio

import pytest

from minehive._servers.bus_rights import RIGHTS, Rights
from minehive_proto import subjects
from minehive_proto.agents.messages import Empty
from minehive_proto.faults import Fault
from minehive_service.bus import connect
from tests.proto.bus_use import code_of, code_of_service, needed_by

REFUSED = [
    ("runtime", "publish", "events.trust.observed"),
    ("runtime", "publish", "gateway.persona"),  # a profile may hold a key
    ("runtime", "publish", "runtime.other.command"),
    ("runtime", "publish", "$JS.API.CONSUMER.CREATE.EVENTS"),
    ("runtime", "subscribe", "_INBOX.brain.>"),
    ("runtime", "subscribe", "gateway.heartbeat"),
    ("runtime", "subscribe", "events.>"),
    ("brain", "publish", "runtime.any.command"),
    ("reputation", "publish", "events.trust.observed"),
    ("gateway", "publish", "$JS.API.STREAM.DELETE.EVENTS"),
    ("coop", "subscribe", "brain.think"),
]


@pytest.mark.parametrize("user", RIGHTS)
def test_a_service_is_granted_just_what_its_code_needs(user):
    assert vars(RIGHTS[user]) == vars(needed_by(code_of_service(user))), "See cli/minehive/_servers/bus_rights.py."


def test_code_needs_what_it_sends_and_not_what_it_only_receives_or_mentions():
    source = """
from minehive_proto.subjects import (
    HEARTBEAT,
    PERSONA,
)
await bus.serve(subjects.COMMAND.at(id), command)
await bus.listen(LEASES_CHANGED, ring)
await bus.call(HEARTBEAT, beat)  # unlike SET_HIVE
"A docstring about CANCEL_GOAL and 'trust.observed'."
await call_patiently(bus, subjects.THINK, question)
await bus.announce(Event(type="agent.said"))
"""
    sends = {"brain.abandoned", "brain.think", "events.agent.said", "gateway.heartbeat"}
    assert needed_by(code_of(source)) == Rights(sends, {"gateway.leases_changed"})


async def test_the_server_refuses_each_user_the_subjects_of_others(bus, own_stack, caplog):
    for user, verb, subject in REFUSED:
        caplog.clear()
        async with connect(own_stack.nats.url_of(user), user) as own, asyncio.timeout(30):
            await getattr(own.client, verb)(subject)
            while "permissions violation" not in caplog.text:
                await asyncio.sleep(0.01)
        assert subject.lower() in caplog.text


async def test_an_answer_outlasts_a_restart_of_nats(bus, own_stack):
    asked, may_answer = asyncio.Event(), asyncio.Event()

    async def slowly(_):
        asked.set()
        await may_answer.wait()
        raise Fault("conflict", "The answer.")

    nats = own_stack.nats
    async with connect(nats.url_of("brain"), "brain") as brain, connect(nats.url_of("gateway"), "gateway") as gateway:
        await brain.serve(subjects.BRAIN_READY, slowly)
        await brain.check()
        call = asyncio.create_task(gateway.call(subjects.BRAIN_READY, Empty(), seconds=60))
        await asked.wait()
        await asyncio.to_thread(own_stack.kill, "nats")
        await asyncio.to_thread(own_stack.start_nats)
        while not (brain.connected and gateway.connected):
            await asyncio.sleep(0.05)
        await gateway.check()
        may_answer.set()
        with pytest.raises(Fault, match="The answer"):
            await call
