"""A relay between one runtime and a server, which can note each login that passes."""

import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread

from benchmarks.faults.record import Login
from minehive_proto.basics import Address
from tests.support.throttle import LOGIN_INTENT, pump

Forward = Callable[[str, bytes, Callable[[bytes], None]], None]


@contextmanager
def door(
    host: str, server: Address, on_login: Callable[[str], Login] | None = None, forward: Forward | None = None
) -> Iterator[Address]:
    """`forward` gets a bot's name, the bytes that it sends, and the function that passes them on."""

    class Relay(BaseRequestHandler):
        def handle(self) -> None:
            client, login = self.request, None
            with suppress(OSError, IndexError), socket.create_connection((server.host, server.port)) as upstream:
                for each in (client, upstream):
                    each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                if on_login:
                    upstream.sendall(handshake := _packet(client))
                    if handshake[-1] == LOGIN_INTENT:
                        start = _packet(client)
                        login = on_login(start[3 : 3 + start[2]].decode())
                        upstream.sendall(start)
                Thread(target=pump, args=(upstream, client), daemon=True).start()
                with suppress(OSError):
                    while login and forward and (chunk := client.recv(65536)):
                        forward(login.bot, chunk, upstream.sendall)
                pump(client, upstream)
            if login:
                login.closed = time.time()

    with ThreadingTCPServer((host, 0), Relay) as relay:
        relay.daemon_threads = True
        Thread(target=relay.serve_forever, daemon=True).start()
        try:
            yield Address(host=host, port=relay.server_address[1])
        finally:
            relay.shutdown()


def _packet(client: socket.socket) -> bytes:
    """The first two are shorter than 128 bytes, so their length takes one."""
    length = client.recv(1)
    return length + client.recv(length[0], socket.MSG_WAITALL)
