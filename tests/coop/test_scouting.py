from itertools import combinations

from minehive_coop.hive.knowledge.depths import presumed
from minehive_coop.hive.knowledge.entries import across
from minehive_coop.hive.knowledge.exploring import explorations, furthest_explored, with_alternatives
from minehive_coop.hive.knowledge.inspecting import inspections
from minehive_coop.hive.progress.plan_progress import StepRecord, has_news
from minehive_coop.hive.progress.step_history import reason_to_give_up
from minehive_planner.problem import Impossible, Worker
from minehive_proto.basics import Position
from minehive_proto.world.surroundings import Chest, Danger, Furnace, Surroundings

NOTHING = Surroundings(deposits=[], tables=[])
ROCK = NOTHING.model_copy(update={"has_rock": True})
NO_WOOD = Impossible(missing={"oak_log": 1}, reason="", blocks=["oak_log"], sources={"oak_log": ["oak_log"]})
NO_ELYTRA = Impossible(missing={"elytra": 1}, reason="", sources={"elytra": []})


def at(x, z, y=70):
    return Position(x=x, y=y, z=z)


def team(size, **fields):
    return [Worker(name=f"Bot{number}", position=at(3, 3), inventory={}, **fields) for number in range(size)]


def test_each_bot_gets_a_tunnel_of_its_own_clear_of_lava():
    lava = at(9, 3, -53)
    known = ROCK.model_copy(update={"dangers": [Danger(what="lava", position=lava)]})
    mouths = [each.position for each in presumed(["oak_log", "diamond_ore", "deepslate_diamond_ore"], known, team(8))]
    assert [mouth.y for mouth in mouths] == [-53] * 8
    assert min(a.distance_to(b) for a, b in combinations([*mouths, lava], 2)) >= 6
    assert presumed(["iron_ore"], NOTHING, team(2)) == []


def record(step, status="done", **data):
    return StepRecord(id="", revision=1, step=step, status=status, reason="", data=data)


def search(rounds, wall=float("inf")):
    """Four bots walk where they are sent, but no further than a square wall around the origin."""
    workers, past = team(4), []
    for _ in range(rounds):
        steps = explorations(NO_WOOD, NOTHING, workers, past, [at(16, 16)], "overworld")
        for step in steps:
            [start] = [worker.position for worker in workers if worker.name == step.bot]
            end = at(*(max(-wall, min(wall, value)) for value in (step.work.toward.x, step.work.toward.z)))
            past.append(record(step, "done" if across(start, end) > 20 else "failed", position=dict(end)))
            workers = [w.model_copy(update={"position": end}) if w.name == step.bot else w for w in workers]
        if not steps:
            return past, True
    return past, False


def test_the_search_widens_in_rings_and_leaves_no_gap():
    past, has_ended = search(30)
    places = [at(3, 3), *(record.step.work.toward for record in past)]
    assert len(past) == 120 and not has_ended
    assert min(across(a, b) for a, b in combinations(places, 2)) > 40
    assert max(across(place, at(3, 3)) for place in places[:9]) < 140
    assert 400 < furthest_explored(past) < 520
    land = [at(x, z) for x in range(-240, 241, 20) for z in range(-240, 241, 20)]
    assert max(min(across(spot, place) for place in places) for spot in land) <= 48.1


def test_the_first_trips_lead_in_different_directions():
    first = [step.work.toward for step in explorations(NO_WOOD, NOTHING, team(3), [], [], "overworld")]
    assert min(across(a, b) for a, b in combinations(first, 2)) > 90


def test_the_search_ends_where_the_land_does_and_dead_ends_do_not_end_the_goal():
    past, has_ended = search(100, wall=90)
    assert has_ended and max(across(record.step.work.toward, at(0, 0)) for record in past) < 220
    dead_end = next(record for record in past if record.status == "failed")
    assert reason_to_give_up([dead_end.model_copy(update={"revision": n}) for n in range(1, 9)]) is None


