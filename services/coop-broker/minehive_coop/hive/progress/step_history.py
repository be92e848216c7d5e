"""What a goal's past steps say that no bot can see."""

from collections import Counter
from collections.abc import Sequence

from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_game.monsters import MONSTERS
from minehive_game.smelting import COOK_SECONDS
from minehive_proto.basics import Position
from minehive_proto.skills.chests import Store
from minehive_proto.skills.gathering import Salvage
from minehive_proto.skills.giving import Deliver
from minehive_proto.skills.making import Load, Unload
from minehive_proto.skills.scouting import Explore, Inspect, Recount
from minehive_proto.skills.skill import AnySkill, Gained
from minehive_proto.skills.trading import Browse, Trade
from minehive_proto.world.surroundings import Batch, Furnace, Herd, Surroundings

# A goal is given up when this many plans in a row end without one step done, or this many go wrong between deliveries.
MAX_FRUITLESS_PLANS = 7
# Or this many for the same bot, which by then no other could relieve.
MAX_FRUITLESS_PLANS_OF_A_BOT = 3
MOST_BOTS_TOLD = 3
MAX_FAILED_PLANS = 40
AVOID_RADIUS = 3
# A bot that finds no animal that will do has tried all within this many blocks. Wool grows back, and others stray in.
SPENT_RADIUS, SPENT_SECONDS = 40, 300
# Failures that are the bot's, and say nothing against the place.
_OWN_FAULTS = (
    "needs_tool",
    "inventory_full",
    "missing_items",
    "no_fuel",
    "died",
    "disconnected",
    "no_answer",
    "game_mode",
    "no_drops",
    "too_hurt",
    "needs_levels",
)


def corrected(known: Surroundings, past: Sequence[StepRecord]) -> Surroundings:
    """Leave out the places where bots have failed, and add what the hive has left in furnaces."""
    barren, closed = _places_to_avoid(past)
    burning, shunned = _burning(past), _merchants_to_avoid(past)

    def is_promising(place: Position) -> bool:
        return all(place.distance_to(other) > AVOID_RADIUS for other in barren)

    return Surroundings(
        spills=[spill for spill in known.spills if spill.position not in closed],
        has_rock=known.has_rock,
        deposits=[deposit for deposit in known.deposits if is_promising(deposit.position)],
        herds=[herd for herd in known.herds if is_promising(herd.position) and not _is_spent(herd, past)],
        merchants=[each for each in known.merchants if each.uuid not in shunned],
        tables=[table for table in known.tables if table not in closed],
        benches=[bench for bench in known.benches if bench.position not in closed],
        chests=[chest for chest in known.chests if chest.position not in closed],
        furnaces=[f for f in known.furnaces if f.position not in closed and f.position not in burning]
        + list(burning.values()),
        dangers=known.dangers,
    )


def _is_spent(herd: Herd, past: Sequence[StepRecord]) -> bool:
    """A survey still counts sheep that are shorn and squid that are out of reach, each time at a new place."""
    if herd.animal in MONSTERS or herd.spared:  # more of the one come, and a standing goal breeds the other
        return False
    vain = (each.step.work.sought for each in past if each.code == "gone" and each.age_seconds < SPENT_SECONDS)
    return any(
        sought.is_animal and herd.animal in sought.names and herd.position.distance_to(sought.near) <= SPENT_RADIUS
        for sought in vain
        if sought
    )


def _places_to_avoid(past: Sequence[StepRecord]) -> tuple[list[Position], set[Position | None]]:
    barren: list[Position] = []
    closed: set[Position | None] = set()
    for record in (record for record in past if not record.data.get("recounted")):
        if record.has_failed and record.code not in _OWN_FAULTS:
            work = record.step.work
            if work.sought:
                barren.append(work.sought.near)
            if not isinstance(work, Inspect):  # it gives up on a long way, which real work would go
                closed.add(work.station)
    return barren, closed


def _merchants_to_avoid(past: Sequence[StepRecord]) -> set[int | str]:
    """Not those whose offers were merely out of date."""
    failed = (
        each.step.work for each in past if each.has_failed and each.code not in (*_OWN_FAULTS, "changed", "sold_out")
    )
    return {work.villager for work in failed if isinstance(work, Trade)}


