"""The profile that holds for an agent."""

from typing import Any

from sqlalchemy import Row

from minehive_gateway.settings import Settings
from minehive_proto.profiles import Profile


def merged_profile(agent: Row[Any], settings: Settings) -> Profile:
    own = Profile.model_validate(agent.profile)
    blocked = [*settings.blocked_commands, *own.blocked_actions, *agent.task_blocked]
    return own.model_copy(update={"blocked_actions": blocked})
