import json
from typing import Annotated

from pydantic import BeforeValidator, Field, SecretStr

from minehive_game.servers.rcon import USUAL_PORT, RconLogin
from minehive_proto.basics import Address
from minehive_proto.tools.providers import CommandTool
from minehive_store.retention import HistorySettings


class Settings(HistorySettings):
    rcon: Annotated[Address | None, BeforeValidator(lambda text: text and Address.parse(text, USUAL_PORT))] = None
    rcon_password: SecretStr = SecretStr("")
    tools: Annotated[list[CommandTool], BeforeValidator(json.loads), Field(default="[]")]

    @property
    def console(self) -> RconLogin | None:
        return RconLogin(self.rcon, self.rcon_password.get_secret_value().strip()) if self.rcon else None
