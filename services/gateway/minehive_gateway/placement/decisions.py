"""The decisions behind leases: where an agent goes, when one should move, and when a silent runtime may be given up."""

from dataclasses import dataclass

from minehive_proto.agents.messages import LEASE_SECONDS

LONGEST_GAP_SECONDS = 2.0
# A move costs a bot a moment out of the game, so loads this close count as even.
EVEN_RATIO = 0.8


@dataclass(frozen=True)
class RuntimeLoad:
    id: str
    load: int
    capacity: int
    has_settled: bool = True

    @property
    def has_room(self) -> bool:
        return self.load < self.capacity


def place(agents: list[str], hosts: list[RuntimeLoad]) -> dict[str, str]:
    """Give each agent in turn to the least loaded host with room. Those left out must wait."""
    loads = {host.id: host.load for host in hosts}
    placed = {}
    for agent in agents:
        roomy = [host for host in hosts if loads[host.id] < host.capacity]
        if not roomy:
            break
        chosen = min(roomy, key=lambda host: (loads[host.id] / host.capacity, host.id))
        loads[chosen.id] += 1
        placed[agent] = chosen.id
    return placed


def why_waiting(hosts: list[RuntimeLoad]) -> str:
    """For an agent that `place` has left out."""
    if not hosts:
        return "No runtime is running. Start one, or check its log."
    return (
        f"Every runtime is full: together they hold {sum(host.capacity for host in hosts)} agents. "
        "Add one with `minehive scale`, or raise MINEHIVE_RUNTIME_CAPACITY."
    )


def crowded(hosts: list[RuntimeLoad]) -> set[str]:
    """The hosts that should each let go of an agent. After such a move, none would be called for the other way."""
    roomy = [host for host in hosts if host.has_room]
    target = min(roomy, key=lambda host: (host.load / host.capacity, host.id), default=None)  # as `place` chooses
    if target is None or not target.has_settled:
        return set()
    return {
        host.id
        for host in hosts
        if (target.load + 1) / target.capacity <= (host.load - 1) / host.capacity
        and target.load / target.capacity < EVEN_RATIO * host.load / host.capacity
    }


class Uptime:
    """A runtime's silence counts only if this gateway could have heard it for a whole lease."""

    def __init__(self) -> None:
        self._since = 0.0
        self._last: float | None = None

    def interrupt(self) -> None:
        self._last = None

    def may_expire(self, now: float) -> bool:
        """Call this each time that bus and database were both found working."""
        if self._last is None or now - self._last > LONGEST_GAP_SECONDS:
            self._since = now
        self._last = now
        return now - self._since >= LEASE_SECONDS
