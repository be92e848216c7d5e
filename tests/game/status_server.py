"""Loopback stand-ins for whatever may listen at a server's address."""

import asyncio
import contextlib
import json

from minehive_proto.basics import Address


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


async def read_varint(reader):
    (byte,) = await reader.readexactly(1)
    return byte if byte < 128 else byte & 127 | await read_varint(reader) << 7


@contextlib.asynccontextmanager
async def listening(talk):
    """Run `talk(reader, writer)` for each connection, on IPv4 only. Yields the address."""

    async def connected(reader, writer):
        with contextlib.closing(writer), contextlib.suppress(asyncio.IncompleteReadError, ConnectionError):
            await talk(reader, writer)

    async with await asyncio.start_server(connected, "127.0.0.1", 0) as server:
        yield Address(host="127.0.0.1", port=server.sockets[0].getsockname()[1])


def status_server(protocol=769, name="1.21.4", body=None):
    """Answers a status ping. With `protocol=None` it echoes the client's, as a proxy does; `body` replaces the JSON."""

    async def talk(reader, writer):
        handshake = asyncio.StreamReader()
        handshake.feed_data((await reader.readexactly(await read_varint(reader)))[1:])
        asked = await read_varint(handshake)
        await reader.readexactly(await read_varint(reader))
        status = {
            "version": {"name": name, "protocol": asked if protocol is None else protocol},
            "players": {"max": 20, "online": 0},
            "description": "A stand-in",
        }
        text = json.dumps(status).encode() if body is None else body
        packet = b"\x00" + varint(len(text)) + text
        writer.write(varint(len(packet)) + packet)
        await reader.read()

    return listening(talk)
