"""The dry run of area work or an undo: what it would change, and the plan for the blocks that it lays."""

from minehive_coop.crew import Crew
from minehive_coop.hive.execution.item_goal import outlook_for
from minehive_coop.hive.execution.planning import find_plan
from minehive_coop.hive.intake.previews import as_preview
from minehive_coop.hive.land.charting import drawn_draft
from minehive_coop.hive.progress.wants import Want
from minehive_coop.hive.records.goal_rows import GoalDraft
from minehive_coop.solver import Solver
from minehive_planner.problem import Impossible, Plan
from minehive_proto.basics import describe_items
from minehive_proto.hive.goals import Preview
from minehive_proto.world.block_states import AIR
from minehive_proto.world.land_jobs import CHEST_JOBS
from minehive_store.database import Database


async def land_preview(database: Database, crew: Crew, solver: Solver, draft: GoalDraft) -> Preview:
    draft, refusal = await drawn_draft(database, crew, draft)
    assert draft.terms.land
    if refusal:
        return as_preview(draft, Impossible(missing={}, reason=refusal))
    laid = {item: count for item, count in draft.wanted.items() if item != AIR.name}
    plan, want = Plan(steps=[], holder=None, estimate_seconds=0), Want(laid, spread=True)
    if laid and (outlook := await outlook_for(database, crew, draft, want)):
        # What is dug is laid again, and what cannot be had gets a stand-in, so a lack is no obstacle.
        plan = answer if isinstance(answer := await find_plan(solver, want, outlook), Plan) else plan
    if draft.terms.blueprint:
        reason = f"It digs {draft.wanted.get(AIR.name, 0)} blocks, and lays {describe_items(laid)}."
    else:
        looks_later = draft.terms.land.kind in CHEST_JOBS
        reason = "The bots look into the chests first." if looks_later else "No bot sees the place yet."
    return as_preview(draft, plan).model_copy(update={"reason": reason})
