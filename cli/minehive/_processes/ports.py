"""Picks ports, and keeps other launchers off them until their servers listen."""

import errno
import random
import socket
import sys
from contextlib import ExitStack

from minehive._errors import BadInput, Problem

LOOPBACK = "127.0.0.1"
# Below the range that systems hand to outgoing connections, which could take a port before its server is up.
SPARE_PORTS = range(20000, 32000)


class Ports(ExitStack):
    def take(self, named: int | None, setting: str, *, preferred: int | None = None, host: str = LOOPBACK) -> int:
        """The port that the user named, else the preferred one if it is free, else any free one. 0 asks for any."""
        if named:
            try:
                return self._reserve(host, named)
            except OSError as error:
                cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be opened ({error.strerror})"
                raise BadInput(f"Port {named} on {host} {cause}. Free it, or choose another with {setting}.") from None
        for port in ([preferred] if preferred and named is None else []) + random.SystemRandom().sample(
            SPARE_PORTS, 100
        ):
            try:
                return self._reserve(host, port)
            except OSError as error:
                reason = error.strerror
        raise Problem(f"No port can be opened on {host}: {reason}. Check MINEHIVE_HOST, or name a port with {setting}.")

    def _reserve(self, host: str, port: int) -> int:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        # macOS and Windows let one address be bound beside a listener on all addresses, so try both.
        for address in (host, ""):
            with socket.socket(family) as trial:
                if sys.platform != "win32":
                    trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                trial.bind((address, port))
        # The UDP port of the same number is the reservation: it hinders no TCP server, and ends with this process.
        self.enter_context(socket.socket(type=socket.SOCK_DGRAM)).bind((LOOPBACK, port))
        return port
