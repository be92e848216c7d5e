from pydantic import Field

from minehive_store.retention import HistorySettings


class Settings(HistorySettings):
    chat_mirror: bool = False
    guest_credit: int = Field(default=0, ge=0)
    policies: str = ""
    schematics: str = ""
