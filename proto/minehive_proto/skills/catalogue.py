"""Finds the declarations in this folder, and reads and writes a skill with its name."""

import importlib
import pkgutil
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator, ValidationError

from minehive_proto.faults import explain
from minehive_proto.skills.skill import AnySkill, Declaration, Skill
from minehive_proto.spelling import suggestion


@cache
def declarations() -> list[type[Declaration]]:
    names = (found.name for found in pkgutil.iter_modules([str(Path(__file__).parent)]))
    modules = (importlib.import_module(f"{__package__}.{name}") for name in names if name not in ("skill", "catalogue"))
    classes = (each for module in modules for each in vars(module).values() if isinstance(each, type))
    declared = (each for each in classes if issubclass(each, Declaration) and each.__module__ != Skill.__module__)
    return [each for each in dict.fromkeys(declared) if each.kind.isalpha()]  # no `_Base`, and no `Skill[...]`


@cache
def skills() -> dict[str, type[AnySkill]]:
    return {each.kind: each for each in declarations() if issubclass(each, Skill)}


def skill_from(kind: str, arguments: dict[str, object]) -> AnySkill:
    """For calls that no type checker has seen. Raises a ValueError that says what to change."""
    if not (skill := skills().get(kind)):
        raise ValueError(f"There is no skill {kind!r}.{suggestion(kind, skills())}")
    takes = f"{kind} takes {', '.join(skill.model_fields) or 'no arguments'}."
    if unknown := sorted(arguments.keys() - skill.model_fields.keys()):
        raise ValueError(f"There is no argument {unknown[0]!r}. {takes}")
    try:
        return skill.model_validate({name: value for name, value in arguments.items() if value is not None})
    except ValidationError as error:
        raise ValueError(f"{explain(error)}. {takes}") from None


def _read(given: object) -> AnySkill:
    if isinstance(given, Skill):
        return given
    if not isinstance(given, dict) or given.get("kind") not in skills():
        raise ValueError("names no skill")
    return skills()[given["kind"]].model_validate(given)


def _written(skill: AnySkill) -> dict[str, Any]:
    return {"kind": skill.kind} | skill.model_dump(mode="json")


NamedSkill = Annotated[AnySkill, PlainValidator(_read, json_schema_input_type=dict), PlainSerializer(_written)]
"""A field that holds any skill."""
