"""The one way that services talk: typed calls, signals and events over NATS."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, nullcontext, suppress
from typing import Any
from urllib.parse import urlsplit
from weakref import WeakValueDictionary

import nats.errors
from nats.aio.client import Client
from nats.aio.msg import Msg
from pydantic import ValidationError

from minehive_proto.basics import Message, new_id
from minehive_proto.calls import Call, Reply, Request, Signal
from minehive_proto.events import Event
from minehive_proto.faults import Fault, FaultReply, explain
from minehive_proto.headers import (
    CALL_HEADER,
    FAULT_HEADER,
    SCHEMA_HEADER,
    SCHEMA_VERSION,
    SECONDS_HEADER,
    SIGNS_HEADER,
    TRACE_HEADER,
    trace_id,
)
from minehive_proto.subjects import ABANDONED, MEASURE
from minehive_service import metrics, readiness
from minehive_service.background import Tasks, keeping_cancellation
from minehive_service.signs_of_life import expecting_signs, give_signs

log = logging.getLogger(__name__)

MAX_OPEN_REQUESTS = 2000
# The server counts a message's headers and the client does not. Over the limit, the server hangs up without a word.
HEADER_BYTES = 1024
UNREACHABLE = "The message bus (NATS) is not reachable. Check that it is running."


class Bus:
    def __init__(self, client: Client) -> None:
        self.client = client
        self._handlers = Tasks()
        self._abandonable: WeakValueDictionary[str, asyncio.Task[Any]] = WeakValueDictionary()
        self._hears_of_abandoned = False

    @property
    def connected(self) -> bool:
        return self.client.is_connected

    async def check(self) -> None:
        """Prove the link by a round trip: a frozen server still looks connected."""
        try:
            if not self.connected:
                raise nats.errors.ConnectionReconnectingError
            await self.client.flush(timeout=1)
        except nats.errors.Error:
            raise Fault("unavailable", UNREACHABLE) from None

    async def call(self, call: Call[Request, Reply], request: Request, seconds: float | None = None) -> Reply:
        """Ask and wait for the answer. Every failure is a Fault."""
        service = call.subject.partition(".")[0]
        seconds = seconds or call.seconds
        if not self.connected:  # nats-py would buffer it, and deliver it long after its deadline
            raise Fault("unavailable", UNREACHABLE)
        headers = {
            SCHEMA_HEADER: SCHEMA_VERSION,
            TRACE_HEADER: trace_id.get() or new_id(),
            SECONDS_HEADER: str(seconds),
            CALL_HEADER: new_id(),
        }
        payload = _encode(request)
        if excess := self._excess(payload):
            raise Fault("invalid", f"The request is too large: {excess}. Send less at once.")
        try:
            async with expecting_signs(self.client, service) if call.is_abandonable else nullcontext() as inbox:
                headers |= {SIGNS_HEADER: inbox} if inbox else {}
                answer = await self._request(call, payload, seconds, headers)
            if FAULT_HEADER in (answer.headers or {}):
                fault = FaultReply.model_validate_json(answer.data)
                raise Fault(fault.code, fault.detail, fault.retry_seconds)
            return call.reply.model_validate_json(answer.data)
        except nats.errors.NoRespondersError:
            raise Fault("unavailable", f"The {service} service is not running. Check its log.") from None
        except TimeoutError:
            raise Fault("timeout", f"The {service} service did not answer within {seconds:g} s.") from None
        except nats.errors.Error as error:
            raise Fault("unavailable", f"The message bus (NATS) failed: {error}") from None
        except ValidationError as error:
            raise Fault("internal", f"The {service} service gave a malformed answer: {explain(error)}") from None

    async def _request(
        self, call: Call[Request, Reply], payload: bytes, seconds: float, headers: dict[str, str]
    ) -> Msg:
        try:
            with keeping_cancellation():
                return await self.client.request(call.subject, payload, timeout=seconds, headers=headers)
        except asyncio.CancelledError:
            if call.is_abandonable:
                await self._publish(ABANDONED.subject, b"", {CALL_HEADER: headers[CALL_HEADER]})
            raise

    async def serve(self, call: Call[Request, Reply], handler: Callable[[Request], Awaitable[Reply]]) -> None:
        """Answer `call`, sharing the load with other copies. Handlers run side by side, until the caller's deadline."""

        async def receive(message: Msg) -> None:
            if len(self._handlers) < MAX_OPEN_REQUESTS:
                answering = self._handlers.start(_answer(self, message, call, handler))
                if call.is_abandonable:
                    self._abandonable[_call_id(message)] = answering
                if (inbox := (message.headers or {}).get(SIGNS_HEADER, "")).startswith("_INBOX."):
                    self._handlers.start(give_signs(self.client, inbox, answering))
            else:
                metrics.CALLS.labels(call.subject.rpartition(".")[2], "overloaded").inc()
                await self.respond(message, FaultReply(code="unavailable", detail="The service is overloaded."))

        await self.client.subscribe(call.subject, queue="workers", cb=receive)
        if call.is_abandonable and not self._hears_of_abandoned:
            self._hears_of_abandoned = True
            await self.client.subscribe(ABANDONED.subject, cb=self._abandon)

    async def _abandon(self, message: Msg) -> None:
        if answering := self._abandonable.get(_call_id(message)):
            answering.cancel()

    async def signal(self, signal: Signal) -> None:
        await self._publish(signal.subject, b"")

    async def listen(self, signal: Signal, wake: Callable[[], None]) -> None:
        async def receive(_: Msg) -> None:
            wake()

        await self.client.subscribe(signal.subject, cb=receive)

    async def announce(self, event: Event) -> None:
        """Publish an event that may be lost. Those that must survive go through their owner's outbox."""
        await self._publish(event.subject, _encode(event))
        metrics.count_event(event)

    async def measure(self, seconds: float) -> list[metrics.Readings]:
        """The metrics of every process that answers in this time. Nobody knows how many there are."""
        found: list[metrics.Readings] = []

        async def receive(message: Msg) -> None:
            with suppress(ValidationError):
                found.append(metrics.Readings.model_validate_json(message.data))

        if self.connected:
            with suppress(nats.errors.Error):
                inbox = await self.client.subscribe(self.client.new_inbox(), cb=receive)
                try:
                    await self.client.publish(MEASURE.subject, reply=inbox.subject)
                    await asyncio.sleep(seconds)
                finally:
                    await inbox.unsubscribe()
        return found

    async def _publish(self, subject: str, payload: bytes, headers: dict[str, str] | None = None) -> None:
        if excess := self._excess(payload):
            log.warning("Dropped a message on %s: %s", subject, excess)
        elif self.connected:
            with suppress(nats.errors.Error):
                await self.client.publish(subject, payload, headers={SCHEMA_HEADER: SCHEMA_VERSION} | (headers or {}))

    async def respond(self, message: Msg, reply: Message) -> None:
        payload = _encode(reply)
        if excess := self._excess(payload):
            reply = FaultReply(code="internal", detail=f"The answer of {message.subject} is too large: {excess}.")
            payload = _encode(reply)
        # Msg.respond sends the message's own headers.
        message.headers = {SCHEMA_HEADER: SCHEMA_VERSION} | (
            {FAULT_HEADER: "1"} if isinstance(reply, FaultReply) else {}
        )
        try:
            await message.respond(payload)
        except nats.errors.Error as error:
            log.warning("Could not answer on %s: %r", message.subject, error)

    def _excess(self, payload: bytes) -> str:
        """Nothing if the bus can carry it."""
        limit = self.client.max_payload - HEADER_BYTES
        return f"it has {len(payload):,} bytes, and the message bus carries {limit:,}" if len(payload) > limit else ""

    async def close(self) -> None:
        await self._handlers.cancel()
        with suppress(OSError, nats.errors.Error):
            await self.client.close()


