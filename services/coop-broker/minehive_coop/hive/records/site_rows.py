"""The sites of open goals, which are stored with their terms."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.hive.records.goal_rows import is_open
from minehive_coop.tables import goals
from minehive_game.buildings.footprint import are_within, box_of
from minehive_proto.hive.goals import Terms
from minehive_proto.world.blueprints import Blueprint
from minehive_proto.world.measures import SITE_GAP
from minehive_store.database import lock


async def others(connection: AsyncConnection, goal: str, dimension: str | None) -> dict[str, Blueprint]:
    """By id, the buildings of the other open goals that may be in that dimension, as far as they have a site."""
    has_blueprint = goals.c.terms["blueprint"].as_string().is_not(None)
    rows = await connection.execute(select(goals.c.id, goals.c.terms).where(is_open, has_blueprint, goals.c.id != goal))
    terms = {row.id: Terms.model_validate(row.terms) for row in rows}
    rivals = {id: each for id, each in terms.items() if not dimension or each.dimension in (None, dimension)}
    return {id: each.blueprint for id, each in rivals.items() if each.blueprint and each.has_site}


async def is_still_free(connection: AsyncConnection, goal: str, terms: Terms) -> bool:
    """Whether no other goal has taken a site that the hive chose. If so, none does until the transaction ends."""
    if not (terms.blueprint and terms.near and terms.has_site):
        return True
    await lock(connection, "building sites")
    box = box_of(terms.blueprint)
    rivals = await others(connection, goal, terms.dimension)
    return not any(are_within(box, box_of(other), SITE_GAP) for other in rivals.values())


async def terms_of(connection: AsyncConnection, goal: str) -> Terms:
    return Terms.model_validate(await connection.scalar(select(goals.c.terms).where(goals.c.id == goal)))
