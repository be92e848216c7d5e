"""Puts what the bots carry into the swarm's chests, and puts up more chests when those are full."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from minehive_coop.hive.execution import chest_making
from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.execution.item_goal import NO_BOTS, ItemGoal
from minehive_coop.hive.execution.planning import Outlook
from minehive_coop.hive.land.errands import chest_steps
from minehive_coop.hive.progress import stores
from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_coop.hive.progress.stores import NoRoom, StoreChest
from minehive_coop.hive.progress.wants import GoalEnding, Want
from minehive_game.data import CHEST_SLOTS, GameData
from minehive_proto.basics import Items, Position, sum_up_items
from minehive_proto.hive.goals import FilledChest, Standing, tell_chests
from minehive_proto.skills.building import Lay
from minehive_proto.skills.chests import Store
from minehive_proto.world.surroundings import Chest

NEAR_BLOCKS = 32
MOST_VAIN_TRIES = 4
# Of food, torches and arrows, a bot keeps this many.
KEPT = 16
_SUPPLIES = ("torch", "arrow", "bucket", "water_bucket")

Choice = Callable[[str, Items, Sequence[StepRecord]], Items]
"""What a bot is to put away, given its name, its inventory and the goal's steps."""


async def put_away(goal_run: GoalRun, near: Position) -> GoalEnding:
    """The goal that does nothing else."""
    game = (await goal_run.muster()).game
    excuse = await stow(goal_run, near, lambda _, inventory, __: spare(inventory, game), puts_up=True)
    if excuse == NO_BOTS.reason:
        return NO_BOTS
    done = await account(goal_run) or ("" if excuse else "The bots carry nothing but their gear and food.")
    return GoalEnding("failed" if excuse else "done", f"{done} {excuse}".strip())


def spare(inventory: Items, game: GameData) -> Items:
    """All but tools, weapons and armour, and a few supplies."""
    kept = Counter(
        {item: count for item, count in inventory.items() if item in game.items and game.items[item].durability}
    )
    kept.update(dict.fromkeys((*game.families["any_food"], *_SUPPLIES), KEPT))
    return Counter(inventory) - kept


def dug_up(bot: str, inventory: Items, past: Sequence[StepRecord]) -> Items:
    """What it has picked up at this goal's work and still carries, as opposed to what it came with."""
    held = Counter[str]()
    for record in past:
        if record.step.bot == bot and isinstance(work := record.step.work, Lay):
            held.update(work.result_of(record.data).gained)
        elif record.step.bot == bot and isinstance(work, Store):
            held.subtract(work.result_of(record.data).stored)
    return held & Counter(inventory)


async def stow(goal_run: GoalRun, near: Position, choose: Choice, *, puts_up: bool) -> str:
    """Gives why something is left over, if it is. Unless it `puts_up` chests, a lack of room is no reason."""
    excuse, vain, least = "", 0, None
    while outlook := await ItemGoal(goal_run, Want({})).survey():
        allowed = outlook.team.allowed(Store.command)
        loads = {bot: choose(bot, view.inventory, outlook.past) for bot, view in outlook.seen.items() if bot in allowed}
        if not (left := sum(map(Counter, loads.values()), Counter[str]())):
            return ""
        vain, least = (0, left.total()) if least is None or left.total() < least else (vain + 1, least)
        if vain == MOST_VAIN_TRIES:
            return f"The bots keep {sum_up_items(left)}. {excuse}".strip()
        steps = chest_steps(((bot, Store(chest=near, items=load)) for bot, load in loads.items() if load), outlook.seen)
        try:
            steps = stores.routed(steps, near, _chests(goal_run, near, outlook), outlook.team.game)
        except NoRoom as lack:
            if not puts_up:
                return ""
            excuse = await chest_making.put_up(goal_run, near, 0, lack.for_order)
            continue
        excuse = next((r.reason for r in await goal_run.carry_out(steps, outlook.team) if r.has_failed), excuse)
    return NO_BOTS.reason


async def account(goal_run: GoalRun) -> str:
    """Also reports the chests with the goal."""
    filled: Mapping[Position, Items] = stores.delivered_by_chest(await goal_run.past())
    chests = [FilledChest(position=place, items=items) for place, items in filled.items()]
    await goal_run.report(Standing(chests=chests))
    total = sum(map(Counter, filled.values()), Counter[str]())
    return f"Put {sum_up_items(total)} in {tell_chests(chests)}." if total else ""


def chests_near(near: Position, outlook: Outlook) -> list[Chest]:
    """The swarm's and the shared ones, nearest first."""
    chests = (chest for chest in outlook.known.chests if chest.position.distance_to(near) <= NEAR_BLOCKS)
    return sorted(chests, key=lambda chest: chest.position.distance_to(near))


def _chests(goal_run: GoalRun, near: Position, outlook: Outlook) -> list[StoreChest]:
    """The one that the goal names comes first. A chest that it only takes from is left out."""
    named, sources = goal_run.goal.terms.chest, goal_run.permit.sources
    found = stores.chests_of(named, [r for r in outlook.past if named and r.step.work.station == named])
    for chest in chests_near(near, outlook):
        if not {named, *sources}.intersection(chest.halves):
            visits = [record for record in outlook.past if record.step.work.station == chest.position]
            is_closed = stores.chests_of(chest.position, visits)[0].is_closed
            slots = CHEST_SLOTS * len(chest.halves)
            found.append(StoreChest(chest.position, Counter(chest.contents), slots=slots, is_closed=is_closed))
    return found
