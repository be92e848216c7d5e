"""What bots that work to plans of their own must leave to each other, and what one of them had better not try."""

from collections import Counter
from collections.abc import Sequence

from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_game.smelting import COOK_SECONDS
from minehive_planner.problem import Lead
from minehive_proto.basics import Position
from minehive_proto.hive.goals import OPEN_STEP
from minehive_proto.skills.building import PlaceBlock
from minehive_proto.skills.chests import Take
from minehive_proto.skills.making import Load, Unload
from minehive_proto.skills.scouting import Explore
from minehive_proto.world.measures import HERD_RADIUS
from minehive_proto.world.surroundings import Surroundings

# Two surveys may name different blocks of one trunk or vein.
SAME_DEPOSIT_BLOCKS = 5
# An item is not made for a while once that has failed so often in a row. Each further failure doubles the while.
FAILURES_OF_A_BOT, FAILURES_OF_THE_TEAM = 2, 3
SHUNNED_SECONDS = 120
# These say nothing of the item.
_EXCUSED = ("died", "disconnected", "missing_items", "needs_tool", "gone", "in_use", "inventory_full", "too_hurt")
# What a search is taken to cost, and how long it may go on for each kind that hangs on it: twice that, by the chart.
SEARCH_SECONDS = 100
SEARCH_SECONDS_PER_KIND = 20


def left_by(
    others: Sequence[StepRecord], known: Surroundings, past: Sequence[StepRecord]
) -> tuple[Surroundings, list[StepRecord]]:
    """What is known, and the past, without the furnaces and supplies that the plans of `others` count on."""
    furnaces = {place for record in others if (place := _furnace_of(record))}
    to_come = [record.step.work for record in others if record.status in OPEN_STEP]
    sought = [(work.sought, sum(work.gains.values())) for work in to_come if work.sought]

    def taken(name: str, place: Position, radius: float) -> int:
        return sum(count for each, count in sought if name in each.names and each.near.distance_to(place) <= radius)

    def emptied(place: Position) -> Counter[str]:
        return sum((Counter(w.items) for w in to_come if isinstance(w, Take) and w.chest == place), Counter[str]())

    changes = {
        "deposits": [
            each.model_copy(update={"count": each.count - count}) if count else each
            for each in known.deposits
            if (count := taken(each.block, each.position, SAME_DEPOSIT_BLOCKS)) < each.count
        ],
        "herds": [
            each.model_copy(update={"count": each.count - count})
            for each in known.herds
            if (count := taken(each.animal, each.position, HERD_RADIUS)) < each.count
        ],
        "chests": [
            each.model_copy(update={"contents": each.contents and Counter(each.contents) - emptied(each.position)})
            for each in known.chests
        ],
        "furnaces": [each for each in known.furnaces if each.position not in furnaces],
    }
    rest = [record for record in past if not (furnaces and record.step.work.station in furnaces)]
    return known.model_copy(update=changes), rest


def _furnace_of(record: StepRecord) -> Position | None:
    work = record.step.work
    if isinstance(work, PlaceBlock) and record.status == "done":
        place = Position.model_validate(record.data["position"])
        return place if work.item in COOK_SECONDS else None
    return work.furnace if isinstance(work, Load | Unload) else None


def shunned(bot: str, past: Sequence[StepRecord]) -> list[str]:
    """The items that keep failing, so that all that is made from them waits and the rest goes on."""
    own, anyones = dict[str, list[float]](), dict[str, list[float]]()
    for record in sorted(past, key=lambda record: -record.age_seconds):
        work = record.step.work
        if work.moves_items and not isinstance(work, Unload):
            continue
        for streaks in (own, anyones) if record.step.bot == bot else (anyones,):
            for item in work.gains:
                if record.status == "done":
                    streaks.pop(item, None)
                elif record.has_failed and record.code not in _EXCUSED:
                    streaks.setdefault(item, []).append(record.age_seconds)
    return sorted(
        {
            item
            for streaks, most in ((own, FAILURES_OF_A_BOT), (anyones, FAILURES_OF_THE_TEAM))
            for item, ages in streaks.items()
            if len(ages) >= most and ages[-1] < SHUNNED_SECONDS * 2 ** (len(ages) - most)
        }
    )


def worth_a_search(
    leads: Sequence[Lead], seconds_per_kind: float, past: Sequence[StepRecord]
) -> tuple[list[Lead], bool]:
    """`seconds_per_kind` is what the bot's other work would take. Also whether to look beyond what is charted."""
    spent = _searched(past)
    used = {lead.name: spent.get(lead.name, 0) / (lead.kinds * SEARCH_SECONDS_PER_KIND) for lead in leads}
    worthy = [lead for lead in leads if lead.kinds * seconds_per_kind >= SEARCH_SECONDS and used[lead.name] < 2]
    return worthy, any(used[lead.name] < 1 for lead in worthy)


def _searched(past: Sequence[StepRecord]) -> dict[str, float]:
    """A trip that ends at once, as at a wall, counts too."""
    spent: dict[str, float] = {}
    for record in past:
        if isinstance(work := record.step.work, Explore):
            for name in (*work.blocks, *work.animals):
                spent[name] = spent.get(name, 0) + max(record.step.estimate_seconds, SEARCH_SECONDS_PER_KIND)
    return spent
