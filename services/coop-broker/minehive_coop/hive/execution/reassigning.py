"""Plans so that what one bot could not do goes to another."""

import math
from dataclasses import replace

from minehive_coop.hive.execution.planning import Outlook, find_plan
from minehive_coop.hive.progress import struggles
from minehive_coop.hive.progress.wants import Want
from minehive_coop.solver import Solver
from minehive_planner.problem import Impossible, Plan


async def plan_around_failures(solver: Solver, want: Want, outlook: Outlook) -> Plan | Impossible:
    """A bot is spared its step only if the goal can do without that, so nothing here makes a goal impossible."""
    if len(outlook.seen) == 1:
        return await find_plan(solver, want, outlook)
    bars = {bot: kinds for bot, kinds in struggles.bars(outlook.past).items() if bot not in outlook.traps}
    barring = replace(outlook, bars=bars)
    sparing = [barring] if barring.bars else []
    if 0 < len(outlook.traps) < len(outlook.seen):
        past = struggles.excusing(outlook.past, dict.fromkeys(outlook.traps, math.inf))
        sparing.insert(0, replace(barring.without(outlook.traps), past=past))
    for each in sparing:
        if isinstance(plan := await find_plan(solver, want, each), Plan):
            return plan
    answer = await find_plan(solver, want, outlook)
    bars, past = struggles.second_opinion(outlook.past)
    if isinstance(answer, Impossible) and len(past) < len(outlook.past):
        retry = await find_plan(solver, want, replace(outlook, bars=bars, past=past))
        return retry if isinstance(retry, Plan) else answer
    return answer
