"""Refuses a goal with a part that can never be had, before it waits for its bots."""

from contextlib import suppress
from typing import NamedTuple

from minehive_coop.crew import Crew
from minehive_coop.hive.execution.item_goal import outlook_for
from minehive_coop.hive.execution.planning import find_plan
from minehive_coop.hive.knowledge import access, market
from minehive_coop.hive.progress.wants import Want
from minehive_coop.hive.records.goal_rows import GoalDraft
from minehive_coop.solver import Solver
from minehive_game import data
from minehive_planner.availability import without_a_way
from minehive_planner.problem import Impossible
from minehive_proto.basics import OVERWORLD, Items
from minehive_proto.faults import Fault
from minehive_store.database import Database

# The planner is asked about so many of the parts, which keeps the answer quick and short.
MOST_EXPLAINED = 8


class Objection(NamedTuple):
    reason: str = ""
    is_final: bool = False
    """If not, a chest that the goal may use could hold what it lacks, and only a look will tell."""


async def objection_to(draft: GoalDraft, database: Database, crew: Crew, solver: Solver) -> Objection:
    """A building is laid as far as its materials go, and a standing goal waits, so neither is refused."""
    if draft.terms.blueprint or draft.terms.land or draft.terms.keep:
        return Objection()
    with suppress(Fault):  # the executor finds it out
        if not (version := (await crew.roster()).version):
            return Objection()
        never = without_a_way(draft.wanted, data.load(version), draft.terms.dimension or OVERWORLD)
        want = Want(first_parts(never), spread=True)
        if never and (outlook := await outlook_for(database, crew, draft, want)):
            lack = await find_plan(solver, want, outlook)
            if isinstance(lack, Impossible) and lack.is_hopeless:
                known, has_grants = outlook.known, any(view.grants for view in outlook.seen.values())
                if market.wares_for(never, lack.missing, known.merchants, outlook.team.game):
                    return Objection()
                if draft.terms.sources or known.chests or has_grants:
                    return Objection(told_if_queued(lack))
                return Objection(f"{told(lack, never)} {access.advice_on(known)}".strip(), is_final=True)
    return Objection()


def first_parts(never: Items) -> Items:
    return dict(list(never.items())[:MOST_EXPLAINED])


def told(lack: Impossible, never: Items) -> str:
    others = len(never) - MOST_EXPLAINED
    more = f" The hive has no way to get {others} more of the goal's items either; `minehive items` lists them."
    return lack.reason + more * (others > 0)


def told_if_queued(lack: Impossible) -> str:
    return f"Waiting for its bots. Unless they find it in a chest that they may use, it will be refused: {lack.reason}"
