"""Spills, steps that go to another bot, rescues and kits, with the real planner on made-up observations."""

import asyncio
import math
import random
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from minehive_coop.crew import Crew, Team
from minehive_coop.hive.execution import goal_run, outfitting, rescuing
from minehive_coop.hive.execution.expedition import rations_for
from minehive_coop.hive.execution.planning import Outlook
from minehive_coop.hive.execution.reassigning import plan_around_failures
from minehive_coop.hive.progress import kits, step_history, struggles
from minehive_coop.hive.progress.wants import Want
from minehive_coop.hive.records.goal_rows import LeasedGoal
from minehive_game import data
from minehive_planner.problem import Impossible
from minehive_planner.solve import plan
from minehive_proto.agents.messages import Member, Observation
from minehive_proto.basics import Place
from minehive_proto.faults import Fault
from minehive_proto.hive.goals import Terms
from minehive_proto.profiles.profile import Profile
from minehive_proto.skills.building import PlaceBlock
from minehive_proto.skills.gathering import Collect, Salvage
from minehive_proto.world.circumstances import Conditions, Trap
from minehive_proto.world.surroundings import Chest, Herd, Spill
from tests.coop.test_execution import known, record
from tests.planner.scenes import at, deposit, landscape

TREE = deposit("oak_log", 6)
CHOP = Collect(item="oak_log", count=1, blocks=["oak_log"], near=TREE.position)
PACKING = ["packing_food", "packing_light", "packing_gear"]
MORNING, MIDNIGHT = Conditions(time_of_day=1000), Conditions(time_of_day=16000)
LAND = known(deposits=landscape(random.Random(1)), herds=[Herd(animal="cow", count=6, position=at(5, 5))])


class Solver:
    async def plan(self, problem, version):
        return plan(problem, data.load(version))


def view(x=0, inventory=None, **more):
    facts = {"deposits": [], "tables": [], "modes": PACKING} | more
    return Observation(position=Place(x=x, y=64, z=0), inventory=inventory or {}, **facts)


def outlook(world, past=(), **seen):
    members = [Member(name=bot, epoch=1, profile=Profile(), runtime="one", state="online") for bot in seen]
    return Outlook(Team(members, "1.21.4"), seen, world, past)


def solve(want, scene):
    return asyncio.run(plan_around_failures(Solver(), want, scene))


def choppers(*past, ada=None):
    scene = outlook(known(deposits=[TREE]), past, Ada=ada or view(5), Bob=view(-30))
    answer = solve(Want({"oak_log": 1}), scene)
    return None if isinstance(answer, Impossible) else {step.bot for step in answer.steps}


def test_a_spill_is_picked_up_unless_that_has_failed():
    spill = Spill(position=at(2.5, 0.5), items={"raw_iron": 2})
    (step,) = solve(Want({"raw_iron": 2}), outlook(known(spills=[spill]), Ada=view())).steps
    assert step.work == Salvage(at=spill.position, items=spill.items)
    assert step_history.corrected(known(spills=[spill]), [record(0, "failed", step.work, code="unsafe")]).spills == []


def test_a_place_that_one_bot_cannot_get_to_is_tried_by_one_other():
    ada, bob = (record(0, "failed", CHOP, bot=bot, code="no_path") for bot in ("Ada", "Bob"))
    assert [choppers(), choppers(ada), choppers(ada, bob)] == [{"Ada"}, {"Bob"}, None]
    assert choppers(record(0, "failed", CHOP, code="none_nearby")) is None


def test_a_step_that_keeps_failing_goes_to_another_bot_if_there_is_one():
    failure = record(0, "failed", CHOP, code="no_drops")
    assert [choppers(failure), choppers(failure, failure)] == [{"Ada"}, {"Bob"}]
    assert choppers(failure, failure, record(0, "done", CHOP)) == {"Ada"}
    assert choppers(failure, failure, *[record(0, "failed", CHOP, bot="Bob", code="no_drops")] * 2) == {"Ada"}


def test_each_bot_gets_its_tries_and_the_ending_tells_of_all():
    bots = enumerate(["Ada", "Ada", "Bob", "Bob", "Ada"], 1)
    past = [record(0, "failed", PlaceBlock(item="furnace"), revision=n, bot=bot, code="refused") for n, bot in bots]
    assert step_history.reason_to_give_up(past[:4]) is None
    told = "Bob could not place furnace: No way. Ada could not place furnace: No way."
    assert step_history.reason_to_give_up(past).endswith(told)


