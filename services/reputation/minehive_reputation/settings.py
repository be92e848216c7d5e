from minehive_store.database import StoreSettings


class Settings(StoreSettings):
    policies: str = ""
