"""The table of actions, and reading one from words or JSON."""

from collections.abc import Mapping
from typing import Any

from pydantic import TypeAdapter, ValidationError

from minehive_coop.social.actions.action import Action, Reading
from minehive_coop.social.actions.build import BuildAction
from minehive_coop.social.actions.come import ComeAction
from minehive_coop.social.actions.escort import FollowAction, GuardAction
from minehive_coop.social.actions.items import CraftAction, GatherAction, GiveAction
from minehive_coop.social.actions.questions import InventoryQuestion, StatusQuestion
from minehive_game.data import GameData
from minehive_game.words.names import either
from minehive_proto.basics import MAX_TEXT_CHARACTERS, Position
from minehive_proto.faults import Fault, explain

_KINDS: tuple[type[Action], ...] = (
    *(GiveAction, GatherAction, CraftAction, BuildAction, ComeAction, FollowAction, GuardAction),
    *(StatusQuestion, InventoryQuestion),
)
ACTIONS = {kind.name: kind for kind in _KINDS}
_PARAMS = TypeAdapter(dict[str, Any])


def read_action(name: str, params: Mapping[str, Any] | str, game: GameData, beside: Position | None = None) -> Action:
    """`params` is an object, its JSON, or words. A build that names only its size is put next to `beside`."""
    kind = ACTIONS.get(name.strip().lower())
    if kind is None:
        raise Fault("invalid", f"There is no action {name[:20]!r}. Ask for {either(sorted(ACTIONS))}.")
    try:
        if isinstance(params, str):
            text = params.strip()
            if len(text) > MAX_TEXT_CHARACTERS:
                raise ValueError(f"The params are longer than {MAX_TEXT_CHARACTERS} characters")
            params = _PARAMS.validate_json(text) if text.startswith("{") else kind.from_words(text, game)
        if list(params) == ["params"] and isinstance(params["params"], dict):
            params = params["params"]
        tidy = {key.strip().lower(): value for key, value in params.items()}
        return kind.model_validate(tidy, context=Reading(game, beside))
    except ValueError as error:
        cause = explain(error).removeprefix("value: ") if isinstance(error, ValidationError) else str(error)
        raise Fault("invalid", f"{cause[:300].removesuffix('.')} - Write {kind.name} {kind.example}") from None


def stored_action(name: str, params: Mapping[str, Any]) -> Action:
    """From the name and params of one that was read before."""
    return ACTIONS[name].model_validate(params)
