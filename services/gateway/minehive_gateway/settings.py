from pydantic import Field, SecretStr

from minehive_proto.agents import Role
from minehive_proto.basics import Text
from minehive_store.database import StoreSettings


class Settings(StoreSettings):
    token: SecretStr
    host: str = "127.0.0.1"
    port: int = Field(8765, ge=1, le=65535)
    owners: str = ""
    blocked_actions: Text = ""
    default_role: Role = "guest"
    trust_offline_admins: bool = False

    @property
    def owner_names(self) -> list[str]:
        return self.owners.replace(",", " ").split()
