from minehive_store.database import StoreSettings


class Settings(StoreSettings):
    chat_mirror: bool = False
    policies: str = ""
