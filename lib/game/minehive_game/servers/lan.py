"""Find a world that someone has opened to LAN."""

import re
import socket
import time
from collections.abc import Sequence
from contextlib import suppress

from minehive_game.servers.finding import ServerProblem
from minehive_proto.basics import Address

GROUP = "224.0.2.60"
PORT = 4445
# The game announces itself every 1.5 s.
LISTEN_SECONDS = 4.0

_ANNOUNCEMENT = re.compile(rb"\[MOTD\](.*)\[/MOTD\]\[AD\]([0-9]{1,5})\[/AD\]", re.DOTALL)


def find_game(interfaces: Sequence[str], port: int = PORT, seconds: float = LISTEN_SECONDS) -> Address:
    """Listen on the interfaces with these IPv4 addresses. More than one game is as much a problem as none."""
    try:
        games = _listen(interfaces, port, seconds)
    except OSError as error:
        raise ServerProblem(
            f"Cannot listen for LAN games on UDP port {port} ({error.strerror}). Use --server HOST:PORT.",
            permanent=True,
        ) from None
    if len(games) == 1:
        return next(iter(games.values()))
    listed = ", ".join(f"{address} ({title!r})" for (title, _), address in games.items())
    raise ServerProblem(
        f"Several LAN games are open: {listed}. Choose one with --server HOST:PORT."
        if games
        else "No LAN game was found. In the game, press Esc and choose Open to LAN, or use --server HOST:PORT."
    )


def _listen(interfaces: Sequence[str], port: int, seconds: float) -> dict[tuple[str, int], Address]:
    """By title and port, since one game may be heard from several of its addresses."""
    games: dict[tuple[str, int], Address] = {}
    with socket.socket(type=socket.SOCK_DGRAM) as listener:
        # A game on this machine may be listening too.
        for option in ("SO_REUSEADDR", "SO_REUSEPORT"):
            if hasattr(socket, option):
                listener.setsockopt(socket.SOL_SOCKET, getattr(socket, option), 1)
        listener.bind(("", port))
        for interface in interfaces:
            with suppress(OSError):  # not every interface carries multicast
                membership = socket.inet_aton(GROUP) + socket.inet_aton(interface)
                listener.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)
        deadline = time.monotonic() + seconds
        with suppress(TimeoutError):
            while (left := deadline - time.monotonic()) > 0:
                listener.settimeout(left)
                datagram, (host, _) = listener.recvfrom(65536)
                if (found := _ANNOUNCEMENT.fullmatch(datagram)) and 0 < int(found[2]) < 65536:
                    title = found[1].decode(errors="replace")[:60]
                    games.setdefault((title, int(found[2])), Address(host=host, port=int(found[2])))
    return games
