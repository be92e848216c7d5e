"""The chests of a large order: which there are, what they hold, and which one each delivery goes to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_game.data import CHEST_SLOTS, GameData
from minehive_proto.basics import Items, Position
from minehive_proto.hive.goals import OPEN_STEP
from minehive_proto.hive.steps import Step
from minehive_proto.skills.building import PlaceBlock
from minehive_proto.skills.chests import Store, Take
from minehive_proto.world.surroundings import Surroundings

CHEST = "chest"
# After one of these, nothing more is brought to a chest.
_FINAL = ("chest_full", "gone", "refused", "not_allowed")
MOST_VAIN_WALKS = 2
# Each further delivery of one visit.
NEXT_CHEST_SECONDS = 2.0
# An order of more kinds leaves so much over that chests for that are put up at once.
MANY_KINDS = 20
SPARE_CHESTS = 2


@dataclass
class StoreChest:
    position: Position
    contents: Counter[str]
    is_for_spares: bool = False
    """It stays the swarm's. The others are the user's, so that no later goal uses the order up."""
    slots: int = CHEST_SLOTS
    is_closed: bool = False

    def room_for(self, item: str, game: GameData) -> int:
        stack = game.stack_size(item)
        free = (self.slots - game.slots(self.contents)) * stack + -self.contents[item] % stack
        return 0 if self.is_closed else max(0, free)


class NoRoom(Exception):
    """How many more chests a plan takes."""

    def __init__(self, for_order: int, for_spares: int) -> None:
        self.for_order, self.for_spares = for_order, for_spares


def chests_of(named: Position | None, past: Sequence[StepRecord]) -> list[StoreChest]:
    """The one that the goal names is taken to be a double chest, until it proves to be full."""
    chests = {named: StoreChest(named, Counter(), slots=2 * CHEST_SLOTS)} if named else {}
    vain_walks = Counter[Position]()
    for record in past:
        work = record.step.work
        if isinstance(work, PlaceBlock) and work.item == CHEST and work.position and record.status == "done":
            chests[work.position] = StoreChest(work.position, Counter(), is_for_spares=not work.is_for_user)
    for record in sorted(past, key=lambda record: -record.age_seconds):
        work = record.step.work
        if isinstance(work, Store | Take) and work.chest in chests:
            chest = chests[work.chest]
            if (contents := record.data.get("contents")) is not None:
                chest.contents = Counter(contents)
            vain_walks[work.chest] = vain_walks[work.chest] + (record.code == "no_path") if record.went_wrong else 0
            chest.is_closed |= record.code in _FINAL or vain_walks[work.chest] >= MOST_VAIN_WALKS
    return list(chests.values())


def booked(chests: list[StoreChest], past: Sequence[StepRecord]) -> list[StoreChest]:
    """As they will be once the steps that are still open have been done."""
    coming = [work for r in past if r.status in OPEN_STEP and isinstance(work := r.step.work, Store)]
    return [
        replace(chest, contents=sum((Counter(w.items) for w in coming if w.chest == chest.position), chest.contents))
        for chest in chests
    ]


def foreseen(lack: NoRoom, rest: Items, chests: Sequence[StoreChest], game: GameData) -> NoRoom:
    """With the chests that the rest of the order will take, so that they go up together."""
    for_order = -((free_slots(chests, game) - game.slots(rest)) // CHEST_SLOTS)
    has_room = any(c.is_for_spares and not c.is_closed and game.slots(c.contents) < c.slots / 2 for c in chests)
    for_spares = SPARE_CHESTS * (len(rest) > MANY_KINDS and not has_room)
    return NoRoom(max(lack.for_order, for_order), max(lack.for_spares, for_spares))


def delivered_by_chest(past: Sequence[StepRecord]) -> dict[Position, Counter[str]]:
    delivered: dict[Position, Counter[str]] = {}
    for record in past:
        work = record.step.work
        if not (isinstance(work, Store) and work.chest) or work.is_spare:
            continue
        if items := work.items if record.status == "done" else record.data.get("stored"):
            delivered.setdefault(work.chest, Counter()).update(items)
    return delivered


def was_never_there(named: Position, past: Sequence[StepRecord]) -> bool:
    is_gone = any(record.step.work.station == named and record.code == "gone" for record in past)
    return is_gone and named not in delivered_by_chest(past)


def kept_from(known: Surroundings, named: Position | None, past: Sequence[StepRecord]) -> Surroundings:
    """Even in a shared area, an order takes nothing back out of its own chests."""
    own = {chest.position for chest in chests_of(named, past) if not chest.is_for_spares}
    changes = {
        "chests": [chest for chest in known.chests if own.isdisjoint(chest.halves)],
        "off_limits": [place for place in known.off_limits if place not in own],
    }
    return known.model_copy(update=changes)


def free_slots(chests: Sequence[StoreChest], game: GameData) -> int:
    return sum(each.slots - game.slots(each.contents) for each in chests if not (each.is_closed or each.is_for_spares))


def routed(plan: Sequence[Step], store: Position, chests: Sequence[StoreChest], game: GameData) -> list[Step]:
    """The planner knows the store as one place. Here each step to it becomes one for each chest. Raises NoRoom."""
    chests = [replace(each, contents=each.contents.copy()) for each in chests]
    lacking = {False: Counter[str](), True: Counter[str]()}
    steps: list[Step] = []
    numbers: dict[int, int] = {}
    for step in plan:
        work, after, seconds = step.work, [numbers[each] for each in step.after], step.estimate_seconds
        works = [work.placed_by(numbers[work.station_from]) if work.station_from else work]
        if isinstance(work, Store) and work.chest == store:
            parts, left = _shared_out(work.items, [c for c in chests if c.is_for_spares == work.is_spare], game)
            works = [work.model_copy(update={"chest": place, "items": items}) for place, items in parts.items()]
            lacking[work.is_spare].update(left)
        for each in works:
            steps.append(Step(number=len(steps) + 1, bot=step.bot, work=each, after=after, estimate_seconds=seconds))
            after, seconds = [len(steps)], NEXT_CHEST_SECONDS
        numbers[step.number] = len(steps)
    if any(lacking.values()):
        raise NoRoom(*(-(-game.slots(items) // CHEST_SLOTS) for items in lacking.values()))
    return steps


def _shared_out(items: Items, chests: list[StoreChest], game: GameData) -> tuple[dict[Position, Items], Counter[str]]:
    """Like goes to like. Also gives what there is no room for."""
    parts: dict[Position, Items] = {}
    left = Counter(items)
    for item in sorted(items):
        for chest in sorted(chests, key=lambda chest: not chest.contents[item]):
            if count := min(left[item], chest.room_for(item, game)):
                parts.setdefault(chest.position, {})[item] = count
                chest.contents[item] += count
                left[item] -= count
    return parts, +left
