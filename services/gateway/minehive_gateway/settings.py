import json
from typing import Annotated

from pydantic import BeforeValidator, Field, SecretStr

from minehive_proto.agents.messages import Role
from minehive_proto.basics import Text
from minehive_proto.profiles.whole_profile import WholeProfile
from minehive_store.database import StoreSettings
from minehive_store.encryption import Keyring


class Settings(StoreSettings):
    token: SecretStr
    secrets_key: SecretStr = SecretStr("")
    host: str = "127.0.0.1"
    port: int = Field(8765, ge=1, le=65535)
    owners: str = ""
    blocked_actions: Text = ""
    swarm_profile: Annotated[WholeProfile, BeforeValidator(json.loads), Field(default="{}", repr=False)]
    coop_level: int | None = Field(None, ge=1, le=5, validation_alias="COOP_LEVEL")
    default_role: Role = "guest"
    trust_offline_admins: bool = False

    @property
    def keyring(self) -> Keyring:
        return Keyring(self.secrets_key.get_secret_value())

    @property
    def owner_names(self) -> list[str]:
        return self.owners.replace(",", " ").split()
