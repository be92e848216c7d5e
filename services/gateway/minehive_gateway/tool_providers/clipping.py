"""Cuts WebSocket messages to a size as their bytes arrive.

A WebSocket library either buffers a huge message or closes the socket, which would end a provider's other calls
and take its tools away. Here such a message arrives one byte over the limit, and the rest is never kept.
"""

import struct

_FINAL, _MASKED = 0x80, 0x80
_CONTINUATION, _TEXT, _BINARY, _FIRST_CONTROL = 0, 1, 2, 8
_LENGTH_BYTES = {126: 2, 127: 8}


class Clipper:
    """Rewrites the frames of RFC 6455. Text becomes binary, since a cut may fall inside a character."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._header = bytearray()
        self._room = self._to_pass = self._to_drop = 0

    def feed(self, data: bytes) -> bytes:
        passed, rest = bytearray(), memoryview(data)
        while rest:
            if self._to_pass:
                taken = min(self._to_pass, len(rest))
                passed += rest[:taken]
                self._to_pass -= taken
            elif self._to_drop:
                taken = min(self._to_drop, len(rest))
                self._to_drop -= taken
            else:
                taken = min(self._header_size() - len(self._header), len(rest))
                self._header += rest[:taken]
                if len(self._header) == self._header_size():
                    passed += self._begin_frame(bytes(self._header))
                    self._header.clear()
            rest = rest[taken:]
        return bytes(passed)

    def _header_size(self) -> int:
        if len(self._header) < 2:
            return 2
        return 2 + _LENGTH_BYTES.get(self._header[1] & 0x7F, 0) + (4 if self._header[1] & _MASKED else 0)

    def _begin_frame(self, header: bytes) -> bytes:
        flags, opcode, length = header[0] & 0xF0, header[0] & 0x0F, header[1] & 0x7F
        mask_at = 2 + _LENGTH_BYTES.get(length, 0)
        length = int.from_bytes(header[2:mask_at]) if mask_at > 2 else length
        if opcode >= _FIRST_CONTROL:
            self._to_pass = length
            return header
        if opcode != _CONTINUATION:
            self._room = self._limit + 1
        self._to_pass = min(length, self._room)
        self._to_drop = length - self._to_pass
        self._room -= self._to_pass
        if opcode == _CONTINUATION and not self._to_pass and not flags & _FINAL:
            return b""
        first = flags | (_BINARY if opcode == _TEXT else opcode)
        return struct.pack("!BBQ", first, header[1] & _MASKED | 127, self._to_pass) + header[mask_at:]
