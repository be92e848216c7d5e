"""What the survival benchmarks share: a running swarm, and the server's tick rate."""

import re
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from minehive._servers.world import SourceSave
from tests.cli.user import eventually
from tests.support.stack import Stack

# Death ends every effect, so the server itself tells who has died. Luck changes nothing here.
MARK = "minecraft:luck"


@contextmanager
def swarm(
    names: list[str],
    profile: dict[str, object],
    *,
    flat: bool,
    seed: int = 1,
    origin: SourceSave | None = None,
    saved_in: Path | None = None,
    **runtime: str,
) -> Iterator[Stack]:
    """One runtime with these bots online, in a world of their own. There is no brain, and so no model."""
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder)) as stack:
        stack.start_world(flat=flat, seed=seed, origin=origin, folder=saved_in)
        stack.start_nats()
        stack.start_postgres()
        stack.start("gateway", MINEHIVE_SWARM_PROFILE="{}")  # a user's defaults, not those of the tests
        stack.start("runtime", **runtime)
        stack.wait_until_ready("/healthz")
        for name in names:
            eventually(
                lambda name=name: stack.api.post("/v1/agents", json={"name": name, "profile": profile}).is_success
            )
        eventually(lambda: all(agent["state"] == "online" for agent in stack.api.get("/v1/agents").json()))
        yield stack


def position(stack: Stack, name: str) -> list[float]:
    return [float(value) for value in re.findall(r"(-?[\d.]+(?:E-?\d+)?)d", stack.rcon(f"data get entity {name} Pos"))]


class TickRate:
    def __init__(self, stack: Stack) -> None:
        self._stack = stack
        self._start = self._read()

    def __str__(self) -> str:
        ticks, seconds = (now - then for now, then in zip(self._read(), self._start, strict=True))
        return f"{ticks / seconds:.1f} ticks/s"

    def _read(self) -> tuple[int, float]:
        return int(self._stack.rcon("time query gametime").split()[-1]), time.monotonic()
