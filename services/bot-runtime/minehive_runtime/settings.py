from typing import Annotated

from pydantic import BeforeValidator, Field

from minehive_proto.basics import Address
from minehive_service.runner import ServiceSettings


class Settings(ServiceSettings):
    server: Annotated[Address, BeforeValidator(Address.parse)]
    minecraft_version: str = "auto"
    plugins: str = ""
    runtime_capacity: int = Field(100, ge=1)
    drain_seconds: float = Field(25, ge=0, le=86400)
