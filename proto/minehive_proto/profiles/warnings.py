"""What is accepted in a profile, but probably not meant. A model's values, which may be secret, are never quoted."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from importlib.resources import files
from itertools import islice
from typing import Any

from minehive_proto.profiles.personas import ModelSpec
from minehive_proto.profiles.prompt_variables import CHANGING, STABLE, VARIABLE
from minehive_proto.spelling import bare, quoted, suggestion

MAX_WARNINGS = 30
MAX_NAMES_CHECKED = 200
MODEL_KEYS = ("model", "code_model", "vision_model", "embedding")
PROMPT_KEYS = ("conversing", "coding", "saving_memory", "bot_responder", "image_analysis")
_NUMERIC_PARAMS = ("temperature", "top_p", "top_k", "max_tokens", "num_ctx", "seed")
UNUSED = {
    **dict.fromkeys(("speak", "speak_model"), "bots do not speak aloud"),
    **dict.fromkeys(("npc", "goal_setting"), "Mindcraft's NPC goals are replaced by !goal and !task"),
}
# Generated from the runtime's declarations. A name that is close to none of these may be a plugin's.
_BUILT_IN: dict[str, list[str]] = json.loads(files(__package__).joinpath("built_in_names.json").read_bytes())
_ONLY_IN_MINDCRAFT = ("!searchWiki",)
MODES = _BUILT_IN["modes"]
COMMANDS = [*_BUILT_IN["commands"], *_ONLY_IN_MINDCRAFT]


def warnings_about(profile: Mapping[str, Any], known: Collection[str]) -> list[str]:
    """`profile` has passed validation."""
    return list(islice(_warnings(profile, known), MAX_WARNINGS))


def misspelt_commands(entries: list[str]) -> Iterator[str]:
    known = set(map(bare, COMMANDS))
    for name in re.findall(r"!?\w+", " ".join(entries))[:MAX_NAMES_CHECKED]:
        if bare(name) not in known and (hint := suggestion(name, COMMANDS, cutoff=0.8)):
            yield f"blocked_actions: {quoted(name)} is not a built-in command.{hint}"


def _warnings(profile: Mapping[str, Any], known: Collection[str]) -> Iterator[str]:
    for key in profile:
        if key in UNUSED:
            yield f"{quoted(key)} is unused: {UNUSED[key]}."
        elif key not in known and key != "name":
            yield f"{quoted(key)} is not a known key and has no effect.{suggestion(key, [*known, *UNUSED])}"
    for mode in profile.get("modes", {}):
        if mode not in MODES and (hint := suggestion(mode, MODES)):
            yield f"modes: {quoted(mode)} looks misspelt.{hint}"
    yield from misspelt_commands(profile.get("blocked_actions", []))
    if any(re.match(r"\s*/(login|l|register|reg) [^$]+$", each) for each in profile.get("join_commands", [])):
        yield "join_commands: a password written here is stored and exported. Write ${MINEHIVE_JOIN_SECRET} instead."
    for key in MODEL_KEYS:
        yield from _model_slips(key, profile.get(key))
    for model in profile.get("fallback_models", []):
        yield from _model_slips("fallback_models", model)
    for key in PROMPT_KEYS:
        yield from _unknown_variables(key, profile.get(key, ""))


def _model_slips(where: str, model: object) -> Iterator[str]:
    if not isinstance(model, dict):
        return
    for name in _NUMERIC_PARAMS:
        if isinstance(model.get("params", {}).get(name), str):
            yield f"{where}: its {name} is sent as text. Write a number, without quotes."
    for key in model:
        if key not in ModelSpec.model_fields:
            is_url = bare(key) in ("baseurl", "apibase", "endpoint")
            hint = suggestion("url" if is_url else key, ModelSpec.model_fields, cutoff=0.7)
            yield f"{where}: {quoted(key)} has no effect." + (hint or ' Options of the request go into "params".')


def _unknown_variables(where: str, prompt: str) -> Iterator[str]:
    known = [f"${name}" for name in (*STABLE, *CHANGING)]
    for name in dict.fromkeys(found[0] for found in VARIABLE.finditer(prompt)):
        if name not in known:
            yield f"{where}: {quoted(name)} is not a variable and stays as it is.{suggestion(name, known)}"
