"""A build is a goal of the hive. The job gives it its builder, claims its site, and ends as it does."""

from collections.abc import Mapping

from minehive_coop.broker import Broker
from minehive_coop.hive.records.goal_rows import GoalDraft
from minehive_coop.social.actions.build import BuildAction
from minehive_coop.social.claims.claim_rows import open_ledger, record_site
from minehive_coop.social.jobs import job_rows
from minehive_coop.social.jobs.transitions import Job, outage
from minehive_proto.basics import Items, Outcome, new_id
from minehive_proto.cooperation.claims import CLAIMS_CHANGED, Target
from minehive_proto.cooperation.jobs import SITUATION
from minehive_proto.hive.goals import Terms


def goal_for(doer: str, build: BuildAction, dimension: str) -> GoalDraft:
    terms = Terms(blueprint=build.blueprint, dimension=dimension, is_for_job=True)
    return GoalDraft(id=new_id(), wanted=build.needs, team=[doer], terms=terms)


def with_blocks_counted(build: BuildAction, ending: Outcome, standing: Mapping[str, Items] | None) -> Outcome:
    """`standing` is the goal's. A deal is settled by the count."""
    count = (standing or {}).get("achieved", {}).get(build.block, 0)
    text = f"All {count} {build.block} stand." if ending.status == "done" else ending.text
    return Outcome(status=ending.status, text=text, data=ending.data | {"standing": count})


async def interruption(broker: Broker, job: Job) -> Outcome | None:
    """A goal would wait for a builder who is called away, but a job ends."""
    bot = (await broker.crew.roster()).named(job.doer)
    if bot is None or bot.state != "online":
        return outage(f"{job.doer} left the game.")
    order = (await broker.bus.call(SITUATION.at(bot.runtime), bot.ref)).order
    return Outcome(status="interrupted", text=f"Interrupted by {order}.") if order else None


async def settle_claim(broker: Broker, job: Job, dimension: str | None = None) -> None:
    """The doer holds the site while the job runs. If another came first, laying fails there and says who."""
    if not isinstance(job.action, BuildAction) or job.is_watched:
        return
    site = Target.site(job.action.box.low, job.action.box.high, dimension)
    async with broker.database.transaction() as connection, open_ledger(connection) as ledger:
        if (await job_rows.get(connection, job.id)).status != "running":
            staked = (claim for claim in ledger.claims if claim.holder == job.doer and not claim.runtime)
            for claim in [c for c in staked if (c.target.low, c.target.high) == (site.low, site.high)]:
                ledger.revoke(claim.id)
        elif not ledger.rival(job.doer, site):
            await record_site(connection, ledger.stake(job.doer, site, (job.deadline - ledger.now).total_seconds()))
    await broker.bus.signal(CLAIMS_CHANGED)
