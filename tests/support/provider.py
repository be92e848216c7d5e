"""A provider that speaks the socket's protocol by hand, so that a test can also break it."""

import itertools
import json
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.support.stack import TOKEN

PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="


def socket_url(port, name=None):
    return f"ws://127.0.0.1:{port}/v1/provider-socket" + (f"?name={name}" if name else "")


@contextmanager
def provider(stack, name=None, token=TOKEN, port=None):
    headers = {"Authorization": f"Bearer {token}"}
    url = socket_url(port or stack.api_port, name)
    with connect(url, additional_headers=headers, proxy=None, max_queue=None, open_timeout=60) as socket:
        yield RawProvider(socket)


class RawProvider:
    def __init__(self, socket):
        self.socket = socket
        self._ids = itertools.count(1)
        self._unread = []
        self.name = self.next("welcome")["provider"]

    def send(self, kind, **fields):
        message = {"type": kind, "id": next(self._ids)} | fields
        self.socket.send(json.dumps(message))
        return message["id"]

    def next(self, kind, **fields):
        """The first such message that has not been taken yet."""
        wanted = {"type": kind} | fields
        while not (found := [each for each in self._unread if wanted.items() <= each.items()]):
            self._unread.append(json.loads(self.socket.recv(timeout=60)))
        self._unread.remove(found[0])
        return found[0]

    def ask(self, kind, **fields):
        return self.next("result", id=self.send(kind, **fields))

    def register(self, name, **fields):
        return self.ask("register", **{"name": name, "description": f"Does {name}."} | fields)

    def offer(self, name, **fields):
        result = self.register(name, **fields)
        assert result["ok"], result

    def reply(self, call, text="", **fields):
        self.send("reply", id=call["id"], text=text, **fields)
