"""The decisions behind leases: where an agent goes, and when a silent runtime may be given up."""

from dataclasses import dataclass

from minehive_proto.agents import LEASE_SECONDS

LONGEST_GAP_SECONDS = 2.0


@dataclass(frozen=True)
class Host:
    id: str
    load: int
    capacity: int


def place(agents: list[str], hosts: list[Host]) -> dict[str, str]:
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


class Vigil:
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
