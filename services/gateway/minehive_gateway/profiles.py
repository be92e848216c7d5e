"""The profile that holds for an agent."""

import json
from pathlib import Path
from typing import Any

from sqlalchemy import Row

from minehive_gateway.settings import Settings
from minehive_proto.personas import Persona
from minehive_proto.profiles import Profile

DEFAULT = Path(__file__).parents[3] / "profiles" / "defaults" / "_default.json"


def merged_profile(agent: Row[Any], settings: Settings) -> Profile:
    blocked = [settings.blocked_actions, *agent.profile.get("blocked_actions", []), *agent.task_blocked]
    return Profile.model_validate(agent.profile | {"blocked_actions": blocked})


def merged_persona(own: dict[str, Any], settings: Settings) -> Persona:
    return Persona.model_validate(json.loads(DEFAULT.read_bytes()) | own)
