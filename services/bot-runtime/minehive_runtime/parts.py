"""The parts of one agent that its commands and turns work with."""

from dataclasses import dataclass

from minehive_proto.bus import Bus
from minehive_proto.tasks import Tasks
from minehive_runtime.arbiter import Arbiter
from minehive_runtime.chat.voice import Voice
from minehive_runtime.modes.reflexes import Reflexes
from minehive_runtime.puppet import Puppet
from minehive_runtime.session import Session


@dataclass(frozen=True)
class Parts:
    session: Session
    puppet: Puppet
    arbiter: Arbiter
    reflexes: Reflexes
    voice: Voice
    bus: Bus
    tasks: Tasks
    """They end with the agent."""
