"""Links that work once, and the sessions that they give. Both are in Postgres, so every gateway knows them."""

import hmac
import secrets

from sqlalchemy import ColumnElement, delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_gateway.tables import sign_ins
from minehive_store.database import Database, from_now

CODE_SECONDS = 15 * 60
SESSION_SECONDS = 30 * 86400
SESSION_PREFIX = "mhs_"
CODE_PREFIX = "mhc_"


class Sessions:
    def __init__(self, database: Database, api_token: str) -> None:
        self._database = database
        self._api_token = api_token.strip()

    async def make_code(self) -> str:
        async with self._database.transaction() as connection:
            await connection.execute(delete(sign_ins).where(sign_ins.c.expires_at < func.now()))
            return await self._add(connection, CODE_PREFIX, CODE_SECONDS)

    async def trade(self, code: str) -> str | None:
        """A new session, if the code is good. It is then used up."""
        async with self._database.transaction() as connection:
            used = delete(sign_ins).where(self._matches(code)).returning(sign_ins.c.digest)
            if code.startswith(CODE_PREFIX) and await connection.scalar(used):
                return await self._add(connection, SESSION_PREFIX, SESSION_SECONDS)
        return None

    async def is_open(self, session: str) -> bool:
        if not session.startswith(SESSION_PREFIX):
            return False
        return bool(await self._database.scalar(select(sign_ins.c.digest).where(self._matches(session))))

    async def end(self, session: str) -> None:
        await self._database.execute(delete(sign_ins).where(self._matches(session)))

    async def _add(self, connection: AsyncConnection, prefix: str, seconds: int) -> str:
        secret = prefix + secrets.token_hex(20)
        await connection.execute(insert(sign_ins).values(digest=self._digest(secret), expires_at=from_now(seconds)))
        return secret

    def _matches(self, secret: str) -> ColumnElement[bool]:
        return (sign_ins.c.digest == self._digest(secret)) & (sign_ins.c.expires_at > func.now())

    def _digest(self, secret: str) -> str:
        """Keyed by the API token, so that changing that ends every link and session."""
        return hmac.new(self._api_token.encode(), secret.encode(), "sha256").hexdigest()