def test_nobody_explores_for_what_no_land_has_or_a_tunnel_would_find():
    def trips(lack, known=NOTHING, dimension="overworld", **fields):
        return explorations(lack, known, team(2, **fields), [], [], dimension)

    no_iron = Impossible(missing={"raw_iron": 1}, reason="", blocks=["iron_ore"])
    no_glow = Impossible(missing={}, reason="", blocks=["glowstone"], sources={"glowstone_dust": ["glowstone"]})
    no_wood_nor_elytra = NO_WOOD.model_copy(update={"sources": NO_WOOD.sources | NO_ELYTRA.sources})
    assert trips(NO_ELYTRA) == trips(no_iron, ROCK) == trips(no_glow) == trips(no_wood_nor_elytra) == []
    assert trips(NO_WOOD, barred=["explore"]) == trips(NO_WOOD, dimension="the_nether") == []
    assert len(trips(no_glow, dimension="the_nether")) == 2


def test_scouts_get_new_trips_after_a_find_or_once_a_third_of_them_is_idle():
    steps = explorations(NO_WOOD, NOTHING, team(6), [], [], "overworld")
    walking = [record(step, "running") for step in steps]
    assert not has_news([record(steps[0]), *walking[1:]], 1 / 3)
    assert has_news([record(steps[0], found=True), *walking[1:]], 1 / 3)
    assert has_news([record(steps[0]), record(steps[1], "failed"), *walking[2:]], 1 / 3)


def looks(lack, known, tried=(), just_opened=(), *, can_explore=False, bots=2):
    return inspections(lack, known, team(bots), tried, just_opened, can_explore=can_explore)


def with_chests(*places):
    return NOTHING.model_copy(update={"chests": [Chest(position=place) for place in places]})


def test_unopened_chests_come_first_and_each_is_looked_into_once():
    chests = [Chest(position=at(9, 0)), Chest(position=at(-9, 0)), Chest(position=at(0, 9), contents={})]
    known = NOTHING.model_copy(update={"chests": chests})
    first = looks(NO_ELYTRA, known)
    assert {step.bot: step.work.at for step in first} == {"Bot0": at(9, 0), "Bot1": at(-9, 0)}
    assert looks(NO_ELYTRA, known, first, [at(0, 9)]) == []
    second = looks(NO_ELYTRA, known, first)
    assert [step.work.at for step in second] == [at(0, 9)]
    assert looks(NO_ELYTRA, known, first + second) == []

    kitchen = NOTHING.model_copy(update={"furnaces": [Furnace(block="furnace", position=at(1, 1))]})
    assert looks(NO_ELYTRA, kitchen, bots=1) == []
    assert len(looks(NO_WOOD, kitchen, bots=1)) == 1


def test_a_chest_in_a_mineshaft_is_left_alone_and_one_in_a_cellar_is_not():
    known = with_chests(at(5, 5, -18), at(5, 5, 64))
    for lack in (NO_WOOD, NO_ELYTRA):
        assert [(step.work.at, step.work.worth_seconds) for step in looks(lack, known)] == [(at(5, 5, 64), 22)]


def test_far_chests_wait_until_the_land_has_cost_as_much():
    known = with_chests(at(150, 0))
    assert looks(NO_WOOD, known, can_explore=True) == []
    explored = [record.step for record in search(2)[0]]
    assert len(looks(NO_WOOD, known, explored, can_explore=True)) == 1
    assert len(looks(NO_WOOD, known, can_explore=False)) == 1


def test_scouts_that_are_out_anyway_also_look_for_what_opens_another_way():
    others = {"other_blocks": ["rose_bush"], "other_animals": ["skeleton", "squid"]}
    wider = with_alternatives(Impossible(missing={}, reason="", blocks=["poppy"], **others), ROCK, "overworld")
    assert (wider.blocks, wider.animals) == (["poppy", "rose_bush"], ["squid"])
    no_walk = Impossible(missing={}, reason="", blocks=["iron_ore"], **others)
    assert with_alternatives(no_walk, ROCK, "overworld") == no_walk


def test_no_scout_is_sent_against_a_wall_that_another_has_met_while_there_is_other_land():
    (step,) = explorations(NO_WOOD, NOTHING, team(1), [], [], "overworld")
    south = step.model_copy(update={"work": step.work.model_copy(update={"toward": at(3, 71)})})
    past = [record(south, "failed", code="no_path", position=dict(at(3, 10)))]
    steps = explorations(NO_WOOD, NOTHING, team(5), past, [], "overworld")
    assert len(steps) == 5 and max(each.work.toward.z for each in steps) < 10
