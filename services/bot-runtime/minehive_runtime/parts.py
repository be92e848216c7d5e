"""The parts of one agent that its commands and turns work with."""

from dataclasses import dataclass

from minehive_proto.profiles.profile import Profile
from minehive_runtime.body_link.arbiter import Arbiter
from minehive_runtime.body_link.remote_body import RemoteBody
from minehive_runtime.login.session import Session
from minehive_runtime.modes.reflexes import Reflexes
from minehive_runtime.notebook import Notebook
from minehive_runtime.speech.voice import Voice
from minehive_service.background import Tasks
from minehive_service.bus import Bus


@dataclass(frozen=True)
class AgentParts:
    session: Session
    body: RemoteBody
    arbiter: Arbiter
    reflexes: Reflexes
    voice: Voice
    bus: Bus
    tasks: Tasks
    """They end with the agent."""

    @property
    def profile(self) -> Profile:
        return self.session.lease.profile

    @property
    def notebook(self) -> Notebook:
        return self.session.notebook
