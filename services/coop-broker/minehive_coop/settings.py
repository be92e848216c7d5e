from pydantic import Field

from minehive_store.database import StoreSettings


class Settings(StoreSettings):
    chat_mirror: bool = False
    guest_credit: int = Field(default=32, ge=0)
    policies: str = ""
