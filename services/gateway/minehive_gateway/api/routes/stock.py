"""What the swarm has, in its bots' pockets and in chests and furnaces."""

import asyncio
from collections import Counter
from collections.abc import Iterable

from fastapi import APIRouter
from pydantic import Field

from minehive_gateway.api.parts import Gateway
from minehive_gateway.api.routes.agents import list_agents
from minehive_gateway.api.routes.live_map import charts_of
from minehive_proto.agents.overview import Figure
from minehive_proto.basics import Items, Message, Place, World
from minehive_proto.hive.belongings_sync import LIST_BELONGINGS, PAGE, BelongingsQuery
from minehive_proto.world.belongings import Belonging

router = APIRouter(prefix="/v1", tags=["hive"])


class Container(Message):
    world: World
    position: Place
    block: str
    items: Items = Field(description="The swarm's share of what it holds, as of a bot's last visit.")


class Stock(Message):
    items: Items = Field(description="In all.")
    bots: dict[str, Items]
    containers: list[Container] = Field(description="The swarm's chests, and whatever else holds items of its own.")


@router.get("/stock")
async def get_stock(gateway: Gateway) -> Stock:
    """What the bots carry, and what they have put into chests and furnaces."""
    agents, record, (charts, _) = await asyncio.gather(
        list_agents(gateway),
        gateway.bus.call(LIST_BELONGINGS, BelongingsQuery(containers=True, limit=PAGE)),
        charts_of(gateway, None),
    )
    containers = containers_in(record.belongings, [bot for chart in charts.values() for bot in chart.bots])
    bots = {agent.name: agent.inventory for agent in agents if agent.inventory}
    total = sum(map(Counter, [*bots.values(), *(each.items for each in containers)]), Counter[str]())
    return Stock(items=dict(total.most_common()), bots=bots, containers=containers)


def containers_in(record: Iterable[Belonging], bots: list[Figure]) -> list[Container]:
    """Without those of an earlier save, as far as a bot in their dimension shows that."""
    worlds, dimensions = {bot.world for bot in bots}, {bot.position.dimension for bot in bots}
    return [
        Container(world=each.world, position=each.position, block=each.block, items=_items_in(each))
        for each in record
        if each.world in worlds or each.position.dimension not in dimensions
    ]


def _items_in(belonging: Belonging) -> Items:
    items = Counter(belonging.stored)
    if load := belonging.load:
        items[load.item] += load.waiting
        items[load.result] += load.count - load.waiting
    return dict(+items)