def test_a_trapped_bot_is_left_out_and_its_failures_say_nothing_of_the_land():
    stuck = record(0, "failed", CHOP, code="no_path")
    assert struggles.maybe_trapped([stuck, record(1, "interrupted"), record(2, "done", bot="Bob")]) == {"Ada"}
    assert choppers(stuck, ada=view(5, trap=Trap(reason="walls"))) == {"Bob"}
    later = record(0, "failed", CHOP, revision=3, code="no_path")
    assert struggles.excusing([stuck, later], {"Ada": 2}) == [later]


def test_a_helper_never_gives_away_its_only_pickaxe():
    trap = Trap(reason="rock", pickaxes=["stone_pickaxe", "iron_pickaxe"])
    needs = [rescuing.remedy("Ada", trap, held)[0] for held in ({"stone_pickaxe": 1}, {"iron_pickaxe": 1})]
    assert needs == [{"stone_pickaxe": 2}, {"stone_pickaxe": 1}]
    assert rescuing.remedy("Ada", Trap(reason="a house"), {"iron_pickaxe": 1}) is None


@pytest.mark.parametrize(
    ("time", "has_cycle", "seconds", "night"),
    [(0, True, 600, 0), (12000, True, 100, 50), (22000, True, 1200, 500), (12000, False, 900, 0), (None, True, 9, 9)],
)
def test_how_much_of_a_plan_falls_into_the_night(time, has_cycle, seconds, night):
    assert kits.night_seconds(Conditions(time_of_day=time, has_day_cycle=has_cycle), seconds) == night


def test_kits_are_for_long_goals_and_nights_and_each_part_has_its_switch():
    pickaxe = solve(Want({"iron_pickaxe": 1}), outlook(LAND, Ada=view()))

    def kit(seconds=150, conditions=MIDNIGHT, **more):
        goal = pickaxe.model_copy(update={"estimate_seconds": seconds})
        return kits.kit_for("Ada", view(conditions=conditions, **more), goal, LAND)

    assert kit(conditions=MORNING) == kit(conditions=Conditions(time_of_day=16000, is_harmless=True)) == []
    assert kit() == [kits.WEAPON, kits.FOOD, kits.LIGHT]
    assert kit(modes=["packing_food"]) == kit(inventory={"iron_axe": 1, "torch": 5}) == [kits.FOOD]
    assert kit(600, Conditions(time_of_day=1000, has_day_cycle=False)) == [kits.FOOD]
    assert kits.WEAPON in kit(600, MORNING)
    assert (kit(110), kit(15)) == ([kits.WEAPON], [])


def test_a_scout_takes_a_sword_into_the_night_if_one_is_soon_made():
    assert [kits.kit_for_search(view(conditions=each)) for each in (MORNING, MIDNIGHT)] == [[], [kits.WEAPON]]

    def armed(land):
        scene, lacking = outlook(land, Ada=view()), {"Ada": [kits.WEAPON]}
        planning = outfitting.plan_outfit(
            Solver(), Want({"cactus": 1}), None, lacking, scene, outfitting.allowance(None)
        )
        return asyncio.run(planning)

    assert armed(LAND).items == {"stone_sword"}
    assert armed(known(deposits=[TREE.model_copy(update={"position": at(400, 0)})])) is None


def test_a_kit_that_was_lost_is_got_again_but_not_for_ever_and_not_what_cannot_be_had():
    attempts, lacking = kits.Attempts(), {"Ada": [kits.WEAPON, kits.FOOD]}
    left = []
    for now in range(3):
        attempts.note(attempts.still_open(lacking, now), {"stone_sword"}, now)
        left.append(attempts.still_open(lacking, now))
    assert left == [{"Ada": [kits.WEAPON]}, {"Ada": [kits.WEAPON]}, {}]
    assert attempts.still_open(lacking, 601) == lacking


