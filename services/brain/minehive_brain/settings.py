from minehive_store.database import StoreSettings


class Settings(StoreSettings):
    model: str | None = None
