"""What a running command has to work with."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, Field, ValidationInfo

from minehive_game.data import GameData
from minehive_game.names import block_name, item_name
from minehive_proto.agents import AgentRef, Caller
from minehive_proto.bus import Bus
from minehive_runtime.arbiter import Arbiter
from minehive_runtime.limbs import Limbs
from minehive_runtime.puppet import Puppet


class Refusal(Exception):
    """Ends a command as refused, with this text."""


@dataclass(frozen=True)
class Order:
    caller: Caller
    agent: AgentRef
    game: GameData
    puppet: Puppet
    arbiter: Arbiter
    limbs: Limbs
    bus: Bus

    def require_operator(self) -> None:
        if self.caller.role == "guest":
            raise Refusal(
                f"{self.caller.name} is a guest, and only operators give orders. "
                f"The swarm's owner can change that with: minehive roles {self.caller.name} operator"
            )

    def player(self, name: str) -> str:
        """The name as the server spells it."""
        for player in self.puppet.senses.players:
            if player.lower() == name.strip().lower() and player != self.puppet.name:
                return player
        raise Refusal(f"No other player named {name[:40]!r} is on the server.")


def _game(info: ValidationInfo) -> GameData:
    assert isinstance(info.context, GameData)
    return info.context


ItemName = Annotated[str, AfterValidator(lambda text, info: item_name(text, _game(info)))]
BlockName = Annotated[str, AfterValidator(lambda text, info: block_name(text, _game(info)))]
Count = Annotated[int, Field(ge=1, le=36 * 64)]
Distance = Annotated[float, Field(ge=0, le=512)]
Coordinate = Annotated[float, Field(ge=-30_000_000, le=30_000_000)]
