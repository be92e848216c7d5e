"""Which failures may be one bot's, so that another should try, as pure functions of a goal's steps."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence

from minehive_coop.hive.progress.plan_progress import StepRecord

# A bot that fails this often in a row at one kind of step gets no more of them, if another can take them.
TRIES_PER_BOT = 2
# These tell of the place or of the plan, and the next plan mends them for any bot.
_MENDED = ("gone", "none_nearby", "in_use", "chest_full", "missing_items", "needs_tool", "no_fuel", "disconnected")
_HEMMED_IN = ("no_path", "stuck", "no_room", "timed_out")
# Another bot may stand elsewhere, or have other settings or rights.
_DOUBTFUL = (*_HEMMED_IN, "not_allowed", "refused")

Bars = dict[str, set[str]]
"""Kinds of step, by bot."""


def _is_one_of(record: StepRecord, codes: Sequence[str]) -> bool:
    return record.has_failed and (record.code or record.status) in codes


def bars(past: Sequence[StepRecord]) -> Bars:
    """What keeps failing for each bot."""
    streaks = Counter[tuple[str, str]]()
    for record in past:
        key = record.step.bot, record.step.work.kind
        if record.status == "done":
            del streaks[key]
        elif record.has_failed and record.code not in _MENDED:
            streaks[key] += 1
    found: Bars = defaultdict(set)
    for bot, kind in (key for key, count in streaks.items() if count >= TRIES_PER_BOT):
        found[bot].add(kind)
    return dict(found)


def second_opinion(past: Sequence[StepRecord]) -> tuple[Bars, list[StepRecord]]:
    """Bars for the bots that could not get somewhere, and the past without the places that only one has tried."""
    found: Bars = defaultdict(set)
    triers: dict[object, set[str]] = defaultdict(set)
    for record in past:
        if _is_one_of(record, _DOUBTFUL) and (place := _place(record)):
            found[record.step.bot].add(record.step.work.kind)
            triers[place].add(record.step.bot)
    return dict(found), _without(past, _DOUBTFUL, lambda record: len(triers[_place(record)]) == 1)


def maybe_trapped(past: Sequence[StepRecord]) -> set[str]:
    """The bots whose last try got them nowhere."""
    last = {record.step.bot: record for record in past if record.has_failed or record.status == "done"}
    return {bot for bot, record in last.items() if _is_one_of(record, _HEMMED_IN)}


def excusing(past: Sequence[StepRecord], trapped_until: Mapping[str, float]) -> list[StepRecord]:
    """What a bot could not get to while it was trapped, up to a revision, says nothing of the place or the bot."""
    return _without(past, _HEMMED_IN, lambda record: record.revision <= trapped_until.get(record.step.bot, -1))


def _place(record: StepRecord) -> object:
    work = record.step.work
    return work.sought.near if work.sought else work.station


def _without(
    past: Sequence[StepRecord], codes: Sequence[str], is_void: Callable[[StepRecord], bool]
) -> list[StepRecord]:
    return [record for record in past if not (_is_one_of(record, codes) and is_void(record))]
