"""What became of a step's items, from made-up reports and recounts."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minehive_coop.hive.progress import item_fates
from minehive_coop.hive.progress.wants import Want
from minehive_proto.skills.chests import Store, Take
from minehive_proto.skills.giving import Deliver, Give
from tests.coop.test_execution import CHOP, HERE, LOAD, record

TEN = {"diamond": 10}
DELIVER, STORE = Deliver(player="Steve", items=TEN), Store(chest=HERE, items=TEN)


def cut_short(work, before=None, **data):
    inventories = {"Ada": {"diamond": 20, "raw_iron": 3, "coal": 1} if before is None else before, "Bob": {}}
    return record(1, "interrupted", work, **data).model_copy(update={"inventories": inventories})


def after(step, **seen):
    return step.model_copy(update={"data": item_fates.settled(step, seen)})


def diamonds(count):
    return {"diamond": count} if count else {}


@pytest.mark.parametrize(
    ("work", "data", "is_in_doubt"),
    [
        (DELIVER, {}, True),
        (DELIVER, {"unbegun": True}, False),
        (DELIVER, {"tossed": {}, "received": {}, "code": "disconnected"}, False),
        (DELIVER, {"tossed": TEN, "received": {}, "unknown": TEN, "code": "not_received"}, True),
        (DELIVER, {"tossed": TEN, "received": {}, "intercepted": TEN, "code": "not_received"}, False),
        (STORE, {"stored": {}, "code": "no_answer"}, True),
        (STORE, {"stored": {}, "code": "chest_full"}, False),
        (Take(chest=HERE, items=TEN), {}, True),
        (LOAD, {"code": "disconnected"}, True),
        (LOAD, {"code": "no_path"}, False),
        (Give(player="Bob", items=TEN), {"gained": {}, "code": "not_seen"}, True),
        (Give(player="Bob", items=TEN), {"tossed": {}, "received": {}, "code": "no_path"}, False),
        (CHOP, {}, False),
    ],
)
def test_a_step_is_in_doubt_unless_its_bot_has_accounted_for_every_item(work, data, is_in_doubt):
    assert item_fates.is_in_doubt(cut_short(work, **data)) is is_in_doubt


@pytest.mark.parametrize(
    ("work", "seen", "achieved", "missing", "unknown"),
    [
        (DELIVER, {"held": diamonds(20)}, 0, 10, 0),
        (DELIVER, {"held": diamonds(10)}, 0, 0, 10),
        (DELIVER, {"held": diamonds(10), "received": TEN}, 10, 0, 0),
        (DELIVER, {"held": diamonds(16)}, 0, 6, 4),
        (DELIVER, {}, 0, 0, 10),
        (STORE, {"held": diamonds(20), "contents": diamonds(64)}, 0, 10, 0),
        (STORE, {"held": diamonds(10), "contents": diamonds(74)}, 10, 0, 0),
        (STORE, {"held": diamonds(10), "contents": diamonds(4)}, 4, 0, 6),
        (STORE, {"held": diamonds(10), "contents": diamonds(64), "lying": TEN}, 0, 0, 10),
        (STORE, {"held": {}, "contents": diamonds(64)}, 0, 0, 10),
    ],
)
def test_only_what_the_bot_still_holds_is_repeated(work, seen, achieved, missing, unknown):
    want = Want(TEN, chest=HERE) if work is STORE else Want(TEN, player="Steve")
    past = [after(cut_short(work), **seen)]
    standing = want.standing({}, past)
    assert [standing.achieved, standing.missing, standing.unknown] == [*map(diamonds, (achieved, missing, unknown))]
    assert (want.still_open(past).items, item_fates.is_in_doubt(past[0])) == (diamonds(missing), False)
    verdict = want.verdict({}, past)
    assert (verdict and verdict.status) == (None if missing else "failed" if unknown else "done")
    assert not verdict or (f"unknown whether {unknown} diamond" in verdict.reason) == bool(unknown)


@given(st.data())
def test_a_delivery_is_never_doubled_nor_counted_unseen(data):
    def part_of(whole):
        return data.draw(st.integers(0, whole))

    told = part_of(10)
    stolen = part_of(10 - told)
    in_the_air = part_of(10 - told - stolen)
    taken_back = part_of(in_the_air)
    arrived = told + part_of(in_the_air - taken_back)
    report = {"received": diamonds(told), "intercepted": diamonds(stolen), "code": "no_answer"}
    step = cut_short(DELIVER, **data.draw(st.sampled_from([report, {}])))
    seen = {
        "held": diamonds(20 - told - stolen - in_the_air + taken_back),
        "received": diamonds(part_of(arrived - told)),
    }
    standing = Want(TEN, player="Steve").standing({}, [after(step, **data.draw(st.sampled_from([seen, {}])))])
    achieved, missing, unknown = (
        sum(part.values()) for part in (standing.achieved, standing.missing, standing.unknown)
    )
    assert achieved <= arrived <= achieved + unknown
    assert arrived + missing <= 10 == achieved + missing + unknown


def test_a_take_is_counted_from_the_inventory():
    assert after(cut_short(Take(chest=HERE, items=TEN)), held=diamonds(27)).data["taken"] == diamonds(7)


def test_a_receiver_looks_for_what_it_should_have_gained():
    step = cut_short(Give(player="Bob", items=TEN))
    assert (item_fates.witness(step), item_fates.recount_of(step).expected) == ("Bob", TEN)
