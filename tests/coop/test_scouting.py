from itertools import combinations

from minehive_coop.planner.problem import Impossible, Worker
from minehive_coop.pool import presumed
from minehive_coop.pool.entries import across
from minehive_coop.pool.scouts import explorations, inspections
from minehive_proto.basics import Position
from minehive_proto.surroundings import Chest, Danger, Furnace, Surroundings

NOTHING = Surroundings(deposits=[], tables=[])
ROCK = NOTHING.model_copy(update={"has_rock": True})
NO_WOOD = Impossible(missing={"oak_log": 1}, reason="", blocks=["oak_log"])
NO_ELYTRA = Impossible(missing={"elytra": 1}, reason="")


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


def test_bots_fan_out_over_new_ground_and_give_up_in_the_end():
    workers, tried, covered = team(4), [], [at(16, 16), at(68, 0)]
    while steps := explorations(NO_WOOD, NOTHING, workers, tried, covered):
        assert [(step.number, step.bot) for step in steps] == [(n + 1, f"Bot{n}") for n in range(4)]
        tried += steps
        workers = [Worker(name=step.bot, position=step.work.toward, inventory={}) for step in steps]
    places = [*covered, *(step.work.toward for step in tried)]
    assert len(tried) == 16
    assert min(across(a, b) for a, b in combinations(places, 2)) > 40
    assert max(across(place, at(3, 3)) for place in places) < 220


def test_nobody_explores_for_what_no_land_has_or_a_tunnel_would_find():
    no_iron = Impossible(missing={"raw_iron": 1}, reason="", blocks=["iron_ore"])
    assert explorations(NO_ELYTRA, NOTHING, team(2), [], []) == []
    assert explorations(no_iron, ROCK, team(2), [], []) == []
    assert explorations(NO_WOOD, NOTHING, team(2, barred=["explore"]), [], []) == []


def test_unopened_chests_come_first_and_each_is_looked_into_once():
    chests = [Chest(position=at(9, 0)), Chest(position=at(-9, 0)), Chest(position=at(0, 9), contents={})]
    known = NOTHING.model_copy(update={"chests": chests})
    first = inspections(NO_ELYTRA, known, team(2), [], [])
    assert {step.bot: step.work.at for step in first} == {"Bot0": at(9, 0), "Bot1": at(-9, 0)}
    assert inspections(NO_ELYTRA, known, team(2), first, [at(0, 9)]) == []
    second = inspections(NO_ELYTRA, known, team(2), first, [])
    assert [step.work.at for step in second] == [at(0, 9)]
    assert inspections(NO_ELYTRA, known, team(2), first + second, []) == []

    kitchen = NOTHING.model_copy(update={"furnaces": [Furnace(block="furnace", position=at(1, 1))]})
    assert inspections(NO_ELYTRA, kitchen, team(1), [], []) == []
    assert len(inspections(NO_WOOD, kitchen, team(1), [], [])) == 1
