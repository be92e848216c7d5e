"""What each player may have the bots do."""

from uuid import UUID

from sqlalchemy import delete, select
from sqlalchemy.dialects.postgresql import insert

from minehive_gateway.settings import Settings
from minehive_gateway.tables import roles
from minehive_proto.agents.messages import Caller, Empty, Names, Role, Speaker
from minehive_proto.faults import Fault
from minehive_store.database import Database


def proves_identity(uuid: str) -> bool:
    """Accounts have random (version 4) UUIDs. An offline-mode server derives one from whatever name is claimed."""
    try:
        return UUID(uuid).version == 4
    except ValueError:
        return False


def may_be_admin(speaker: Speaker, *, trusts_offline: bool) -> bool:
    """A name that came without a UUID may be a nickname, or any plugin's text, whatever the server checks at login."""
    return speaker.uuid is not None and (trusts_offline or proves_identity(speaker.uuid))


class Roles:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self._settings = settings
        self._owners = {name.lower(): Caller(name=name, role="admin") for name in settings.owner_names}

    async def identify(self, speaker: Speaker) -> Caller:
        listed = (await self._by_key()).get(speaker.name.lower())
        role = listed.role if listed else self._settings.default_role
        if role == "admin" and not may_be_admin(speaker, trusts_offline=self._settings.trust_offline_admins):
            role = "operator"
        return Caller(name=speaker.name, role=role)

    async def all(self) -> list[Caller]:
        return list((await self._by_key()).values())

    async def admins(self, _: Empty) -> Names:
        return Names(names=[each.name for each in await self.all() if each.role == "admin"])

    async def assign(self, name: str, role: Role) -> None:
        if role != "admin":
            self._refuse_owner(name)
        upsert = insert(roles).values(key=name.lower(), name=name, role=role)
        await self._database.execute(upsert.on_conflict_do_update(index_elements=["key"], set_={"role": role}))

    async def remove(self, name: str) -> None:
        self._refuse_owner(name)
        if not await self._database.scalar(delete(roles).where(roles.c.key == name.lower()).returning(roles.c.key)):
            raise Fault("not_found", f"{name} has no role to remove.")

    def is_owner(self, name: str) -> bool:
        return name.lower() in self._owners

    def _refuse_owner(self, name: str) -> None:
        if self.is_owner(name):
            raise Fault("conflict", f"{name} is an owner. Start without that --owner (MINEHIVE_OWNERS) to change this.")

    async def _by_key(self) -> dict[str, Caller]:
        rows = await self._database.execute(select(roles).order_by(roles.c.key))
        return {row.key: Caller(name=row.name, role=row.role) for row in rows} | self._owners
