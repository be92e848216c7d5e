from minehive_proto.events import Event
from minehive_service import event_stream
from minehive_service.event_stream import EventStream


async def test_a_slow_reader_misses_nothing_although_little_is_held_for_it(bus, monkeypatch):
    monkeypatch.setattr(event_stream, "MAX_UNREAD_EVENTS", 20)
    stream = EventStream(bus)
    await stream.ensure()
    async with stream.follow(0) as events:
        for count in range(105):
            await stream.append(Event(type="agent.said", data={"count": count}))
        assert max(subscription.pending_msgs for subscription in bus.client._subs.values()) == 20
        read = [await anext(events) for _ in range(105)]
        await stream.append(Event(type="agent.said", data={"count": 105}))
        read.append(await anext(events))
    assert [(number, event.data["count"]) for number, event in read] == [(n + 1, n) for n in range(106)]
