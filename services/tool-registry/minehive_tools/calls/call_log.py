"""Every call, written down before it runs and ended once."""

import json
from typing import Any

from sqlalchemy import ColumnElement, Row, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_proto.agents.messages import Caller
from minehive_proto.basics import Ending, new_id, storable
from minehive_proto.tools.calls import LoggedCall, Tool, ToolRequest
from minehive_proto.tools.providers import CallQuery, LoggedCalls
from minehive_store.database import Database, from_now
from minehive_store.outbox import record
from minehive_store.retention import delete_in_batches
from minehive_tools.tables import calls

KEPT_BYTES = 1000  # of the arguments, and of the reply
# A call that is still running so long after its deadline has lost its registry.
GRACE_SECONDS = 15


class CallLog:
    def __init__(self, database: Database, kept_days: int) -> None:
        self._kept_days = kept_days
        self._database = database

    async def refuse(self, call: ToolRequest, tool: Tool | None, reason: str) -> None:
        await self._database.execute(insert(calls).values(_row(call, tool, status="refused", text=_start(reason))))

    async def begin(self, call: ToolRequest, tool: Tool) -> str:
        row = _row(call, tool, status="running", text="", overdue_at=from_now(tool.seconds + GRACE_SECONDS))
        await self._database.execute(insert(calls).values(row))
        return str(row["id"])

    async def end(self, call_id: str, status: Ending, text: str) -> list[LoggedCall]:
        """The call, unless it had ended already."""
        async with self._database.transaction() as connection:
            return await _end(connection, calls.c.id == call_id, status, text)

    async def sweep(self) -> list[LoggedCall]:
        reason = "The registry stopped during this call. It may have taken effect."
        async with self._database.transaction() as connection:
            return await _end(connection, calls.c.overdue_at < func.now(), "interrupted", reason)

    async def prune(self) -> None:
        old = select(calls.c.number).where(calls.c.at < from_now(-self._kept_days * 86400))
        await delete_in_batches(self._database, calls.c.number, old)

    async def latest(self, query: CallQuery) -> LoggedCalls:
        wanted = select(calls).order_by(calls.c.number.desc()).limit(query.limit)
        if query.tool:
            wanted = wanted.where(calls.c.tool == query.tool)
        if query.caller:
            wanted = wanted.where(func.lower(calls.c.caller) == query.caller.lower())
        if query.before:
            wanted = wanted.where(
                calls.c.number < select(calls.c.number).where(calls.c.id == query.before).scalar_subquery()
            )
        return LoggedCalls(calls=[_logged(row) for row in await self._database.execute(wanted)])


async def _end(connection: AsyncConnection, which: ColumnElement[bool], status: Ending, text: str) -> list[LoggedCall]:
    seconds = func.extract("epoch", func.now() - calls.c.at)
    ending = update(calls).where(which, calls.c.status == "running")
    ending = ending.values(status=status, text=_start(text), seconds=seconds, overdue_at=None)
    ended = [_logged(row) for row in await connection.execute(ending.returning(calls))]
    for call in ended:
        if call.modifies:
            await record(connection, "tool.called", **call.model_dump(mode="json"))
    return ended


def _row(call: ToolRequest, tool: Tool | None, **columns: object) -> dict[str, object]:
    return columns | {
        "id": new_id(),
        "tool": call.tool[:70],
        "provider": tool.provider if tool else "",
        "caller": storable(call.caller.name[:70]),
        "role": call.caller.role,
        "agent": call.agent and call.agent[:70],
        "arguments": _start(json.dumps(call.arguments, ensure_ascii=False)),
        "modifies": bool(tool and tool.modifies),
    }


def _logged(row: Row[Any]) -> LoggedCall:
    return LoggedCall.model_validate(dict(row._mapping) | {"caller": Caller(name=row.caller, role=row.role)})


def _start(text: str) -> str:
    """Printable, so that JSON at most doubles it, and a page of the log fits the bus."""
    plain = "".join(each if each >= " " or each == "\n" else " " for each in storable(text[: KEPT_BYTES + 1])).encode()
    return plain.decode() if len(plain) <= KEPT_BYTES else plain[:KEPT_BYTES].decode(errors="ignore") + "..."
