"""What became of the items of a step that was cut short, as pure functions. In doubt, the answer is "unknown"."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_proto.basics import Items, describe_items
from minehive_proto.skills.chests import Store, Take
from minehive_proto.skills.giving import Deliver, Give
from minehive_proto.skills.making import Load, Unload
from minehive_proto.skills.scouting import Recount

DOUBT = "It is unknown whether"
_CUT_OFF = ("no_answer", "disconnected", "fault")


def is_in_doubt(record: StepRecord) -> bool:
    """Whether items may have moved that the step's report does not count, and nobody has looked yet."""
    work, data = record.step.work, record.data
    if not work.moves_items or not record.went_wrong or data.get("recounted"):
        return False
    if data.get("unknown") or record.code == "no_answer":
        return True
    if isinstance(work, Give):  # only the giver can tell that nothing was tossed
        return data.get("tossed") != {}
    if data.get("unbegun"):
        return False
    return not data or record.code in _CUT_OFF if isinstance(work, Load) else work.arrivals not in data


def witness(record: StepRecord) -> str:
    """The bot whose inventory tells."""
    return record.step.bots[-1]


def recount_of(record: StepRecord) -> Recount | None:
    """The look that settles the doubt. None if there is no inventory to compare with."""
    work, before = record.step.work, _before(record)
    if before is None:
        return None
    moved = Counter(work.gains or work.spends)
    held = Counter({item: before[item] for item in moved})
    match work:
        case Give():
            return Recount(items=moved, expected=held + moved)
        case Deliver():
            return Recount(items=moved, expected=held - _accounted(record), player=work.player)
        case Store():
            return Recount(items=moved, expected=held - _accounted(record), at=work.chest)
        case Load():
            return Recount(items=moved, expected=held, at=work.furnace, smelting=(work.item, work.result))
    return Recount(items=moved, expected={})


def settled(record: StepRecord, seen: Mapping[str, Any]) -> dict[str, Any]:
    """The step's data, set right by what a recount has seen. `seen` is empty if none could be made."""
    work, before = record.step.work, _before(record)
    data = {name: value for name, value in record.data.items() if name != "unknown"}
    data["recounted"] = True
    if before is None or "held" not in seen:
        return data | ({"unknown": doubtful} if (doubtful := unknown_of(record)) else {})
    held = Counter(seen["held"])
    if isinstance(work, Take | Unload):
        return data | {"taken": dict((held - before) & Counter(work.gains))}
    if isinstance(work, Load):
        return data | {"contents": seen.get("contents", {})}
    if not isinstance(work, Deliver | Store):
        return data  # the next plan starts from what both bots hold
    field, whole = work.arrivals, Counter(work.items)
    arrived, accounted = Counter[str](data.get(field, {})), _accounted(record)
    gone = before - held - accounted
    if isinstance(work, Deliver):
        shown = Counter[str](seen.get("received", {}))
    else:  # more than it was to store cannot have gone into the chest alone
        inside = Counter[str](seen.get("contents", {})) - arrived
        shown = Counter({item: count for item, count in inside.items() if gone[item] <= whole[item]})
    gone &= whole - accounted
    found = (gone - Counter(seen.get("lying"))) & shown
    data[field] = dict(arrived + found)
    if gone - found:
        data |= {"unknown": dict(gone - found), "lying_at": seen.get("lying_at")}
    return data


def unknown_of(record: StepRecord) -> Items:
    """What may or may not have reached a player or a chest."""
    work = record.step.work
    if not isinstance(work, Deliver | Store) or not record.went_wrong:
        return {}
    if record.data.get("unknown") or not is_in_doubt(record):
        return dict(record.data.get("unknown", {}))
    return dict(Counter(work.items) - _accounted(record))


def doubts_told(past: Sequence[StepRecord]) -> str:
    sentences = []
    for record in past:
        if unknown := unknown_of(record):
            work, place = record.step.work, record.data.get("lying_at")
            assert isinstance(work, Deliver | Store)
            end = work.player if isinstance(work, Deliver) else f"the chest at {work.chest}"
            hint = f" Some lay on the ground at {place}." if place else ""
            sentences.append(f"{DOUBT} {describe_items(unknown)} from {record.step.bot} reached {end}.{hint}")
    return " ".join(sentences)


def _before(record: StepRecord) -> Counter[str] | None:
    inventory = (record.inventories or {}).get(witness(record))
    return None if inventory is None else Counter(inventory)


def _accounted(record: StepRecord) -> Counter[str]:
    """What the bot saw arrive, or saw somebody else pick up."""
    return Counter(record.data.get(record.step.work.arrivals)) + Counter(record.data.get("intercepted"))
