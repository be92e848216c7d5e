"""The stored tools, and the rules about whose name is whose."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, delete, distinct, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_proto.basics import new_id
from minehive_proto.faults import Fault
from minehive_proto.profiles.profile import command_key
from minehive_proto.tools.calls import MAX_TOOLS, Tool, ToolPage, ToolQuery
from minehive_proto.tools.providers import json_size
from minehive_store.outbox import record
from minehive_tools.registry import kept_names
from minehive_tools.tables import revision, tools

STORED, DECLARED = "stored", "declared"  # over REST, and by the service's settings
LOCK = "tools"  # for every change of tools, tokens and connections
PAGE_TOOLS = 200
PAGE_BYTES = 512 * 1024


@dataclass(frozen=True)
class HeldTool:
    tool: Tool
    holder: str


async def find(connection: AsyncConnection, name: str) -> HeldTool | None:
    newest = select(tools).where(tools.c.name == name).order_by(tools.c.number.desc()).limit(1)
    row = (await connection.execute(newest)).first()
    return HeldTool(Tool.model_validate(row.definition), row.holder) if row else None


async def page(connection: AsyncConnection, query: ToolQuery) -> ToolPage:
    mark = (await connection.execute(select(revision.c.mark))).scalar_one()
    if mark == query.known:
        return ToolPage(revision=mark, tools=[])
    newest = select(func.max(tools.c.number)).where(tools.c.name > query.after).group_by(tools.c.name)
    wanted = select(tools.c.definition).where(tools.c.number.in_(newest)).order_by(tools.c.name).limit(PAGE_TOOLS + 1)
    listed: list[Tool] = []
    size = 0
    for definition in await connection.scalars(wanted):
        size += json_size(definition)
        if size > PAGE_BYTES or len(listed) == PAGE_TOOLS:
            return ToolPage(revision=mark, tools=listed, has_more=True)
        listed.append(Tool.model_validate(definition))
    return ToolPage(revision=mark, tools=listed)


async def put(connection: AsyncConnection, tool: Tool, holder: str) -> None:
    """Under the LOCK."""
    key = command_key(tool.name)
    alike = (await connection.execute(select(tools).where(tools.c.key == key))).all()
    for row in alike:
        if row.provider != tool.provider:
            raise Fault("conflict", f"The tool {row.name} belongs to the provider {row.provider}. Choose another name.")
        if row.name != tool.name:
            raise Fault("conflict", f"Bots cannot tell {tool.name} from the tool {row.name}. Choose another name.")
    if (keeper := await kept_names.keeper(connection, tool.name)) not in (None, tool.provider):
        advice = f"Choose another name, or free it: minehive tools remove {tool.name}"
        raise Fault("conflict", f"The name {tool.name} is kept for the provider {keeper}, which is away. {advice}")
    if not alike and (await connection.execute(select(func.count(distinct(tools.c.key))))).scalar_one() >= MAX_TOOLS:
        raise Fault("conflict", f"The registry holds at most {MAX_TOOLS} tools. Remove some first.")
    if alike:
        await connection.execute(delete(tools).where(tools.c.key == key, tools.c.holder == holder))
    else:
        await record(connection, "tool.added", tool=tool.name, provider=tool.provider)
    row_values = {"key": key, "name": tool.name, "provider": tool.provider, "definition": tool.model_dump()}
    await connection.execute(insert(tools).values(holder=holder, **row_values))
    await connection.execute(update(revision).values(mark=new_id()))


async def remove(connection: AsyncConnection, *conditions: ColumnElement[bool]) -> bool:
    """Under the LOCK. Tells whether there was anything to remove."""
    removed = await connection.execute(delete(tools).where(*conditions).returning(tools.c.name, tools.c.provider))
    providers = {row.name: row.provider for row in removed}
    if not providers:
        return False
    still_held = set(await connection.scalars(select(tools.c.name).where(tools.c.name.in_(providers))))
    for name in sorted(providers.keys() - still_held):
        await record(connection, "tool.removed", tool=name, provider=providers[name])
    await connection.execute(update(revision).values(mark=new_id()))
    return True
