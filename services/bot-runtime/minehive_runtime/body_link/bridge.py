"""The narrow way to Node through JSPyBridge: one function in, one callback out, both carrying batches of JSON."""

import asyncio
import json
import logging
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

from pydantic import ValidationError
from pydantic_core import to_json

from minehive_proto.faults import Fault, explain
from minehive_runtime.body_link.frames import Frame, frame_reader
from minehive_runtime.body_link.join_secrets import JoinSecrets
from minehive_runtime.body_link.orders import Order

log = logging.getLogger(__name__)

HANG_SECONDS = 20
# A call that times out wrecks the bridge when its answer comes after all, so `check` judges hangs instead.
CALL_SECONDS = 3600


class Bridge:
    def __init__(self, on_frame: Callable[[Frame], None]) -> None:
        import javascript  # importing it starts Node

        self._on_frame = on_frame
        self._secrets = JoinSecrets(os.environ)
        self._node = javascript.connection.proc
        # Each side numbers its own calls, and JSPyBridge takes a callback for an answer if the numbers ever meet.
        javascript.config.executor.i += 2**40
        self._orders: SimpleQueue[Order] = SimpleQueue()
        loop = asyncio.get_running_loop()

        def on_batch(batch: str) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(self._receive, batch)

        start = javascript.require(str(Path(__file__).parents[1] / "body" / "shim.js")).start
        # JSPyBridge sends a call that carries a callback before it listens for the answer. No thread may cut in.
        interval = sys.getswitchinterval()
        sys.setswitchinterval(1)
        try:
            self._send = start(on_batch, timeout=120)
        finally:
            sys.setswitchinterval(interval)
        self._heard_at = time.monotonic()
        # Calls block, and a daemon thread cannot keep the process from ending.
        Thread(target=self._deliver, name="bridge", daemon=True).start()

    def send(self, order: Order) -> None:
        self._orders.put(order)

    def check(self, now: float) -> None:
        """JSPyBridge does not notice Node's death."""
        if self._node.poll() is not None:
            raise Fault("internal", f"Node ended with status {self._node.returncode}, so the runtime ends too.")
        if now - self._heard_at > HANG_SECONDS:
            raise Fault("internal", f"Node was silent for {HANG_SECONDS} s, so the runtime ends.")

    def close(self) -> None:
        self._node.kill()
        self._node.wait()

    def _deliver(self) -> None:
        while True:
            batch = [self._orders.get()]
            while not self._orders.empty():
                batch.append(self._orders.get())
            self._send(to_json(batch).decode(), timeout=CALL_SECONDS)

    def _receive(self, batch: str) -> None:
        self._heard_at = time.monotonic()
        for raw in json.loads(batch):
            try:
                frame = frame_reader.validate_python(self._secrets.hidden_in(raw))
            except ValidationError as error:
                log.warning("Dropped a malformed frame from Node: %s", explain(error))
            else:
                self._on_frame(frame)
