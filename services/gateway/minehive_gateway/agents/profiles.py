"""The profile that holds for an agent: _default < base < the swarm's settings < its own."""

import json
import logging
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, get_args

from pydantic import ValidationError
from pydantic_core import to_json
from sqlalchemy import Row

from minehive_gateway.settings import Settings
from minehive_proto.faults import Fault, explain
from minehive_proto.profiles.personas import Persona
from minehive_proto.profiles.profile import Profile
from minehive_proto.profiles.secrets import MODEL_FIELDS
from minehive_proto.profiles.whole_profile import BaseProfile, WholeProfile
from minehive_store.stored_secrets import ENCRYPTED, HOW_TO_MEND, decrypt, encrypt_profile, lost_from_profile

log = logging.getLogger(__name__)

Layer = Mapping[str, Any]
MAX_PROFILE_BYTES = 512 * 1024

_IN_WHEEL = Path(__file__).parents[2] / "minehive_profiles"
DEFAULTS = _IN_WHEEL if _IN_WHEEL.is_dir() else Path(__file__).parents[4] / "profiles" / "defaults"


def merge(layers: Iterable[Layer]) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for layer in layers:
        for key, value in layer.items():
            if key in ("modes", "movement"):
                value = merged.get(key, {}) | value
            elif key == "blocked_actions":
                value = [*merged.get(key, []), *value]
            merged[key] = value
    return merged


class Profiles:
    def __init__(self, settings: Settings) -> None:
        self._keyring = settings.keyring
        self._default = _shipped("_default")
        self._bases = {name: _shipped(name) for name in get_args(BaseProfile)}
        level = {} if settings.coop_level is None else {"coop_level": settings.coop_level}
        self._swarm = merge([settings.swarm_profile.written(), level, {"blocked_actions": [settings.blocked_actions]}])
        self._cached_profile = lru_cache(8192)(self._profile)
        self._cached_persona = lru_cache(64)(self._persona)

    def for_storing(self, written: Layer) -> dict[str, Any]:
        if len(to_json(written)) > MAX_PROFILE_BYTES:
            raise Fault("invalid", f"The profile is larger than {MAX_PROFILE_BYTES // 1024} KiB. Shorten it.")
        return encrypt_profile(written, self._keyring)

    def profile(self, agent: Row[Any]) -> Profile:
        """Without a key that fits, the bot still plays, by the rest of its profile."""
        own = agent.profile
        if ENCRYPTED in own and Profile.model_fields.keys() & own[ENCRYPTED]["fields"]:  # seldom, and it takes time
            own = decrypt(own, self._keyring)[0]
        return self._cached_profile(_relevant(own, Profile), tuple(agent.task_blocked))

    def persona(self, name: str, stored: Layer) -> Persona:
        own, lost = decrypt(stored, self._keyring)
        if set(lost) & set(MODEL_FIELDS):  # without its URL or key, a call would go to another server or account
            raise Fault("bad_account", f"{lost_from_profile(name, lost)} {HOW_TO_MEND}")
        return self._cached_persona(_relevant(own, Persona))

    def _profile(self, stored: str, task_blocked: tuple[str, ...]) -> Profile:
        return Profile.model_validate(merge([*self._layers(stored), {"blocked_actions": task_blocked}]))

    def _persona(self, stored: str) -> Persona:
        return Persona.model_validate(merge(self._layers(stored)))

    def _layers(self, stored: str) -> list[Layer]:
        profile = WholeProfile.model_validate(json.loads(stored))
        own = profile.written()
        base = merge([self._default, self._swarm, own]).get("base_profile", profile.base_profile)
        return [self._default, self._bases[base], self._swarm, own]


def _relevant(stored: Layer, half: type[Profile | Persona]) -> str:
    """As text, to serve as a cache key."""
    keys = half.model_fields
    return json.dumps({key: value for key, value in stored.items() if key in keys or key == "base_profile"})


def _shipped(name: str) -> Layer:
    path = DEFAULTS / f"{name}.json"
    try:
        profile = WholeProfile.model_validate(json.loads(path.read_bytes()))
    except (OSError, ValueError) as error:
        cause = explain(error) if isinstance(error, ValidationError) else error
        raise Fault("invalid", f"Cannot read {path}: {cause}. Mend or restore that file.") from None
    for warning in profile.warnings:
        log.warning("%s: %s", path, warning)
    return profile.written()
