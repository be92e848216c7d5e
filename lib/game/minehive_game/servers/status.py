"""What a server says of itself in the game's list of servers.

mcstatus refuses a whole reply for one missing field, where the game needs none. So it only decodes the harder parts.
"""

import asyncio
import json
import re
from dataclasses import dataclass
from typing import Any

from mcstatus.responses import ForgeData

from minehive_proto.basics import Address, storable

# The longest packet of the game.
MAX_REPLY_BYTES = 2**21
LAN_PLAYERS = 8

_LOADERS = ("minecraft", "forge", "neoforge")


@dataclass(frozen=True)
class Status:
    protocol: int
    name: str = ""
    description: str = ""
    online: int | None = None
    capacity: int | None = None
    players: tuple[str, ...] = ()
    """At most 12 of those who are online, and a few seconds old."""
    is_modded: bool = False
    mods: tuple[str, ...] = ()

    @property
    def is_lan(self) -> bool:
        """Such a world has a fixed size, and describes itself as "PLAYER - WORLD"."""
        return self.capacity == LAN_PLAYERS and bool(re.match(r"\w{1,16} - ", self.description))


async def ask_status(
    reader: asyncio.StreamReader, writer: asyncio.StreamWriter, address: Address, protocol: int
) -> Status:
    """Raises OSError, EOFError or ValueError if what answers is no Minecraft server."""
    handshake = b"\0" + _varint(protocol) + _sized(address.host.encode()) + address.port.to_bytes(2) + b"\1"
    writer.write(_sized(handshake) + _sized(b"\0"))
    length, kind = await _read_varint(reader), await _read_varint(reader)
    if kind != 0 or not (size := await _read_varint(reader)) < length <= MAX_REPLY_BYTES:
        raise ValueError("not a status packet")
    try:
        return read_status(json.loads((await reader.readexactly(size)).decode(errors="replace")))
    except RecursionError:
        raise ValueError("nested too deeply") from None


def read_status(reply: object) -> Status:
    """Only the protocol number must be there."""
    version, players = _part(reply, "version", dict), _part(reply, "players", dict)
    if (protocol := _part(version, "protocol", int)) is None:
        raise ValueError("no protocol number")
    names = (_part(each, "name", str) for each in _part(players, "sample", list) or [])
    forge = _part(reply, "forgeData", dict) or _part(reply, "modinfo", dict)
    mods = _mods(forge)
    return Status(
        protocol=protocol,
        name=_plain(_part(version, "name", str)),
        description=_plain(_part(reply, "description", object)),
        online=_part(players, "online", int),
        capacity=_part(players, "max", int),
        players=tuple(_plain(name) for name in names if name),
        # Proxies announce an empty `modinfo` whatever is behind them.
        is_modded=bool(mods or _part(reply, "forgeData", dict) or _part(reply, "isModded", bool)),
        mods=mods,
    )


def _part(whole: object, key: str, kind: type) -> Any:
    value = whole.get(key) if isinstance(whole, dict) else None
    return value if isinstance(value, kind) else None


def _mods(forge: Any) -> tuple[str, ...]:
    try:
        mods = ForgeData.build(forge).mods if forge else []
    except Exception:  # it fails in many ways on a list that was cut short, and the names are only for a message
        return ()
    return tuple(_plain(mod.name) for mod in mods if mod.name not in _LOADERS)


def _plain(component: object) -> str:
    """One short line, without colour codes."""
    text = re.sub("§.?|[\x00-\x1f\x7f]", lambda found: "" if found[0][0] == "§" else " ", _text_of(component))
    return " ".join(storable(text).split())[:80]


def _text_of(component: object) -> str:
    if isinstance(component, dict):
        return _text_of([component.get("text"), component.get("extra")])
    if isinstance(component, list):
        return "".join(map(_text_of, component))
    return component if isinstance(component, str) else ""


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + _varint(number >> 7)


def _sized(payload: bytes) -> bytes:
    return _varint(len(payload)) + payload


async def _read_varint(reader: asyncio.StreamReader) -> int:
    number = 0
    for shift in range(0, 35, 7):
        (byte,) = await reader.readexactly(1)
        number |= (byte & 0x7F) << shift
        if byte < 0x80:
            return number
    raise ValueError("a number is too long")
