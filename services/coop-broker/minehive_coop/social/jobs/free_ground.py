"""Free ground for a build that names only its size."""

from collections.abc import Callable

from minehive_coop.broker import Broker
from minehive_coop.hive.records import site_rows
from minehive_coop.social.actions.action import Action
from minehive_coop.social.actions.build import GAP, BuildAction
from minehive_coop.social.jobs import job_rows
from minehive_game.buildings.footprint import box_of
from minehive_proto.agents.messages import Member
from minehive_proto.basics import Position
from minehive_proto.faults import Fault
from minehive_proto.skills.sites import SiteSearch


async def place_to_read_beside(
    broker: Broker, witness: Member, whom: Position, read: Callable[[Position], Action | None]
) -> Position:
    """`read` puts such a build beside the place that it is given. This is the one that puts it on free ground.

    It is `whom` for any other work, and where the witness cannot see. Not for use inside a transaction.
    """
    build = read(whom)
    if not isinstance(build, BuildAction) or build == read(Position(x=whom.x + 1, y=whom.y, z=whom.z)):
        return whom
    dimension = (await broker.crew.dimensions([witness])).get(witness.name)
    async with broker.database.transaction() as connection:
        taken = [box_of(other) for other in (await site_rows.others(connection, "", dimension)).values()]
        jobs = await job_rows.matching(connection, job_rows.is_open)
    taken += [job.action.box for job in jobs if isinstance(job.action, BuildAction)]
    box, bots = build.box, [member.name for member in (await broker.crew.recent_roster()).members]
    search = SiteSearch(
        agent=witness.ref, near=whom, best=box.low, size=box.size, is_cleared=False, taken=taken, bots=bots
    )
    found = await broker.crew.find_site(witness, search)
    if found.corner:
        return Position(x=found.corner.x - GAP, y=found.corner.y, z=found.corner.z - GAP)
    if found.is_in_view:
        raise Fault("invalid", f"{found.reason} Ask elsewhere, or name its two corners.")
    return whom
