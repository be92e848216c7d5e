"""Find a Minecraft server, and the version to play there."""

import asyncio
import ipaddress
import socket
from contextlib import closing, suppress
from dataclasses import dataclass

from mcstatus import JavaServer

from minehive_game import versions
from minehive_game.servers.status import Status, ask_status
from minehive_game.servers.vanilla import USUAL_PORT
from minehive_proto.basics import Address

TIMEOUT_SECONDS = 5.0
LOOKUP_SECONDS = 3.0
_SETTING = "MINEHIVE_MINECRAFT_VERSION"


class ServerProblem(Exception):
    """`permanent` means that trying again cannot help until someone changes the server or a setting."""

    def __init__(self, message: str, *, permanent: bool = False) -> None:
        super().__init__(message)
        self.permanent = permanent


@dataclass(frozen=True)
class Server:
    address: Address
    """As the user gave it."""
    route: Address
    """Where it listens, which an SRV record may have said."""
    version: str
    status: Status


def is_auto(wanted: str) -> bool:
    return wanted.strip().lower() in ("auto", "")


async def probe(address: Address, wanted: str = "auto") -> str:
    """The version to play."""
    return (await find_server(address, wanted)).version


async def find_server(address: Address, wanted: str = "auto", preferred: str | None = None) -> Server:
    """It goes by protocol number, since Paper and proxies name themselves as they like.

    A proxy that takes many versions answers with the one it was asked for: `wanted`, else `preferred`, else our newest.
    """
    wanted = wanted.strip().lower()
    try:
        pinned = None if is_auto(wanted) else versions.resolve(wanted)
    except versions.UnsupportedVersion:
        raise ServerProblem(
            f"{_SETTING} is {wanted[:40]!r}, which is not supported. "
            f"Set it to auto, or to a release from {versions.supported_range()}.",
            permanent=True,
        ) from None
    route = await _route_to(address)
    place = str(address) if route == address else f"{address} (which leads to {route})"
    status = await _ping(route, place, versions.protocols()[pinned or preferred or versions.supported()[-1]])
    found = versions.for_protocol(status.protocol)
    if found is None:
        raise _unsupported(place, status)
    if pinned and pinned != found:
        raise ServerProblem(
            f"The server at {place} runs Minecraft {found}, but {_SETTING} is {wanted}. Set it to auto or {found}.",
            permanent=True,
        )
    return Server(address, route, found, status)


def ways_in() -> str:
    """To a server that is newer than the libraries."""
    return (
        "install the plugins ViaVersion and ViaBackwards on the server; or run ViaProxy in front of it, and give "
        f"minehive the proxy's address; or play a world of {versions.supported()[-1]}, which the launcher offers under "
        "Installations. See docs/servers.md"
    )


def _unsupported(place: str, status: Status) -> ServerProblem:
    """A host answers for a sleeping server with any number, so only a name that fits the number is believed."""
    protocols = versions.protocols()
    named = [*versions.named_in(status.name), status.name]
    runs = next((version for version in named if protocols.get(version) == status.protocol), None)
    is_newer = status.protocol > protocols[versions.supported()[-1]]
    ours = f"minehive supports Minecraft {versions.supported_range()}"
    if runs:
        fix = f"To get in, {ways_in()}." if is_newer else "Update the server, or install the plugin ViaVersion on it."
        return ServerProblem(f"The server at {place} runs {runs}, and {ours}. {fix}", permanent=True)
    says = f" and says {status.description!r}" if status.description else ""
    return ServerProblem(
        f"The server at {place} calls itself {status.name!r} (protocol {status.protocol}){says}, and {ours}. "
        "If it is asleep or starting, wake it and wait." + (f" If it is too new, {ways_in()}." if is_newer else "")
    )


async def _route_to(address: Address) -> Address:
    """As in the game, a domain with the usual port may have an SRV record, and any failure to read one means none."""
    if address.port != USUAL_PORT or not _is_domain(address.host):
        return address
    with suppress(Exception):  # mcstatus lets through whatever its resolver raises
        found = (await JavaServer.async_lookup(address.host, timeout=LOOKUP_SECONDS)).address
        if found.host.lower() != address.host.lower() or found.port != address.port:
            return Address.parse(f"{found.host}:{found.port}")
    return address


def _is_domain(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return "." in host
    return False


async def _ping(route: Address, place: str, protocol: int) -> Status:
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            reader, writer = await _connect(route, place)
            with closing(writer):
                return await ask_status(reader, writer, route, protocol)
    except TimeoutError:
        raise ServerProblem(
            f"No Minecraft server answered at {place} within {TIMEOUT_SECONDS:g} s. "
            "Check the host, the port and any firewall, and that the server has finished starting."
        ) from None
    except (OSError, EOFError, ValueError):
        # Not permanent: a server that is starting or stopping also hangs up.
        raise ServerProblem(
            f"What listens at {place} does not answer like a Minecraft Java Edition server. "
            "Check the port, that the server has finished starting, and that enable-status is true."
        ) from None


async def _connect(route: Address, place: str) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    try:
        return await asyncio.open_connection(route.host, route.port)
    except (socket.gaierror, UnicodeError):
        raise ServerProblem(f"The host of {place} was not found. Check its spelling and your network.") from None
    except OSError:
        raise ServerProblem(
            f"Cannot connect to {place}. Check that the server is running and that the port is right: "
            "a world opened to LAN gets a new port each time, shown in the game's chat."
        ) from None
