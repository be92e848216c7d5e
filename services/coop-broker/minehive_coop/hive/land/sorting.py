"""Sorts the swarm's and the shared chests, so that like lies with like. One bot carries, a few stacks at a time."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.execution.item_goal import NO_BOTS, ItemGoal
from minehive_coop.hive.land.errands import chest_steps
from minehive_coop.hive.land.stowing import NEAR_BLOCKS, chests_near
from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_coop.hive.progress.stores import StoreChest
from minehive_coop.hive.progress.wants import GoalEnding, Want
from minehive_game.data import CHEST_SLOTS, INVENTORY_SLOTS, GameData
from minehive_proto.basics import Items, Position, sum_up_items
from minehive_proto.skills.chests import Store, Take
from minehive_proto.skills.scouting import Inspect

MOST_CHESTS = 32
MOST_FAILURES = 3
# With room to spare, the bot never throws anything away.
SPARE_SLOTS = 2
_GROUPS = (
    r"\w*(_log|_wood|_planks|_sapling|_leaves|_stem|stick|bamboo)",
    r"\w*(_ore|_ingot|_nugget|coal|diamond|emerald|lapis_lazuli|redstone|quartz|flint)|raw_\w+",
    r"\w*(stone|deepslate|dirt|sand|gravel|granite|diorite|andesite|tuff|clay|mud|terracotta|netherrack|grass_block)",
    r"\w*(seeds|wheat|bread|carrot|potato|beetroot|apple|beef|porkchop|mutton|chicken|cod|salmon|berries|melon_slice)",
)


async def sort_chests(goal_run: GoalRun, near: Position) -> GoalEnding:
    """What the bot has taken out is worked out from the steps, so it goes back in after a restart too."""
    failures, mishap, homes, chests = 0, "", None, dict[Position, StoreChest]()
    is_stuck = False
    while failures < MOST_FAILURES:
        if not (outlook := await ItemGoal(goal_run, Want({})).survey()):
            return NO_BOTS
        team, seen, game = outlook.team, outlook.seen, outlook.team.game
        found = chests_near(near, outlook)[:MOST_CHESTS]
        chests = chests or {
            c.position: StoreChest(c.position, Counter(), slots=CHEST_SLOTS * len(c.halves)) for c in found
        }
        able = [bot for bot in seen if bot in team.allowed(Take.command) and bot in team.allowed(Store.command)]
        if len(chests) < 2 or not able:
            lack = f"two chests of the swarm's or shared ones within {NEAR_BLOCKS} blocks (!shareChest shares one)"
            return GoalEnding("refused", f"Sorting takes {lack if able else 'a bot that may use chests'}.")
        owed = {bot: _owed(bot, outlook.past) & Counter(seen[bot].inventory) for bot in able}
        bot = max(able, key=lambda bot: (bool(owed[bot]), -game.slots(seen[bot].inventory)))
        opened = _contents(outlook.past)
        works: Sequence[Inspect | Take | Store] = [Inspect(at=place) for place in chests if place not in opened]
        if not works:
            now = [replace(chest, contents=Counter(opened[place])) for place, chest in chests.items()]
            homes = homes or homes_in(now, owed[bot], game)
            free = INVENTORY_SLOTS - SPARE_SLOTS - game.slots(seen[bot].inventory)
            works = [] if is_stuck else next_moves(now, homes, owed[bot], free, game)
            is_stuck = not works
            if not (works := works or putting_back(now, owed[bot], game)):
                mishap = f"The chests, or the pockets of {bot}, are too full to go on." * any(
                    _surplus(chest, homes) for chest in now
                )
                break
        records = await goal_run.carry_out(chest_steps(((bot, work) for work in works), seen), team)
        for record in records:  # named items take slots of their own
            if record.code == "chest_full" and record.step.work.station:
                chests[record.step.work.station].is_closed = True
        failed = [record.reason for record in records if record.went_wrong]
        failures, mishap = (failures + 1, failed[0]) if failed else (0, "")
    past = await goal_run.past()
    moved = sum((Counter(r.data.get("stored")) for r in past if isinstance(r.step.work, Store)), Counter[str]())
    held = [f"{bot} still carries {sum_up_items(rest)}." for bot in goal_run.inventories if (rest := _owed(bot, past))]
    if mishap or held:
        return GoalEnding("failed", " ".join(filter(None, (f"Moved {sum_up_items(moved)}.", mishap, *held))))
    return GoalEnding("done", f"The {len(chests)} chests are sorted. Moved: {sum_up_items(moved)}.")


def homes_in(chests: Sequence[StoreChest], carried: Items, game: GameData) -> dict[Position, Counter[str]]:
    """What each should hold. A group goes where most of it lies, but gets a chest of its own while there is one.

    What does not stack stays where it is: by name, one sword cannot be told from another.
    """
    fixed = {c.position: Counter({i: n for i, n in c.contents.items() if game.stack_size(i) == 1}) for c in chests}
    homes = [replace(chest, contents=fixed[chest.position].copy()) for chest in chests]
    loose = sum((chest.contents - fixed[chest.position] for chest in chests), Counter(carried))
    groups: dict[int, list[str]] = {}
    for item in sorted(loose):
        groups.setdefault(next((n for n, names in enumerate(_GROUPS) if re.fullmatch(names, item)), -1), []).append(
            item
        )
    for items in sorted(groups.values(), key=lambda items: -game.slots({item: loose[item] for item in items})):
        held = {chest.position: sum(chest.contents[item] for item in items) for chest in chests}
        order = sorted(homes, key=lambda home: (home.contents != fixed[home.position], -held[home.position]))
        for item in items:
            whole = [home for home in order if home.room_for(item, game) >= loose[item]]
            for home in whole or order:
                count = min(loose[item], home.room_for(item, game))
                home.contents[item] += count
                loose[item] -= count
    return {home.position: +home.contents for home in homes}


def next_moves(
    chests: Sequence[StoreChest], homes: Mapping[Position, Counter[str]], carried: Items, free: int, game: GameData
) -> list[Take | Store]:
    """One visit. Where a chest is too full for what belongs there, what does not is taken out first."""
    for chest in chests:
        due = (homes[chest.position] - chest.contents) & Counter(carried)
        if fitting := _fitting(due, replace(chest, contents=chest.contents.copy()), game):
            return [Store(chest=chest.position, items=fitting)]
    awaited = sorted(chests, key=lambda chest: not (homes[chest.position] - chest.contents) & Counter(carried))
    for chest in awaited:
        # Half of the room, so that some is left to make way in the next chest.
        pocket = StoreChest(chest.position, Counter(), slots=max(free // 2, min(free, 1)))
        if load := _fitting(_surplus(chest, homes), pocket, game):
            return [Take(chest=chest.position, items=load)]
    return []


def putting_back(chests: Sequence[StoreChest], carried: Items, game: GameData) -> list[Take | Store]:
    """Wherever there is room, when the chests are too full to go on."""
    for chest in chests:
        if fitting := _fitting(Counter(carried), replace(chest, contents=chest.contents.copy()), game):
            return [Store(chest=chest.position, items=fitting)]
    return []


def _surplus(chest: StoreChest, homes: Mapping[Position, Counter[str]]) -> Counter[str]:
    """What somebody has put in since has no other home, and stays."""
    known = {item for home in homes.values() for item in home}
    return Counter({item: n for item, n in (chest.contents - homes[chest.position]).items() if item in known})


def _fitting(items: Counter[str], chest: StoreChest, game: GameData) -> Items:
    """Adds them to its contents."""
    part = Counter[str]()
    for item, count in sorted(items.items()):
        part[item] = min(count, chest.room_for(item, game))
        chest.contents[item] += part[item]
    return dict(+part)


def _owed(bot: str, past: Sequence[StepRecord]) -> Counter[str]:
    owed = Counter[str]()
    for record in past:
        if record.step.bot == bot and isinstance(work := record.step.work, Take | Store):
            result = work.result_of(record.data)
            owed.update(result.taken)
            owed.subtract(result.stored)
    return +owed


def _contents(past: Sequence[StepRecord]) -> dict[Position, Items]:
    """As each was last seen."""
    visits = ((record.step.work.station, record.data.get("contents")) for record in past)
    return {place: contents for place, contents in visits if place and contents is not None}
