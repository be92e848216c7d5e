"""The one table of the services, for the launcher, Compose and the health checks."""

from dataclasses import dataclass

from minehive_proto import subjects
from minehive_proto.agents.messages import Empty
from minehive_proto.calls import Call
from minehive_proto.cooperation.trust import REPUTATION_READY
from minehive_proto.tools.calls import TOOLS_READY


@dataclass(frozen=True)
class Service:
    key: str
    """Its user on the bus, the first word of its subjects, and its name in /readyz."""
    name: str
    """Of its folder, its container and its log."""
    ready: Call[Empty, Empty] | None = None
    """Any copy answers this while it can work. The gateway is the one that asks, and asks each runtime by itself."""
    has_database: bool = True

    @property
    def package(self) -> str:
        return f"minehive_{self.key}"


SERVICES = (
    Service("gateway", "gateway"),
    Service("coop", "coop-broker", subjects.COOP_READY),
    Service("brain", "brain", subjects.BRAIN_READY),
    Service("reputation", "reputation", REPUTATION_READY),
    Service("tools", "tool-registry", TOOLS_READY),
    Service("runtime", "bot-runtime", has_database=False),
)
