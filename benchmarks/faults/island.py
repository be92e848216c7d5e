"""A network namespace of its own for one runtime, with one cable to the bus and one to the game server."""

import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from ipaddress import IPv4Network

CABLES = ("bus", "game")
# Set aside for benchmarks by RFC 2544.
ADDRESSES = IPv4Network("198.18.0.0/15")


class NotAllowed(Exception):
    """The text says why this machine makes no namespace."""


@dataclass(frozen=True)
class Island:
    name: str
    shores: dict[str, str]
    """Our own address on each cable."""

    @property
    def through(self) -> list[str]:
        return ["ip", "netns", "exec", self.name]

    def switch(self, cable: str, *, on: bool) -> None:
        """Packets then vanish, and no connection is told."""
        _ip("link", "set", f"{self.name}{cable}", "up" if on else "down")


@contextmanager
def island() -> Iterator[Island]:
    name = f"mh{os.getpid()}"
    _ip("netns", "add", name)
    try:
        yield Island(name, {cable: _lay(name, number) for number, cable in enumerate(CABLES)})
    finally:
        for cable in CABLES:
            subprocess.run(["ip", "link", "delete", f"{name}{cable}"], capture_output=True, check=False)
        _ip("netns", "delete", name)


def _lay(name: str, number: int) -> str:
    cable, first = CABLES[number], ADDRESSES[os.getpid() % 16384 * 8 + 4 * number]
    routes = (route["dst"] for route in json.loads(_ip("-json", "route")) if route["dst"] != "default")
    if any(first + 1 in IPv4Network(route) for route in routes):
        raise NotAllowed(f"this machine uses {first} already")
    _ip("link", "add", f"{name}{cable}", "type", "veth", "peer", "name", cable, "netns", name)
    _ip("address", "add", f"{first + 1}/30", "dev", f"{name}{cable}")
    _ip("link", "set", f"{name}{cable}", "up")
    _ip("-netns", name, "address", "add", f"{first + 2}/30", "dev", cable)
    _ip("-netns", name, "link", "set", cable, "up")
    return str(first + 1)


def _ip(*words: str) -> str:
    try:
        return subprocess.run(["ip", *words], capture_output=True, text=True, check=True).stdout
    except FileNotFoundError:
        raise NotAllowed("there is no `ip` command") from None
    except subprocess.CalledProcessError as error:
        raise NotAllowed(f"`ip {' '.join(words[:2])}` said: {error.stderr.strip()}") from None
