"""The profile that holds for an agent."""

from typing import Any

from sqlalchemy import Row

from minehive_gateway.settings import Settings
from minehive_proto.profiles import Profile


def merged_profile(agent: Row[Any], settings: Settings) -> Profile:
    blocked = [settings.blocked_actions, *agent.profile.get("blocked_actions", []), *agent.task_blocked]
    return Profile.model_validate(agent.profile | {"blocked_actions": blocked})