async def test_a_survey_that_ran_out_of_time_is_given_longer(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(goal_run, "time", clock)

    async def survey_of_20_seconds(call, order, seconds=None):
        assert (seconds or call.seconds) > order.seconds
        clock.now += min(order.seconds, 20)
        if order.seconds < 20:
            raise Fault("unavailable", "Ada's body did not answer.")
        return view()

    facts = {"id": "g", "executor": "e", "wanted": {}, "revision": 0, "trace": "", "accepted_at": datetime.now(UTC)}
    goal = LeasedGoal(**facts, team=["Ada"], holder=None, terms=Terms())
    run = goal_run.GoalRun(goal, None, Crew(SimpleNamespace(call=survey_of_20_seconds)), None, None)
    team = outlook(LAND, Ada=view()).team
    with pytest.raises(Fault):
        await run._observe(team, [], ())
    assert [list(await run._observe(team, [], ())) for _ in range(2)] == [["Ada"], ["Ada"]]


def outfit(want, world, inventory, kit, spare=200):
    scene = outlook(world, Ada=view(inventory=inventory))
    found = asyncio.run(outfitting.plan_outfit(Solver(), want, solve(want, scene), {"Ada": kit}, scene, spare))
    return found and found.items


def test_a_kit_holds_what_can_be_had_in_the_time_to_spare(monkeypatch):
    monkeypatch.setattr(outfitting, "THINKING_SECONDS", math.inf)
    want, kit = Want({"cobblestone": 20}), [kits.WEAPON, kits.FOOD]
    assert outfit(want, LAND, {}, kit) == {"stone_sword", "cooked_beef"}
    assert outfit(want, LAND, {}, kit, spare=15) == {"stone_sword"}
    assert outfit(want, LAND, {}, kit, spare=0) is None


def test_a_wooden_sword_will_do_where_stone_is_far(monkeypatch):
    monkeypatch.setattr(outfitting, "THINKING_SECONDS", 0)
    land = known(deposits=[deposit("oak_log", 30), deposit("stone", 30).model_copy(update={"position": at(300, 0)})])
    assert outfit(Want({"oak_log": 20}), land, {}, [kits.WEAPON], spare=30) == {"wooden_sword"}


def test_a_kit_takes_nothing_that_the_goal_needs_nor_crops_nor_materials_from_chests():
    held, table = {"iron_ingot": 3, "oak_planks": 20}, [at(1, 1)]
    assert outfit(Want({"iron_pickaxe": 1}), known(tables=table), held, [kits.SHIELD]) is None
    assert outfit(Want({"stick": 4}), known(tables=table), held, [kits.SHIELD]) == {"shield"}
    chest = Chest(position=at(2, 2), contents={"iron_ingot": 9, "torch": 9})
    farm = known(tables=table, deposits=[deposit("wheat", 30)], chests=[chest])
    assert outfit(Want({"stick": 4}), farm, {"oak_planks": 20}, [kits.FOOD, kits.LIGHT, kits.SHIELD]) == {"torch"}


HERDS = (("pig", 2, 4), ("cow", 4, 8), ("sheep", 6, 12))


def test_a_team_is_fed_from_small_herds_of_several_kinds_and_leaves_a_pair_of_each():
    herds = [Herd(animal=name, count=count, position=at(x, 0)) for name, count, x in HERDS]
    team = {bot: view() for bot in ("Ada", "Bob", "Cyd")}

    def food(spare):
        lacking, scene = {bot: [kits.FOOD] for bot in team}, outlook(LAND.model_copy(update={"herds": herds}), **team)
        found = asyncio.run(outfitting.plan_outfit(Solver(), Want({"cactus": 1}), None, lacking, scene, spare))
        return found.items

    assert food(300) == {"cooked_beef", "cooked_mutton"}
    assert food(40) == {"beef", "mutton"}


def test_a_goal_that_overruns_into_the_evening_thinks_of_kits_again():
    def seconds(time, **more):
        return kits.seconds_to_evening(view(conditions=Conditions(time_of_day=time, has_day_cycle=True), **more))

    assert (seconds(1500), seconds(11500)) == (500, 1200)
    assert seconds(1500, inventory={"stone_sword": 1, "bread": 4}) == math.inf
    rest = solve(Want({"iron_pickaxe": 1}), outlook(LAND, Ada=view())).model_copy(update={"estimate_seconds": 100})
    due = [kits.kit_for("Ada", view(conditions=MIDNIGHT), rest, LAND, worked) for worked in (0, 300)]
    assert due == [[kits.WEAPON], [kits.WEAPON, kits.FOOD, kits.LIGHT]]


@pytest.mark.parametrize(("swords", "kinds"), [(1, {"craft"}), (2, set())])
def test_a_bot_gives_away_only_a_spare_sword(swords, kinds):
    scene = outlook(LAND, Ada=view(), Bob=view(inventory={"stone_sword": swords}))
    found = asyncio.run(outfitting.plan_outfit(Solver(), Want({"cactus": 1}), None, {"Ada": [kits.WEAPON]}, scene, 99))
    assert {step.work.kind for step in found.steps} & {"craft"} == kinds


def test_a_hungry_bot_of_a_party_is_not_fed_with_the_rations_of_the_other():
    game, fed = data.load("1.21.4"), view(inventory={"cooked_beef": 2, "cooked_rabbit": 1})
    assert rations_for({"Ada": fed, "Bob": view()}, 4, game) == {"Ada": {"any_meat": 3}, "Bob": {"any_meat": 4}}
    assert rations_for({"Ada": fed, "Bob": view(inventory={"bread": 2})}, 4, game) == {}
