"""A server's remote console. One command at a time, as vanilla hangs up on anything else."""

import socket
import struct
from contextlib import suppress
from dataclasses import dataclass, field

from minehive_proto.basics import Address

USUAL_PORT = 25575
TIMEOUT_SECONDS = 30
MAX_COMMAND_BYTES = 1446
FULL_REPLY_CHARACTERS = 4096
MAX_FRAME_BYTES = 65_536
_LOGIN, _COMMAND, _UNKNOWN = 3, 2, 100
_HEADER = struct.Struct("<iii")  # length of what follows it, id, type


class RconError(Exception):
    """The text gives the cause and the fix."""


@dataclass(frozen=True)
class RconLogin:
    address: Address
    password: str = field(repr=False)


class Rcon:
    failure: type[Exception] = RconError

    def __init__(self, login: RconLogin, seconds: float = TIMEOUT_SECONDS) -> None:
        self._address = login.address
        self._last_id = 0
        try:
            self._socket = socket.create_connection((login.address.host, login.address.port), seconds)
        except (OSError, UnicodeError):
            raise self.failure(
                f"Cannot connect to the server's console at {login.address}. "
                "Check MINEHIVE_RCON, and enable-rcon and rcon.port in server.properties."
            ) from None
        self._stream = self._socket.makefile("rb")
        try:
            self._send(_LOGIN, login.password)
            if self._receive()[0] == -1:
                raise self.failure(
                    f"The console at {login.address} refused the password. "
                    "Set MINEHIVE_RCON_PASSWORD to rcon.password from server.properties."
                )
        except self.failure:
            self.close()
            raise

    def close(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)  # wakes a thread that waits for a reply
        self._stream.close()
        self._socket.close()

    def run(self, command: str) -> str:
        """The reply. A command that fails gives an ordinary reply too."""
        self._send(_COMMAND, command)
        command_id, reply = self._receive()
        if len(reply.encode("utf-16-le")) >= 2 * FULL_REPLY_CHARACTERS:
            # A long reply has no end marker, so ask something else and read up to the answer to that.
            self._send(_UNKNOWN, "")
            while (frame := self._receive())[0] == command_id:
                reply += frame[1]
        return reply

    def _send(self, kind: int, text: str) -> None:
        payload = text.encode(errors="replace")
        if len(payload) > MAX_COMMAND_BYTES:
            raise self.failure(
                f"A server's console takes at most {MAX_COMMAND_BYTES} bytes in a command or a password."
            )
        self._last_id += 1
        try:
            self._socket.sendall(_HEADER.pack(len(payload) + 10, self._last_id, kind) + payload + b"\0\0")
        except OSError:
            raise self._lost() from None

    def _receive(self) -> tuple[int, str]:
        length, frame_id, _ = _HEADER.unpack(self._read(_HEADER.size))
        if not 10 <= length <= MAX_FRAME_BYTES:
            raise self._lost()
        return frame_id, self._read(length - 8)[:-2].decode(errors="replace")

    def _read(self, size: int) -> bytes:
        try:
            data = self._stream.read(size)
        except (OSError, ValueError):  # the latter once it is closed
            raise self._lost() from None
        if len(data) < size:
            raise self._lost()
        return data

    def _lost(self) -> Exception:
        return self.failure(
            f"{self._address} does not answer like a server's console. "
            "Check that the server is running and that MINEHIVE_RCON names its rcon.port."
        )
