"""One provider's socket, from its welcome to its end."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json, to_json
from starlette.websockets import WebSocket, WebSocketDisconnect

from minehive_gateway.agents.directory import Directory
from minehive_gateway.tool_providers import wire
from minehive_gateway.tool_providers.wire import MAX_MESSAGE_BYTES, MessageId
from minehive_proto.agents.messages import Said
from minehive_proto.basics import Outcome
from minehive_proto.faults import Fault, explain, explain_issues
from minehive_proto.tools import providers
from minehive_proto.tools.calls import ACT_FOR_TOOL, MAX_TOOLS, ToolResult
from minehive_proto.tools.providers import RENEWAL_SECONDS, Connection, ProviderCall, Registration, Unregistration
from minehive_service.background import Tasks
from minehive_service.bus import Bus

MAX_OPEN_CALLS = 64
MAX_OPEN_COMMANDS = 16
MAX_WAITING_MESSAGES = 2 * MAX_TOOLS
REVOKED, TRY_AGAIN = 1008, 1013


@dataclass
class _OpenCall:
    asked: ProviderCall
    reply: asyncio.Future[ToolResult] = field(default_factory=asyncio.Future)
    commands: Tasks = field(default_factory=Tasks)


class AcceptedSocket:
    def __init__(
        self, socket: WebSocket, connection: Connection, provider: str, bus: Bus, directory: Directory
    ) -> None:
        self._socket = socket
        self._connection = connection
        self._provider = provider
        self._bus = bus
        self._directory = directory
        self._calls: dict[str, _OpenCall] = {}
        self._unsent = asyncio.Queue[dict[str, Any]](MAX_WAITING_MESSAGES)
        self._changes = asyncio.Queue[wire.Register | wire.Unregister](MAX_WAITING_MESSAGES)
        self._ending = asyncio.Future[tuple[int, str]]()

    async def attend(self) -> tuple[int, str]:
        """Until the socket should be closed, with this code and reason."""
        self._send(type="welcome", provider=self._provider)
        work = Tasks()
        for job in (self._read(), self._write(), self._renew(), self._make_changes()):
            work.start(job).add_done_callback(lambda _: self._end(TRY_AGAIN, "Connect again."))
        try:
            return await self._ending
        finally:
            for call_id in self._calls:
                self._fail(call_id, "left before it answered.")
            await work.cancel()

    async def ask(self, asked: ProviderCall) -> ToolResult:
        if self._ending.done():
            return self._failure("has left.")
        if len(self._calls) >= MAX_OPEN_CALLS:
            return self._failure(f"has {MAX_OPEN_CALLS} calls open already. Try again later.")
        call = self._calls[asked.id] = _OpenCall(asked)
        self._send(type="call", id=asked.id, seconds=asked.seconds, **asked.call.model_dump())
        try:
            return await call.reply
        except asyncio.CancelledError:
            self._send(type="cancel", id=asked.id)
            raise
        finally:
            del self._calls[asked.id]
            await call.commands.cancel()

    async def _read(self) -> None:
        while (received := await self._socket.receive())["type"] == "websocket.receive":
            self._take(received.get("bytes") or b"")
            await asyncio.sleep(0)  # a flood of messages must not starve the rest of the gateway

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # uvicorn raises the latter once it has begun to close
            while True:
                await self._socket.send_text(to_json(await self._unsent.get()).decode())

    async def _renew(self) -> None:
        """While the registry is away the socket stays, and so do its tools if the registry is back in time."""
        while not self._ending.done():
            await asyncio.sleep(RENEWAL_SECONDS)
            try:
                await self._bus.call(providers.RENEW_CONNECTION, self._connection)
            except Fault as fault:
                if fault.code in ("not_found", "stale"):
                    self._end(REVOKED if fault.code == "not_found" else TRY_AGAIN, fault.detail)

    async def _make_changes(self) -> None:
        while not self._ending.done():
            change = await self._changes.get()
            try:
                await self._change(change)
            except Fault as fault:
                if fault.code in ("invalid", "conflict", "not_found"):
                    self._refuse(change.id, fault.detail)
                else:  # not the provider's fault: it registers again on its next socket
                    self._end(TRY_AGAIN, fault.detail)
            else:
                self._send(type="result", id=change.id, ok=True, text="")

    async def _change(self, change: wire.Register | wire.Unregister) -> None:
        connection = self._connection.id
        if isinstance(change, wire.Register):
            await self._bus.call(providers.REGISTER_TOOL, Registration(connection=connection, tool=change))
        else:
            await self._bus.call(providers.UNREGISTER_TOOL, Unregistration(connection=connection, name=change.name))

    def _take(self, data: bytes) -> None:
        if len(data) > MAX_MESSAGE_BYTES:
            return self._reject(wire.early_id(data), f"The message is larger than {MAX_MESSAGE_BYTES // 2**20} MiB.")
        try:
            parsed = from_json(data, allow_inf_nan=False)
            envelope = wire.Envelope.model_validate(parsed)
        except ValueError:
            return self._reject(wire.early_id(data), "The message is not one JSON object with a type and an id.")
        try:
            message = wire.SENT.validate_python(parsed)
        except ValidationError as error:
            why = explain_issues(
                [{**issue, "loc": issue["loc"][1:], "msg": issue["msg"][:300]} for issue in error.errors()]
            )
            return self._reject(envelope.id, why, may_be_reply=envelope.type in ("reply", None))
        if isinstance(message, wire.ProviderReply):
            self._take_reply(message)
        elif isinstance(message, wire.ProviderCommand):
            self._take_command(message)
        elif self._changes.full():
            self._refuse(message.id, f"More than {MAX_WAITING_MESSAGES} changes are waiting. Wait for their results.")
        else:
            self._changes.put_nowait(message)
        return None

    def _take_reply(self, reply: wire.ProviderReply) -> None:
        try:
            checked = ToolResult(text=reply.text, status="failed" if reply.error else "done", images=reply.images)
        except ValidationError as error:
            self._reject(reply.id, explain(error).removeprefix("value: "))
        else:
            self._settle(reply.id, checked)

    def _take_command(self, command: wire.ProviderCommand) -> None:
        call = self._calls.get(command.call)
        agent = command.agent or (call.asked.call.agent if call else None)
        if call is None or call.reply.done():
            refusal = "That call is not open. A handler can drive bots only while its call lasts."
        elif agent is None:
            refusal = "No bot made this call. Name an agent."
        elif len(call.commands) >= MAX_OPEN_COMMANDS:
            refusal = f"A call has at most {MAX_OPEN_COMMANDS} commands open at once."
        else:
            call.commands.start(self._run(command, agent, call.asked))
            return
        self._tell_outcome(command.id, Outcome(status="refused", text=refusal))

    async def _run(self, command: wire.ProviderCommand, agent: str, asked: ProviderCall) -> None:
        outcome = Outcome(status="interrupted", text="The call has ended.")
        try:
            member = await self._directory.member(agent)
            said = Said(agent=member.ref, caller=asked.call.caller, text=command.text)
            acting = self._bus.call(ACT_FOR_TOOL.at(member.runtime), said, asked.seconds)
            outcome = await self._directory.while_leased(member, acting)
        except Fault as fault:
            outcome = Outcome(status="timed_out" if fault.code == "timeout" else "failed", text=fault.detail)
        finally:
            self._tell_outcome(command.id, outcome)

    def _tell_outcome(self, message_id: MessageId, outcome: Outcome) -> None:
        self._send(type="result", id=message_id, ok=outcome.status == "done", **outcome.model_dump())

    def _reject(self, message_id: MessageId, why: str, *, may_be_reply: bool = True) -> None:
        if may_be_reply and isinstance(message_id, str):
            self._fail(message_id, f"gave a reply that cannot be used. {why}")
        self._tell_outcome(message_id, Outcome(status="refused", text=why))

    def _refuse(self, message_id: MessageId, why: str) -> None:
        self._send(type="result", id=message_id, ok=False, text=why)

    def _fail(self, call_id: str, what_it_did: str) -> None:
        self._settle(call_id, self._failure(what_it_did))

    def _failure(self, what_it_did: str) -> ToolResult:
        return ToolResult(status="failed", text=f"The provider {self._provider} {what_it_did}")

    def _settle(self, call_id: str, reply: ToolResult) -> None:
        if (call := self._calls.get(call_id)) and not call.reply.done():
            call.reply.set_result(reply)

    def _send(self, **message: Any) -> None:
        if self._unsent.full():
            self._end(TRY_AGAIN, "The provider does not read its messages.")
        else:
            self._unsent.put_nowait(message)

    def _end(self, code: int, reason: str) -> None:
        if not self._ending.done():
            self._ending.set_result((code, reason))
