"""Calls a user's policy so that its faults cannot stop a service."""

import logging
from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any

log = logging.getLogger(__name__)


def ask_policy(policies: Mapping[str, Any], name: str, argument: object, is_sound: Callable[[Any], bool]) -> Any:
    """None leaves it to the default: there is no such policy, or it said None, raised or returned nonsense."""
    if name not in policies:
        return None
    try:
        answer = policies[name](deepcopy(argument))
        if answer is None or is_sound(answer):
            return answer
        log.warning("The %s policy returned %.200r, so the default holds. See the manual's policies.md.", name, answer)
    except (Exception, SystemExit):
        log.exception("The %s policy failed, so the default holds.", name)
    return None
