"""The JetStream stream that holds the events."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

import nats.errors
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription
from nats.js.api import ConsumerConfig, DeliverPolicy, StreamConfig
from nats.js.errors import BadRequestError, NotFoundError
from pydantic import ValidationError

from minehive_proto.basics import new_id
from minehive_proto.events import EVENT_DAYS, EVENT_STREAM, EVENT_SUBJECTS, Event, EventType
from minehive_proto.faults import Fault, explain
from minehive_proto.headers import SCHEMA_HEADER, SCHEMA_VERSION
from minehive_service import disk, metrics
from minehive_service.background import keeping_cancellation
from minehive_service.bus import Bus

log = logging.getLogger(__name__)

MAX_STREAM_BYTES = 256 * 2**20
REDELIVERY_SECONDS = 5
MAX_UNREAD_EVENTS = 2000


class EventStream:
    def __init__(self, bus: Bus) -> None:
        self._jetstream = bus.client.jetstream()

    async def ensure(self) -> str:
        """Create the stream if need be. The mark returned changes whenever the stream was wiped."""
        with _as_fault():
            with suppress(NotFoundError):
                return await self._mark()
            config = StreamConfig(
                name=EVENT_STREAM,
                description=new_id(),
                subjects=[EVENT_SUBJECTS],
                max_age=EVENT_DAYS * 86400,
                max_bytes=MAX_STREAM_BYTES,
            )
            with suppress(BadRequestError):  # another service was quicker
                await self._jetstream.add_stream(config)
            return await self._mark()

    async def append(self, event: Event) -> None:
        headers = {"Nats-Msg-Id": event.id, SCHEMA_HEADER: SCHEMA_VERSION}
        with _as_fault():
            await self._jetstream.publish(event.subject, event.model_dump_json().encode(), headers=headers)
        metrics.count_event(event)

    async def last_number(self) -> int:
        await self.ensure()
        with _as_fault():
            return (await self._jetstream.stream_info(EVENT_STREAM)).state.last_seq

    async def is_empty(self) -> bool:
        """Also once all its events have expired, when `last_number` is above 0."""
        with _as_fault():
            return not (await self._jetstream.stream_info(EVENT_STREAM)).state.messages

    @asynccontextmanager
    async def follow(self, after: int) -> AsyncIterator[AsyncIterator[tuple[int, Event]]]:
        """The events whose number in the stream is above `after`, as they come."""
        subscription = await self._subscribe(after)

        async def events() -> AsyncIterator[tuple[int, Event]]:
            nonlocal subscription
            while True:
                # What a slow reader has no room for is dropped unseen. That cannot hit a subscription's first events.
                messages = subscription.messages
                for _ in range(MAX_UNREAD_EVENTS):
                    if (message := await anext(messages, None)) is None:
                        return
                    try:
                        yield message.metadata.sequence.stream, Event.model_validate_json(message.data)
                    except ValidationError as error:
                        log.warning("Dropped a malformed event on %s: %s", message.subject, explain(error))
                assert message
                with _as_fault():
                    await subscription.unsubscribe()
                subscription = await self._subscribe(message.metadata.sequence.stream)

        try:
            yield events()
        finally:
            with suppress(nats.errors.Error):
                await subscription.unsubscribe()

    async def _subscribe(self, after: int) -> Subscription:
        start = ConsumerConfig(deliver_policy=DeliverPolicy.BY_START_SEQUENCE, opt_start_seq=after + 1)
        with _as_fault():
            return await self._jetstream.subscribe(
                EVENT_SUBJECTS, ordered_consumer=True, config=start, pending_msgs_limit=MAX_UNREAD_EVENTS
            )

    async def consume(self, consumer: str, kind: EventType, handle: Callable[[Event], Awaitable[None]]) -> None:
        """Give each event to one of the copies named `consumer`, and again until `handle` returns.

        Returns once the stream was wiped, which takes its consumers with it.
        """
        mark = await self.ensure()
        config = ConsumerConfig(ack_wait=REDELIVERY_SECONDS)
        with _as_fault():
            subscription = await self._jetstream.pull_subscribe(f"events.{kind}", consumer, EVENT_STREAM, config)
            try:
                while True:
                    messages: list[Msg] = []
                    with keeping_cancellation(), suppress(TimeoutError):
                        messages = await subscription.fetch(timeout=1)
                    for message in messages:
                        try:
                            await handle(Event.model_validate_json(message.data))
                        except ValidationError as error:
                            log.warning("Dropped a malformed event on %s: %s", message.subject, explain(error))
                        await message.ack()
                    with keeping_cancellation():
                        if not messages and await self.ensure() != mark:
                            return
            finally:
                with suppress(nats.errors.Error):
                    await subscription.unsubscribe()

    async def _mark(self) -> str:
        return (await self._jetstream.stream_info(EVENT_STREAM)).config.description or ""


@contextmanager
def _as_fault() -> Iterator[None]:
    try:
        yield
    except (nats.errors.Error, TimeoutError) as error:
        outage = f"The event stream (NATS JetStream) is not reachable: {error}"
        raise Fault("unavailable", disk.blaming_a_full_disk(outage)) from None
