"""What a bot can do for someone. Every module here is imported, which declares its action."""

from collections.abc import Mapping
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from pydantic import TypeAdapter, ValidationError

from minehive_game.data import GameData
from minehive_game.names import either
from minehive_game.work.base import ACTIONS, Reading, Work
from minehive_proto.basics import MAX_TEXT_CHARACTERS, Position
from minehive_proto.faults import Fault, explain

__all__ = ["ACTIONS", "Work", "read_work", "stored_work"]

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")

_PARAMS = TypeAdapter(dict[str, Any])


def read_work(action: str, params: Mapping[str, Any] | str, game: GameData, beside: Position | None = None) -> Work:
    """`params` is an object, its JSON, or words. A build that names only its size is put next to `beside`."""
    kind = ACTIONS.get(action.strip().lower())
    if kind is None:
        raise Fault("invalid", f"There is no action {action[:20]!r}. Ask for {either(sorted(ACTIONS))}.")
    try:
        if isinstance(params, str):
            text = params.strip()
            if len(text) > MAX_TEXT_CHARACTERS:
                raise ValueError(f"The params are longer than {MAX_TEXT_CHARACTERS} characters")
            params = _PARAMS.validate_json(text) if text.startswith("{") else kind.from_words(text, game)
        if list(params) == ["params"] and isinstance(params["params"], dict):
            params = params["params"]
        tidy = {name.strip().lower(): value for name, value in params.items()}
        return kind.model_validate(tidy, context=Reading(game, beside))
    except ValueError as error:
        cause = explain(error).removeprefix("value: ") if isinstance(error, ValidationError) else str(error)
        raise Fault("invalid", f"{cause[:300].removesuffix('.')} - Write {kind.action} {kind.example}") from None


def stored_work(action: str, params: Mapping[str, Any]) -> Work:
    """From the `action` and `params` of a Work that was read before."""
    return ACTIONS[action].model_validate(params)
