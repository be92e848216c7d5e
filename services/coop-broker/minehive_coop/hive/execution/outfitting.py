"""Gets the bots their kits before they set out, as far as that is cheap and leaves the goal possible."""

import math
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from minehive_coop.hive.execution.planning import Outlook, find_plan
from minehive_coop.hive.progress import kits, plan_progress, step_history
from minehive_coop.hive.progress.kits import Provision
from minehive_coop.hive.progress.wants import Want
from minehive_coop.hive.records.accounting import GROWN
from minehive_coop.solver import Solver
from minehive_planner.catalogue import leading_to, possible
from minehive_planner.problem import Plan
from minehive_planner.way import STANDING_COOKER, STANDING_FURNACE, STANDING_TABLE, TABLE
from minehive_proto.hive.steps import Step
from minehive_proto.skills.building import PlaceBlock
from minehive_proto.skills.giving import Give
from minehive_proto.skills.handling import Equip

# Kits may make a goal longer by this share of its time, or by this many seconds.
ALLOWED_SHARE = 0.25
ALLOWED_SECONDS = 30
# Estimates are rough, so a goal needs this many times its own to be sure of its time limit.
TIME_MARGIN = 2
THINKING_SECONDS = 8
# Of the items that would do for one part, such as a sword of stone or of wood.
CHOICES_TRIED = 2

Kits = Mapping[str, Sequence[Provision]]


@dataclass(frozen=True)
class Outfit:
    steps: list[Step]
    items: set[str]


def allowance(plan: Plan | None, seconds_left: float = math.inf) -> float:
    """The seconds that a goal can spare. It has no plan while the bots search."""
    seconds = plan.estimate_seconds if plan else kits.SEARCH_SECONDS
    return min(max(ALLOWED_SECONDS, ALLOWED_SHARE * seconds), seconds_left / TIME_MARGIN - seconds)


async def plan_outfit(
    solver: Solver, want: Want, plan: Plan | None, lacking: Kits, outlook: Outlook, spare_seconds: float
) -> Outfit | None:
    """All of it if that fits, and else what does, the most needed first. `plan` is the goal's own, if it has one."""
    outlook = replace(outlook, known=step_history.corrected(outlook.known, outlook.past), past=[])
    # What the goal itself deals in is left alone by the modes, so it would be of no use.
    taboo = {
        *({} if want.loads else want.items),
        *(item for step in (plan.steps if plan else ()) for item in step.work.named_items),
    }
    wanted = dict.fromkeys(each for kit in lacking.values() for each in kit)
    market = _market(outlook, {item for each in wanted for item in each.choices} - taboo)
    at_hand = _within_reach(market, [item for each in wanted for item in each.choices if item not in taboo])
    choices = {each: items for each in wanted if (items := [item for item in each.choices if item in at_hand])}
    ends_at = time.monotonic() + THINKING_SECONDS
    most_seconds = spare_seconds + (plan.estimate_seconds if plan else 0)

    async def fitting(chosen: dict[Provision, str]) -> Outfit | None:
        shares = kits.shares_of(lacking, chosen)
        total = sum(map(Counter, shares.values()), Counter[str]())
        errand = await find_plan(solver, Want(total, shares=shares), market)
        if not isinstance(errand, Plan) or errand.estimate_seconds > most_seconds:
            return None
        if plan:  # the two share tools and a table, so only a plan for the rest tells what the kits cost
            rest = await find_plan(solver, want, _after(errand, outlook))
            if not isinstance(rest, Plan) or errand.estimate_seconds + rest.estimate_seconds > most_seconds:
                return None
        steps = errand.steps
        for bot, kit in lacking.items():
            for item in (chosen[each] for each in kit if each.is_worn and each in chosen):
                steps = plan_progress.followed_by(steps, bot, Equip(item=item), 1)
        return Outfit(steps, set(total))

    if not choices:
        return None
    whole = {each: items[0] for each, items in choices.items()}
    if best := await fitting(whole):
        return best
    kept: dict[Provision, str] = {}
    for each, items in choices.items():
        for chosen in (kept | {each: item} for item in items[:CHOICES_TRIED]):
            # However slow the machine, the most needed part is thought through.
            has_time = time.monotonic() < ends_at or each is next(iter(choices))
            if has_time and chosen != whole and (more := await fitting(chosen)):
                best, kept = more, chosen
                break
    return best


def _market(outlook: Outlook, items: set[str]) -> Outlook:
    """Nobody asked for the kits, so they use no fields, and only finished goods from chests."""
    known, planted = outlook.known, {*GROWN, *outlook.team.game.crops}
    chests = [
        chest.model_copy(update={"contents": {item: chest.contents[item] for item in items & chest.contents.keys()}})
        for chest in known.chests
        if chest.contents and items & chest.contents.keys()
    ]
    changes = {
        "deposits": [each for each in known.deposits if each.block not in planted and not each.ripens_in],
        "furnaces": [furnace for furnace in known.furnaces if not furnace.batch],
        "chests": chests,
        "spills": [],
        "merchants": [],
        "has_rock": False,
    }
    busy = [bot for bot, view in outlook.seen.items() if view.busy]
    return replace(outlook.without([*busy, *outlook.traps]), known=known.model_copy(update=changes))


def _within_reach(outlook: Outlook, items: list[str]) -> set[str]:
    """Counts are left out of it, so it takes no solver."""
    known = outlook.known
    sighted = {deposit.block for deposit in known.deposits} | {herd.animal for herd in known.herds}
    ways = leading_to(items, outlook.team.game, lambda way: not way.origin or way.origin.name in sighted)
    stock = [item for view in outlook.seen.values() for item in view.inventory]
    stock += [item for chest in known.chests for item in chest.contents or ()]
    stock += [STANDING_TABLE] * len(known.tables) + [STANDING_FURNACE, STANDING_COOKER] * len(known.furnaces)
    return possible(ways, stock)[1].intersection(items)


def _after(errand: Plan, outlook: Outlook) -> Outlook:
    """About how things stand once the errand is done."""
    held = {bot: Counter(view.inventory) for bot, view in outlook.seen.items()}
    places = {bot: view.position for bot, view in outlook.seen.items()}
    known, tables, taken = outlook.known, list(outlook.known.tables), Counter[object]()
    for step in errand.steps:
        work = step.work
        held[step.bot] = held[step.bot] + Counter(work.gains) - Counter(work.spends)
        if isinstance(work, Give):
            held[work.player] += Counter(work.items)
        if work.sought:
            taken[work.sought.near] += sum(work.gains.values())
            places[step.bot] = work.sought.near.as_place(places[step.bot].dimension)
        if isinstance(work, PlaceBlock) and work.item == TABLE:
            tables.append(places[step.bot].bare)
    left = {
        "deposits": [each.model_copy(update={"count": each.count - taken[each.position]}) for each in known.deposits],
        "herds": [each.model_copy(update={"count": each.count - taken[each.position]}) for each in known.herds],
        "tables": tables,
    }
    seen = {
        bot: view.model_copy(update={"inventory": dict(held[bot]), "position": places[bot]})
        for bot, view in outlook.seen.items()
    }
    return replace(outlook, seen=seen, known=known.model_copy(update=left))
