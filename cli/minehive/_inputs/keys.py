"""Reads .env and keys.json, in the working directory and in the home. No message shows a value."""

import io
import os
import re
from collections.abc import Iterator, Mapping, MutableMapping
from pathlib import Path

from dotenv.parser import parse_stream

from minehive._console import tell, warn
from minehive._errors import BadInput
from minehive._home.home import Home
from minehive._inputs.json_file import read_json
from minehive._inputs.setting_names import misspelt_settings
from minehive_proto.spelling import quoted, suggestion

_PROVIDERS = (
    *("ANTHROPIC", "AZURE", "AZURE_OPENAI", "CEREBRAS", "DASHSCOPE", "DEEPSEEK", "GEMINI", "GHLF", "GLHF", "GROQ"),
    *("GROQCLOUD", "HUGGINGFACE", "HYPERBOLIC", "INCEPTION", "MERCURY", "MISTRAL", "NOVITA", "OPENAI", "OPENROUTER"),
    *("OR", "QWEN", "REPLICATE", "XAI"),
)
KEY_NAMES = tuple(f"{provider}_API_KEY" for provider in _PROVIDERS)
_NAME = re.compile("[A-Z_][A-Z0-9_]*")
_SETTING = re.compile(r"MINEHIVE_\w+|COOP_LEVEL")
# Another project's file must not change which programs and libraries the brain runs.
_STEERS_PROGRAMS = re.compile(r"PATH|HOME|(PYTHON|LD_|DYLD_|NODE_)\w*")
_QUOTED = re.compile(r"""^(?P<start>[^=#\n]+=[ \t]*(["']))(?P<value>(?:(?!\2).)*)(?=\2[ \t]*(?:#.*)?$)""", re.MULTILINE)
_ONLY_FOR_COMPOSE = {"MINEHIVE_NATS_PASSWORD", "MINEHIVE_POSTGRES_PASSWORD"}


def adopt_env_files() -> dict[str, str]:
    """Put their settings into the environment, where it has none. The rest are keys, which are returned."""
    keys = fill_from_env_files(os.environ)
    for slip in misspelt_settings(os.environ):
        warn(".env or the environment", slip)
    return keys


def fill_from_env_files(settings: MutableMapping[str, str]) -> dict[str, str]:
    keys: dict[str, str] = {}
    for folder in _folders(settings):
        entries = read_env_file(folder / ".env")
        is_for_compose = bool(_ONLY_FOR_COMPOSE & entries.keys())
        for name, value in entries.items():
            if not _SETTING.fullmatch(name):
                keys.setdefault(name, value)
            elif not is_for_compose and not settings.get(name, "").strip():
                settings[name] = value
    return keys


def model_keys(from_env_files: Mapping[str, str]) -> dict[str, str]:
    """What the brain gets on top of the environment. As in Mindcraft, keys.json beats that."""
    keys: dict[str, str] = {}
    for path in (folder / "keys.json" for folder in _folders(os.environ)):
        found = read_keys(path) if path.is_file() else {}
        if new := [name for name in found if name not in keys]:
            tell(f"Keys from {path}: {', '.join(new[:20])}", "dim")
        keys = found | keys
    for name in from_env_files:
        if hint := _likely_slip(name):
            warn(".env", hint)
    return {name: value for name, value in from_env_files.items() if not os.environ.get(name, "").strip()} | keys


def provider_keys(keys: Mapping[str, str]) -> list[str]:
    """The names of those that are set."""
    return [name for name in KEY_NAMES if keys.get(name) or os.environ.get(name, "").strip()]


def read_keys(path: Path) -> dict[str, str]:
    written = read_json(path, max_megabytes=1)
    if not isinstance(written, dict):
        warn(path, 'it is ignored, since it is not an object such as {"OPENAI_API_KEY": "..."}.')
        return {}
    keys: dict[str, str] = {}
    for typed, value in written.items():
        name = re.sub(r"[\s-]+", "_", typed.strip()).upper()
        if value is None or (isinstance(value, str) and not value.strip()):
            continue
        if not isinstance(value, str) or not _is_passable(name, value) or _SETTING.fullmatch(name):
            warn(path, f"{quoted(typed[:24])} is ignored. An entry is a key's name and the key, in quotes.")
        elif keys.setdefault(name, value.strip()) != value.strip():
            raise BadInput(f"{path}: {name} appears twice, in different spellings. Remove one.")
        elif hint := _likely_slip(name):
            warn(path, hint)
    return keys


def read_env_file(path: Path) -> dict[str, str]:
    """Many tools have a .env, so one that cannot be read stops nothing."""
    if not path.is_file():
        return {}
    try:
        text = _QUOTED.sub(_with_plain_backslashes, path.read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeDecodeError) as error:
        warn(path, f"it is ignored. {f'{error.strerror}.' if isinstance(error, OSError) else 'Save it as UTF-8.'}")
        return {}
    entries = {}
    for line in parse_stream(io.StringIO(text)):
        name, value = (line.key or "").upper(), (line.value or "").strip()
        if line.error or (line.key and line.value is None):
            warn(path, f"line {line.original.line} is ignored. Write NAME=VALUE, and save the file as UTF-8.")
        elif value and _is_passable(name, value):
            entries[name] = value
    return entries


def _with_plain_backslashes(quoted: re.Match[str]) -> str:
    r"""In "C:\new\tools" they are no escapes. They are in a PEM key, and where each one is doubled already."""
    value = quoted["value"]
    is_escaped = "-----BEGIN" in value or "\\" not in value.replace("\\\\", "")
    return quoted["start"] + (value if is_escaped else value.replace("\\", "\\\\"))


def _is_passable(name: str, value: str) -> bool:
    is_text = not re.search("[\x00\ud800-\udfff]", value) and len(value) <= 20_000
    return is_text and bool(_NAME.fullmatch(name)) and not _STEERS_PROGRAMS.fullmatch(name)


def _likely_slip(name: str) -> str:
    hint = "" if name in KEY_NAMES else suggestion(name, KEY_NAMES, cutoff=0.85)
    return hint and f"{name} is not the name of a known provider's key.{hint}"


def _folders(settings: Mapping[str, str]) -> Iterator[Path]:
    """Lazily, since the first .env may name the home."""
    yield Path.cwd()
    if (home := Home(settings.get("MINEHIVE_HOME", "").strip()).folder) != Path.cwd():
        yield home
