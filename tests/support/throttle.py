"""A relay in front of a server that limits logins as Paper does."""

import json
import socket
import time
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Lock, Thread

from minehive_proto.basics import Address

LOGIN_INTENT = 2
WINDOW_SECONDS = 4


def _framed(payload):
    assert len(payload) < 128
    return bytes([len(payload)]) + payload


def pump(source, target):
    with suppress(OSError):
        while chunk := source.recv(65536):
            target.sendall(chunk)
    with suppress(OSError):
        target.shutdown(socket.SHUT_RDWR)


@contextmanager
def throttled(server):
    """Yields the relay's address and a list that gets True for each login let through and False for each refused."""
    verdicts = []
    lock = Lock()
    last_attempt = [-WINDOW_SECONDS]

    def admit():
        with lock:  # a refused attempt restarts the wait too
            verdicts.append(time.monotonic() - last_attempt[0] >= WINDOW_SECONDS)
            last_attempt[0] = time.monotonic()
            return verdicts[-1]

    class Relay(BaseRequestHandler):
        def handle(self):
            client = self.request
            if not (length := client.recv(1)):
                return
            handshake = length + client.recv(length[0], socket.MSG_WAITALL)
            if handshake[-1] == LOGIN_INTENT and not admit():
                reason = json.dumps({"text": "Connection throttled! Please wait before reconnecting."})
                client.sendall(_framed(b"\0" + _framed(reason.encode())))
                while client.recv(4096):
                    pass
                return
            with socket.create_connection((server.host, server.port)) as upstream:
                upstream.sendall(handshake)
                Thread(target=pump, args=(upstream, client), daemon=True).start()
                pump(client, upstream)

    with ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True
        Thread(target=relay.serve_forever, daemon=True).start()
        yield Address(host="127.0.0.1", port=relay.server_address[1]), verdicts
        relay.shutdown()
