import asyncio

import pytest

from minehive_proto import subjects
from minehive_proto.basics import Message
from minehive_proto.calls import Call
from minehive_proto.faults import Fault
from minehive_proto.headers import SCHEMA_HEADER, SCHEMA_VERSION, trace_id
from minehive_service import signs_of_life


class Note(Message):
    text: str


ECHO = Call("test.echo", Note, Note, "")


async def echo(note):
    return note


async def fault_of(call):
    with pytest.raises(Fault) as raised:
        await call
    return raised.value


async def test_handlers_run_side_by_side_and_see_their_own_trace(bus):
    together = asyncio.Barrier(3)

    async def handler(_):
        await together.wait()
        return Note(text=trace_id.get())

    async def ask(trace):
        trace_id.set(trace)
        return (await bus.call(ECHO, Note(text=""))).text

    await bus.serve(ECHO, handler)
    assert await asyncio.gather(*map(ask, "abc")) == ["a", "b", "c"]


async def test_every_failure_is_a_typed_fault(bus):
    assert (await fault_of(bus.call(ECHO, Note(text="")))).code == "unavailable"
    stopped = asyncio.Event()

    async def handler(note):
        if note.text == "refuse":
            raise Fault("conflict", "Not now.")
        if note.text == "crash":
            raise RuntimeError("a secret")
        try:
            await asyncio.Event().wait()
        finally:
            stopped.set()

    await bus.serve(ECHO, handler)
    refusal = await fault_of(bus.call(ECHO, Note(text="refuse")))
    assert (refusal.code, refusal.detail) == ("conflict", "Not now.")
    crash = await fault_of(bus.call(ECHO, Note(text="crash")))
    assert crash.code == "internal" and "secret" not in crash.detail
    assert (await fault_of(bus.call(ECHO, Note(text="x" * 2**26)))).code == "invalid"
    assert (await fault_of(bus.call(ECHO, Note(text="hang"), seconds=0.2))).code == "timeout"
    await asyncio.wait_for(stopped.wait(), 10)


async def test_a_malformed_message_is_logged_and_dropped(bus, caplog):
    handled = []

    async def handler(note):
        handled.append(note.text)
        return note

    await bus.serve(ECHO, handler)
    current = {SCHEMA_HEADER: SCHEMA_VERSION}
    good = b'{"text": "old"}'
    for payload, headers in (
        (b"\xff{", current),
        (b'{"text": 1}', current),
        (good, None),
        (good, {SCHEMA_HEADER: "0"}),
    ):
        await bus.client.publish(ECHO.subject, payload, headers=headers)
    await bus.call(ECHO, Note(text="fine"))
    assert handled == ["fine"]
    assert caplog.text.count("Dropped a malformed message") == 4


async def test_the_bus_comes_back_after_nats_does(bus, own_stack):
    await bus.serve(ECHO, echo)
    await asyncio.to_thread(own_stack.kill, "nats")
    while bus.connected:
        await asyncio.sleep(0.05)
    assert (await fault_of(bus.call(ECHO, Note(text="")))).code == "unavailable"
    await asyncio.to_thread(own_stack.start_nats)
    while not bus.connected:
        await asyncio.sleep(0.05)
    assert (await bus.call(ECHO, Note(text="back"))).text == "back"


@pytest.mark.parametrize("runtime", ["a.b", "*", ">", "a b", "", None])
def test_no_text_can_change_the_shape_of_a_subject(runtime):
    with pytest.raises(Fault):
        subjects.COMMAND.at(runtime)


async def test_what_is_too_large_is_named_so_and_breaks_nothing(bus):
    async def lengthen(note):
        return Note(text=note.text or "x" * almost)

    almost = bus.client.max_payload - 20  # its headers take it over the limit
    await bus.serve(ECHO, lengthen)
    for text, whose in (("x" * almost, "request"), ("", "answer of test.echo")):
        assert f"The {whose} is too large" in (await fault_of(bus.call(ECHO, Note(text=text), seconds=60))).detail
    assert len((await bus.call(ECHO, Note(text="x" * 3_000_000), seconds=60)).text) == 3_000_000


async def test_a_long_call_outlasts_the_silence_but_not_its_service(bus, monkeypatch):
    monkeypatch.setattr(signs_of_life, "SIGN_SECONDS", 0.05)
    monkeypatch.setattr(signs_of_life, "SILENCE_SECONDS", 2)
    slow, lost = (Call(f"test.{name}", Note, Note, "", 600, stops_unheard=True) for name in ("slow", "lost"))

    async def think(note):
        await asyncio.sleep(3)
        return note

    await bus.serve(slow, think)
    await bus.client.subscribe(lost.subject)  # it takes the request, as a service does that dies with it
    answer, fault = await asyncio.gather(bus.call(slow, Note(text="x")), fault_of(bus.call(lost, Note(text=""))))
    assert answer.text == "x"
    assert (fault.code, "stopped before it answered" in fault.detail) == ("unavailable", True)
