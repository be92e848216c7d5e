"""Which chests and furnaces are worth a look for what a goal lacks."""

from collections.abc import Collection, Sequence
from itertools import product

from minehive_coop.hive.knowledge.entries import across
from minehive_planner.problem import Impossible, Worker
from minehive_proto.basics import Position
from minehive_proto.hive.steps import Step
from minehive_proto.skills.scouting import Explore, Inspect
from minehive_proto.world.surroundings import Surroundings

SECONDS_PER_BLOCK = 0.3
SECONDS_PER_LEVEL = 1.0
OPENING_SECONDS = 1
MAX_INSPECTIONS = 32
# What it takes to get a thing from the land instead: a first trip, and the gathering.
TRIP_SECONDS = 20
SECONDS_PER_ITEM = 2
MOST_WORTH_SECONDS = 60


def worth_seconds(lack: Impossible) -> float:
    return min(MOST_WORTH_SECONDS, TRIP_SECONDS + SECONDS_PER_ITEM * sum(lack.missing.values()))


def inspections(
    lack: Impossible,
    known: Surroundings,
    workers: list[Worker],
    tried: Sequence[Step],
    just_opened: Collection[Position],
    *,
    can_explore: bool,
) -> list[Step]:
    """Each place goes to the bot that would be there first.

    While there is land to explore, a bot spends no more on chests than the land costs, or has cost it so far.
    """
    done = [step.work.at for step in tried if isinstance(step.work, Inspect)]
    unopened = [chest.position for chest in known.chests if chest.contents is None]
    if unopened or lack.blocks or lack.animals:
        unopened += [furnace.position for furnace in known.furnaces if furnace.fuel is None]
    may_have_changed = [*(chest.position for chest in known.chests), *known.furnaces_in_use] if lack.missing else []
    long_shut = [place for place in may_have_changed if place not in just_opened]
    stands = {worker.name: worker.position for worker in workers if Inspect.kind not in worker.barred}
    busy_until = dict.fromkeys(stands, 0.0)
    worth = worth_seconds(lack)
    allowance = {bot: worth + _spent(bot, tried, Explore) - _spent(bot, tried, Inspect) for bot in stands}

    def arrival(visit: tuple[str, Position]) -> float:
        bot, at = visit
        return busy_until[bot] + across(stands[bot], at) * SECONDS_PER_BLOCK + _climb(stands[bot], at)

    def visits_to(places: list[Position]) -> list[tuple[str, Position]]:
        return [
            (bot, at)
            for bot, at in product(stands, places)
            if at not in done
            and _climb(stands[bot], at) <= worth
            and (not can_explore or arrival((bot, at)) <= allowance[bot])
        ]

    places = unopened if visits_to(unopened) else long_shut
    steps: list[Step] = []
    while len(done) < MAX_INSPECTIONS and (visits := visits_to(places)):
        bot, at = min(visits, key=arrival)
        seconds = arrival((bot, at)) - busy_until[bot] + OPENING_SECONDS
        after = [step.number for step in steps if step.bot == bot][-1:]
        work = Inspect(at=at, worth_seconds=worth)
        steps.append(Step(number=len(steps) + 1, bot=bot, work=work, after=after, estimate_seconds=seconds))
        done.append(at)
        stands[bot], busy_until[bot] = at, busy_until[bot] + seconds
    return steps


def _climb(start: Position, end: Position) -> float:
    return abs(end.y - start.y) * SECONDS_PER_LEVEL


def _spent(bot: str, tried: Sequence[Step], kind: type) -> float:
    return sum(step.estimate_seconds for step in tried if step.bot == bot and isinstance(step.work, kind))
