"""Ask a Minecraft server which version it speaks."""

import asyncio
import socket

from mcstatus import JavaServer

from minehive_game import versions
from minehive_proto.basics import Address

TIMEOUT_SECONDS = 5.0
_SETTING = "MINEHIVE_MINECRAFT_VERSION"


class ServerProblem(Exception):
    """`permanent` means that trying again cannot help until someone changes the server or a setting."""

    def __init__(self, message: str, *, permanent: bool) -> None:
        super().__init__(message)
        self.permanent = permanent


async def probe(address: Address, wanted: str = "auto") -> str:
    """The version to play. It goes by protocol number, since Paper and proxies name themselves as they like."""
    wanted = wanted.strip().lower()
    try:
        pinned = None if wanted in ("auto", "") else versions.resolve(wanted)
    except versions.UnsupportedVersion:
        raise ServerProblem(
            f"{_SETTING} is {wanted[:40]!r}, which is not supported. "
            f"Set it to auto, or to a release from {versions.SUPPORTED_RANGE}.",
            permanent=True,
        ) from None
    # A proxy that takes many versions answers with the one it was asked for.
    protocol, name = await _ping(address, versions.protocols()[pinned or versions.SUPPORTED[-1]])
    found = versions.for_protocol(protocol)
    if found is None:
        known = next((version for version, number in versions.protocols().items() if number == protocol), None)
        raise ServerProblem(
            f"The server at {address} runs {known or 'an unknown version'} (it calls itself {name[:60]!r}), "
            f"and minehive supports Minecraft {versions.SUPPORTED_RANGE}. Use a server of one of those versions.",
            # A sleeping or starting proxy answers with no real protocol number.
            permanent=protocol > 0,
        )
    if pinned and pinned != found:
        raise ServerProblem(
            f"The server at {address} runs Minecraft {found}, but {_SETTING} is {wanted}. Set it to auto or {found}.",
            permanent=True,
        )
    return found


async def _ping(address: Address, protocol: int) -> tuple[int, str]:
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            await _check_reachable(address)
            server = JavaServer(address.host, address.port, timeout=TIMEOUT_SECONDS)
            status = await server.async_status(tries=1, version=protocol)
            return int(status.version.protocol), str(status.version.name)
    except TimeoutError:
        raise ServerProblem(
            f"No Minecraft server answered at {address} within {TIMEOUT_SECONDS:g} s. "
            "Check the host, the port and any firewall, and that the server has finished starting.",
            permanent=False,
        ) from None
    except (OSError, EOFError, ValueError, TypeError, KeyError, AttributeError):
        # Not permanent: a server that is starting or stopping also hangs up.
        raise ServerProblem(
            f"What listens at {address} does not answer like a Minecraft Java Edition server. "
            "Check the port, that the server has finished starting, and that enable-status is true.",
            permanent=False,
        ) from None


async def _check_reachable(address: Address) -> None:
    """mcstatus raises OSError for a closed port and for a wrong answer alike, so connect first."""
    try:
        _, writer = await asyncio.open_connection(address.host, address.port)
    except (socket.gaierror, UnicodeError):
        raise ServerProblem(
            f"The host of {address} was not found. Check its spelling and your network.", permanent=False
        ) from None
    except OSError:
        raise ServerProblem(
            f"Cannot connect to {address}. Check that the server is running and that the port is right: "
            "a world opened to LAN gets a new port each time, shown in the game's chat.",
            permanent=False,
        ) from None
    writer.close()
