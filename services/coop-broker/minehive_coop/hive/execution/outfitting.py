"""Gets the bots their kits before they set out, as far as that is cheap and leaves the goal possible."""

import math
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from minehive_coop.hive.execution.planning import Outlook, find_plan
from minehive_coop.hive.progress import kits, plan_progress, step_history
from minehive_coop.hive.progress.kits import Provision
from minehive_coop.hive.progress.rations import MEAT, rations
from minehive_coop.hive.progress.wants import Want
from minehive_coop.hive.records.accounting import GROWN
from minehive_coop.solver import Solver
from minehive_planner.catalogue import leading_to, possible
from minehive_planner.problem import Plan
from minehive_planner.way import STANDING_COOKER, STANDING_FURNACE, STANDING_TABLE, TABLE
from minehive_proto.basics import Items
from minehive_proto.hive.steps import Step
from minehive_proto.skills.building import PlaceBlock
from minehive_proto.skills.giving import Give
from minehive_proto.skills.handling import Equip

# Kits may make a goal longer by this share of its estimate, a quarter of its real time, or by this many seconds.
ALLOWED_SHARE = 0.4
ALLOWED_SECONDS = 30
# Estimates are rough, so a goal needs this many times its own to be sure of its time limit.
TIME_MARGIN = 2
THINKING_SECONDS = 8
# The most that a goal gains from an errand, in tools that it would have made anyway.
SHARED_SECONDS = 40
# Of the time to spare, if that is more.
THINKING_SHARE = 0.15
# Of the items that would do for one part, such as a sword of stone or of wood.
CHOICES_TRIED = 2

Kits = Mapping[str, Sequence[Provision]]
Portions = dict[str, Items]
"""What each bot is to get for one part."""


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
    options = {
        each: found
        for each in wanted
        if (found := _options(each, [bot for bot, kit in lacking.items() if each in kit], at_hand, market))
    }
    ends_at = time.monotonic() + max(THINKING_SECONDS, THINKING_SHARE * spare_seconds)
    most_seconds = spare_seconds + (plan.estimate_seconds if plan else 0)
    rest_seconds = 0.0  # after the last outfit that fitted

    async def fitting(chosen: dict[Provision, Portions]) -> Outfit | None:
        nonlocal rest_seconds
        shares: dict[str, Items] = {}
        for portions in chosen.values():
            for bot, items in portions.items():
                shares[bot] = shares.get(bot, {}) | items
        total = sum(map(Counter, shares.values()), Counter[str]())
        errand = await find_plan(solver, Want(total, shares=shares), market)
        # Planning the rest takes longest, so it is spared where an earlier one shows that there is no room.
        if not isinstance(errand, Plan) or errand.estimate_seconds + rest_seconds > most_seconds:
            return None
        if plan and errand.estimate_seconds > spare_seconds + SHARED_SECONDS:
            return None
        if plan:  # the two share tools and a table, so only a plan for the rest tells what the kits cost
            rest = await find_plan(solver, want, _after(errand, outlook))
            if not isinstance(rest, Plan) or errand.estimate_seconds + rest.estimate_seconds > most_seconds:
                return None
            rest_seconds = rest.estimate_seconds
        steps = errand.steps
        for portions in (portions for each, portions in chosen.items() if each.is_worn):
            for bot, (item,) in portions.items():
                steps = plan_progress.followed_by(steps, bot, Equip(item=item), 1)
        return Outfit(steps, set(total))

    if not options:
        return None
    whole = {each: found[0] for each, found in options.items()}
    if best := await fitting(whole):
        return best
    # Raw meat and torches are better than cooked meat and none.
    plain = whole | {kits.FOOD: options[kits.FOOD][-1]} if kits.FOOD in whole else whole
    if kits.LIGHT in plain and plain != whole and (best := await fitting(plain)):
        return best
    kept: dict[Provision, Portions] = {}
    for each, found in options.items():
        for chosen in (kept | {each: portions} for portions in found):
            # However slow the machine, the most needed part is thought through, and the humblest of each other.
            has_time = time.monotonic() < ends_at or each is next(iter(options)) or chosen[each] is found[-1]
            if has_time and chosen != whole and (more := await fitting(chosen)):
                best, kept = more, chosen
                break
    return best


def _options(part: Provision, bots: list[str], at_hand: set[str], market: Outlook) -> list[Portions]:
    """The best first."""
    items = [item for item in part.choices if item in at_hand]
    if part is not kits.FOOD:
        return [{bot: {item: part.count} for bot in bots} for item in items[:CHOICES_TRIED]]
    stock = sum((Counter(chest.contents) for chest in market.known.chests), Counter[str]())
    stock = sum((Counter(view.inventory) for view in market.seen.values()), stock)
    stored = [item for item in items if stock[item] + stock[item.removeprefix("cooked_")] >= part.count * len(bots)]
    made = [item for item in items if item.removeprefix("cooked_") not in MEAT.values()]
    options = [{bot: {item: part.count} for bot in bots} for item in (stored or made)[:1]]
    places = {bot: market.seen[bot].position for bot in bots if bot in market.seen}
    for count, is_cooked in ((part.count, True), (part.count // 2, True), (part.count // 2, False)):
        meats = rations(places, market.known.herds, count, items, is_cooked=is_cooked)
        # Half for all is better than all for some.
        if meats and (len(meats) == len(places) or count < part.count):
            options.append({bot: {meat: count} for bot, meat in meats.items()})
    return options


def _market(outlook: Outlook, items: set[str]) -> Outlook:
    """Nobody asked for the kits, so they use no fields, only finished goods from chests, and no other bot's kit."""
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
    seen = {
        bot: view.model_copy(update={"inventory": kits.without_kit(view.inventory)})
        for bot, view in outlook.seen.items()
    }
    outlook = replace(outlook, seen=seen)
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