@asynccontextmanager
async def connect(url: str, name: str) -> AsyncIterator[Bus]:
    """Wait for NATS for as long as it takes, at the start and after every loss."""
    last_complaint = ""

    async def complain(error: Exception) -> None:
        nonlocal last_complaint
        if repr(error) != last_complaint:
            last_complaint = repr(error)
            log.warning("NATS: %r", error)

    async def tell_metrics(message: Msg) -> None:
        await bus.respond(message, metrics.readings(name))

    bus = Bus(Client())
    with readiness.depending_on(bus.check):
        await bus.client.connect(
            url,
            name=name,
            inbox_prefix=f"_INBOX.{urlsplit(url).username or name}",  # the only one that its user may read
            error_cb=complain,
            max_reconnect_attempts=-1,
            reconnect_time_wait=0.25,  # type: ignore[arg-type]  # it only ever sleeps on it
            ping_interval=5,
        )
        try:
            await bus.client.subscribe(MEASURE.subject, cb=tell_metrics)
            yield bus
        finally:
            await bus.close()


async def _answer(
    bus: Bus, message: Msg, call: Call[Request, Reply], handler: Callable[[Request], Awaitable[Reply]]
) -> None:
    headers = message.headers or {}
    trace_id.set(headers.get(TRACE_HEADER, "")[:64])
    try:
        if headers.get(SCHEMA_HEADER) != SCHEMA_VERSION:
            raise ValueError(f"its schema version is not {SCHEMA_VERSION}")
        seconds = float(headers.get(SECONDS_HEADER, call.seconds))
        request = call.request.model_validate_json(message.data)
    except ValueError as error:
        cause = explain(error) if isinstance(error, ValidationError) else error
        log.warning("Dropped a malformed message on %s: %s", message.subject, cause)
        return

    reply: Message
    began = time.monotonic()
    try:
        with metrics.OPEN_CALLS.track_inprogress():
            async with asyncio.timeout(seconds):
                reply = await handler(request)
    except Fault as fault:
        reply = FaultReply(code=fault.code, detail=fault.detail, retry_seconds=fault.retry_seconds)
    except TimeoutError:
        reply = FaultReply(code="timeout", detail=f"{call.subject} did not finish within {seconds:g} s.")
    except Exception:
        log.exception("The handler of %s failed", message.subject)
        reply = FaultReply(code="internal", detail=f"{call.subject} failed. Its log has trace {trace_id.get()}.")
    await bus.respond(message, reply)
    name = call.subject.rpartition(".")[2]
    metrics.CALLS.labels(name, reply.code if isinstance(reply, FaultReply) else "ok").inc()
    metrics.CALL_SECONDS.labels(name).observe(time.monotonic() - began)


def _call_id(message: Msg) -> str:
    return (message.headers or {}).get(CALL_HEADER, "")


def _encode(message: Message) -> bytes:
    return message.model_dump_json().encode()