def _burning(past: Sequence[StepRecord]) -> dict[Position, Furnace]:
    furnaces: dict[Position, Furnace] = {}
    for record in past:
        work = record.step.work
        if isinstance(work, Load) and work.furnace and (count := _loaded(record, work)):
            seconds = max(0.0, count * COOK_SECONDS[work.block] - record.age_seconds)
            batch = Batch(item=work.result, count=count, seconds_left=seconds)
            furnaces[work.furnace] = Furnace(block=work.block, position=work.furnace, batch=batch)
        elif isinstance(work, Unload) and work.furnace in furnaces and record.status not in ("waiting", "running"):
            furnace = furnaces.pop(work.furnace)
            assert furnace.batch
            left = furnace.batch.count - _arrived(record, work.gains)[work.item]
            if left > 0 and (record.status == "done" or _was_cut_short(record)):
                batch = furnace.batch.model_copy(update={"count": left})
                furnaces[work.furnace] = furnace.model_copy(update={"batch": batch})
    return furnaces


def _loaded(record: StepRecord, work: Load) -> int:
    if record.status == "done":
        return work.count
    contents = work.result_of(record.data).contents or {} if _was_cut_short(record) else {}
    return contents.get(work.item, 0) + contents.get(work.result, 0)


def _was_cut_short(record: StepRecord) -> bool:
    return record.status == "interrupted" or "recounted" in record.data or record.code in _OWN_FAULTS


def handed_in(past: Sequence[StepRecord], chest: Position | None) -> Counter[str]:
    """What has reached the goal's chest or its player."""
    total = Counter[str]()
    for record in past:
        work = record.step.work
        if isinstance(work, Deliver) or (isinstance(work, Store) and work.chest == chest):
            total += _arrived(record, work.items)
    return total


def is_full(chest: Position, past: Sequence[StepRecord]) -> bool:
    stores = ((work, record.data) for record in past if isinstance(work := record.step.work, Store))
    return any(work.chest == chest and work.code_of(data) == "chest_full" for work, data in stores)


def _arrived(record: StepRecord, whole: dict[str, int]) -> Counter[str]:
    return Counter(whole if record.status == "done" else record.data.get(record.step.work.arrivals) or {})


def last_mishap(past: Sequence[StepRecord]) -> str:
    """And how that kind of step went for the other bots that have failed at it."""
    failures = _failures(past)
    alike: dict[str, StepRecord] = {}
    for record in reversed(failures):
        if record.step.work.kind == failures[-1].step.work.kind:
            alike.setdefault(record.step.bot, record)
    told = list(alike.values())[:MOST_BOTS_TOLD]
    return " ".join(f"{each.step.bot} could not {each.step.describe()}: {each.reason}" for each in reversed(told))


def reason_to_give_up(past: Sequence[StepRecord]) -> str | None:
    # A scout that finds no way on has still learnt something, and the search ends by itself.
    failures = {
        (r.revision, r.step.bot) for r in _failures(past) if not isinstance(r.step.work, Explore | Salvage | Browse)
    }
    failed = {revision for revision, _ in failures}
    last_delivery = max((r.revision for r in past if r.status == "done" and delivers(r.step.work)), default=0)
    last_fruitful = max((record.revision for record in past if bore_fruit(record)), default=0)
    by_bot = Counter(bot for revision, bot in failures if revision > last_fruitful)
    if (
        max(by_bot.values(), default=0) < MAX_FRUITLESS_PLANS_OF_A_BOT
        and sum(revision > last_fruitful for revision in failed) < MAX_FRUITLESS_PLANS
        and sum(revision >= last_delivery for revision in failed) < MAX_FAILED_PLANS
    ):
        return None
    return f"Gave up after {len(failed)} plans went wrong. {last_mishap(past)}"


def delivers(work: AnySkill) -> bool:
    return isinstance(work, Deliver) or (isinstance(work, Store) and not work.is_spare)


def _failures(past: Sequence[StepRecord]) -> list[StepRecord]:
    """Interruptions and lost connections are nobody's failure, so only the goal's deadline bounds them."""
    return [record for record in fair_tries(past) if record.has_failed]


def fair_tries(past: Sequence[StepRecord]) -> list[StepRecord]:
    return [record for record in past if record.code != "disconnected"]


def bore_fruit(record: StepRecord) -> bool:
    work = record.step.work
    gained = result.gained if isinstance(result := work.result_of(record.data), Gained) else {}
    # A base may have many furnaces, and only a look tells that one is taken.
    is_news = isinstance(work, Load) and work.code_of(record.data) == "in_use"
    is_work = not isinstance(work, Recount)
    return (is_work and record.status == "done") or is_news or any(item in gained for item in work.gains)
