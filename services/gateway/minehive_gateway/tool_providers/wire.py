"""What providers send, and the WebSocket server that reads it."""

import re
from typing import Annotated, Any, Literal

from pydantic import Field, StrictInt, TypeAdapter
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from minehive_gateway.tool_providers.clipping import Clipper
from minehive_proto.basics import Message, Text
from minehive_proto.tools.providers import OwnTool

SOCKET_PATH = "/v1/provider-socket"
MAX_MESSAGE_BYTES = 2 * 2**20
PING_SECONDS = 2
SILENCE_SECONDS = 5

MessageId = Annotated[str, Field(max_length=100)] | StrictInt | None
_EARLY_ID = re.compile(rb'"id"\s*:\s*(?:"([\w-]{1,100})"|([0-9]{1,18}))')


class Envelope(Message):
    """As much as is needed to tell the sender, or the caller, that the rest is wrong."""

    type: Any = None
    id: MessageId = None


class Register(OwnTool):
    type: Literal["register"]
    id: MessageId = None


class Unregister(Message):
    type: Literal["unregister"]
    id: MessageId = None
    name: Text


class ProviderReply(Message):
    type: Literal["reply"]
    id: str
    text: str = ""
    error: bool = False
    images: list[str] = Field(default=[])


class ProviderCommand(Message):
    type: Literal["command"]
    id: MessageId = None
    call: Text
    text: Text = Field(min_length=1)
    agent: Text | None = None


Sent = Register | Unregister | ProviderReply | ProviderCommand
SENT: TypeAdapter[Sent] = TypeAdapter(Annotated[Sent, Field(discriminator="type")])


def early_id(data: bytes) -> MessageId:
    """The id of a message that cannot be parsed, if it stands near the start."""
    found = _EARLY_ID.search(data, 0, 1000)
    return None if found is None else found[1].decode() if found[1] else int(found[2])


class ClippingProtocol(WebSocketsSansIOProtocol):
    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self._clipper = Clipper(MAX_MESSAGE_BYTES)
        self._heard_at = 0.0

    def data_received(self, data: bytes) -> None:
        self._heard_at = self.loop.time()
        super().data_received(self._clipper.feed(data) if self.handshake_initiated else data)

    def keepalive_timeout(self) -> None:
        # A pong can be stuck behind a long message, whose bytes are as good a sign of life.
        if (left := self._heard_at + SILENCE_SECONDS - self.loop.time()) > 0:
            self.pong_timer = self.loop.call_later(left, self.keepalive_timeout)
        else:
            super().keepalive_timeout()
            self.transport.abort()  # a polite close waits for a frozen provider to read
