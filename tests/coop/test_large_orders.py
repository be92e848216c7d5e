"""Which goals are large orders, and which chest each delivery goes to."""

from collections import Counter
from types import SimpleNamespace

import pytest

from minehive_coop.hive.intake.drafting import draft_goal
from minehive_coop.hive.progress import step_history, stores
from minehive_coop.hive.progress.wants import Want
from minehive_game.data import load
from minehive_proto.agents.messages import Empty, Member, Observation, Roster
from minehive_proto.basics import Place, Position
from minehive_proto.faults import Fault
from minehive_proto.hive.goals import AskedGoal, NewGoal
from minehive_proto.profiles.profile import Profile
from minehive_proto.skills.building import PlaceBlock
from minehive_proto.skills.chests import Store
from minehive_proto.skills.making import Craft
from minehive_proto.world.surroundings import Chest
from tests.coop.test_execution import known, record

GAME = load("1.21.4")
A, B, C = (Position(x=x, y=64, z=0) for x in (0, 2, 4))
BY_SAM = Position(x=30, y=70, z=5)


async def drafted(text):
    async def observe(_subject, survey):
        if isinstance(survey, Empty):
            raise Fault("not_found", "Nobody answers.")
        return Observation.model_construct(position=Place(x=0, y=64, z=0), players={"Sam": BY_SAM})

    members = [Member(name="Ada", epoch=1, profile=Profile(), runtime="one", state="online")]
    asked = AskedGoal(goal=NewGoal(text=text), listener="Ada")
    return await draft_goal(asked, Roster(members, "1.21.4"), set(), SimpleNamespace(call=observe))


@pytest.mark.parametrize(
    ("text", "is_large"),
    [
        ("36 stacks of dirt", False),
        ("37 stacks of dirt", True),
        ("4 stick into chests", True),
        ("put 4 chests in chests", True),
        ("4 chests", False),
        ("27 stacks of dirt into the chest at 1 64 2", False),
        ("28 stacks of dirt into the chest at 1 64 2", True),
        ("keep 28 stacks of dirt in the chest at 1 64 2", False),
    ],
)
async def test_what_exceeds_its_place_goes_into_chests(text, is_large):
    draft = await drafted(text)
    assert draft.terms.in_chests == is_large and not (is_large and draft.holder)


async def test_too_much_for_a_player_is_put_beside_that_player_and_too_much_for_a_bot_is_refused():
    terms = (await drafted("3000 dirt for sam")).terms
    assert (terms.in_chests, terms.chests_near, terms.player) == (True, BY_SAM, None)
    with pytest.raises(Fault, match="into chests"):
        await drafted("3000 dirt for Ada")


def put_up(*places, is_for_user=True):
    return [record(0, "done", PlaceBlock(item="chest", position=at, is_for_user=is_for_user)) for at in places]


def test_a_delivery_is_split_over_the_chests_and_later_steps_wait_for_all_of_it():
    past = [*put_up(A, B), *put_up(C, is_for_user=False)]
    past.append(record(1, "done", Store(chest=A, items={"sand": 1700}), contents={"sand": 1700}))
    craft = Craft(item="stick", count=4, runs=1, grid=[["oak_planks"], ["oak_planks"]], table_from=2)
    plan = [
        record(1, "waiting", Store(chest=A, items={"sand": 100, "egg": 1})),
        record(2, "waiting", PlaceBlock(item="crafting_table"), after=[1]),
        record(3, "waiting", craft, after=[2]),
        record(4, "waiting", Store(chest=A, items={"stick": 3}, is_spare=True), after=[3]),
    ]
    steps = stores.routed([each.step for each in plan], A, stores.chests_of(None, past), GAME)
    assert [(step.number, step.after) for step in steps] == [(1, []), (2, [1]), (3, [2]), (4, [3]), (5, [4])]
    assert {step.work.chest: step.work.items for step in steps if step.work.kind == "store"} == {
        A: {"sand": 28},
        B: {"egg": 1, "sand": 72},
        C: {"stick": 3},
    }
    assert steps[3].work.table_from == 3


@pytest.mark.parametrize("code", ["chest_full", "gone"])
def test_a_chest_that_is_full_or_gone_calls_for_new_ones_and_what_arrived_counts(code):
    past = [record(1, "failed", Store(chest=A, items={"sand": 90}), code=code, stored={"sand": 20})]
    plan = [record(1, "waiting", Store(chest=A, items={"sand": 28 * 64})).step]
    with pytest.raises(stores.NoRoom) as lack:
        stores.routed(plan, A, stores.chests_of(A, past), GAME)
    want = Want({"sand": 2000}, chest=A, loads=1)
    assert (lack.value.for_order, want.verdict({}, past), want.still_open(past).items) == (2, None, {"sand": 1980})


def test_no_chests_are_put_up_around_a_mistyped_place():
    past = [record(1, "failed", Store(chest=A, items={"sand": 90}), code="gone")]
    assert "There is no chest at 0, 64, 0" in Want({"sand": 2000}, chest=A, loads=1).verdict({}, past).reason


def test_an_order_counts_no_spares_says_where_it_is_and_takes_nothing_back():
    past = [*put_up(A, B), *put_up(C, is_for_user=False), record(1, "done", Store(chest=A, items={"egg": 2}))]
    past.append(record(2, "done", Store(chest=C, items={"egg": 9}, is_spare=True)))
    want = Want({"egg": 3}, loads=1)
    assert want.standing({}, past).missing == Counter(egg=1)
    past.append(record(3, "done", Store(chest=B, items={"egg": 1})))
    assert want.verdict({}, past).reason == "Put 3 egg in 2 chests, at 0, 64, 0; 2, 64, 0."
    shared = known(chests=[Chest(position=at) for at in (A, B, C)])
    assert stores.kept_from(shared, None, past).chests == [Chest(position=C)]


def test_a_long_order_is_not_given_up_for_mishaps_between_its_deliveries():
    mishaps = [record(1, status, revision=n) for n in range(1, 60) for status in ("done", "failed")]
    assert step_history.reason_to_give_up(mishaps)
    assert not step_history.reason_to_give_up(
        [*mishaps, record(2, "done", Store(chest=A, items={"egg": 1}), revision=50)]
    )
