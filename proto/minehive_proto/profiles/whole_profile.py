"""A profile as users write it: both halves in one object."""

import re
from collections.abc import Mapping
from pathlib import PureWindowsPath
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    ConfigDict,
    ModelWrapValidatorHandler,
    PrivateAttr,
    ValidationError,
    field_validator,
    model_validator,
)

from minehive_proto.faults import explain_issues
from minehive_proto.profiles.personas import ModelSpec, Persona
from minehive_proto.profiles.profile import Movement, Profile, Skin
from minehive_proto.profiles.warnings import MODEL_KEYS, MODES, warnings_about
from minehive_proto.spelling import bare, respelt

BaseProfile = Literal["survival", "assistant", "creative", "god_mode"]
_PARTS = {"modes": MODES, "movement": Movement.model_fields, "skin": Skin.model_fields}
_PARTS |= dict.fromkeys(MODEL_KEYS, ModelSpec.model_fields)


def _base_name(written: object) -> object:
    """Older Mindcraft names the base by its file."""
    if not isinstance(written, str):
        return written
    name = bare(PureWindowsPath(written.strip()).stem)
    return "god_mode" if name == "godmode" else name


class WholeProfile(Profile, Persona):
    """A bot's settings. Keys that are not listed here are kept, but have no effect."""

    model_config = ConfigDict(extra="allow")

    base_profile: Annotated[BaseProfile, BeforeValidator(_base_name)] = "survival"
    _warnings: list[str] = PrivateAttr(default_factory=list)

    @property
    def warnings(self) -> list[str]:
        return self._warnings

    def written(self) -> dict[str, Any]:
        """Only what was set, so that it can be laid over another profile."""
        return self.model_dump(mode="json", exclude_unset=True)

    @model_validator(mode="wrap")
    @classmethod
    def _read(cls, written: Any, check: ModelWrapValidatorHandler[Self]) -> Self:
        if not isinstance(written, dict):
            return check(written)
        tidy = _tidied(written)
        profile = check(tidy)
        profile._warnings = warnings_about(tidy, cls.model_fields)
        return profile

    @field_validator("cooldown", "max_tokens", "max_messages", "max_commands", "code_timeout_mins", mode="before")
    @classmethod
    def _is_one_number(cls, value: object) -> object:
        if isinstance(value, bool) or (isinstance(value, str) and re.search(r"\.[0-9]{3}\s*$", value)):
            raise ValueError("write a plain number, without quotes or a mark between thousands")
        return value


def salvage(written: Mapping[str, Any]) -> tuple[WholeProfile, list[str]]:
    """The profile without the keys that cannot be read, and what is wrong with those."""
    tidy = _tidied(written)
    try:
        return WholeProfile.model_validate(tidy), []
    except ValidationError as error:
        issues = {str(issue["loc"][0]): issue for issue in reversed(error.errors())}
    rest = WholeProfile.model_validate({key: value for key, value in tidy.items() if key not in issues})
    return rest, [explain_issues([issue]) for issue in reversed(issues.values())]


def _tidied(written: Mapping[str, Any]) -> dict[str, Any]:
    """Null means "not set", except where none is a choice, as with max_tokens."""
    fields = WholeProfile.model_fields
    tidy = {}
    for key, value in respelt(written, [*fields, "name"]).items():
        if key == "fallback_models" and isinstance(value, list):
            tidy[key] = [_tidied_part("model", model) for model in value]
        elif value is not None or key not in fields or fields[key].default is None:
            tidy[key] = _tidied_part(key, value)
    return tidy


def _tidied_part(key: str, value: Any) -> Any:
    if key not in _PARTS or not isinstance(value, dict):
        return value
    return {name: each for name, each in respelt(value, _PARTS[key]).items() if each is not None}
