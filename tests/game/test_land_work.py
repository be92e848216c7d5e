"""Area work and undoing: the words, and the blueprints that are drawn from made-up land."""

import pytest

from minehive_game.buildings.obstacles import SiteSurvey
from minehive_game.data import load
from minehive_game.land import drawing, undoing
from minehive_game.land.survey import Land
from minehive_game.land.words import needs_here, parse_land_job
from minehive_game.words.goals import BadGoal
from minehive_proto.basics import Position
from minehive_proto.world.block_states import AIR, parse_state

GAME = load("1.21.4")
HERE = Position(x=0.5, y=64, z=0.5)


def job_in(text):
    return parse_land_job(text, HERE, GAME)


def meadow(x, y, z):
    return "air" if y >= 64 else "grass_block" if y == 63 else "stone"


def hill(x, y, z):
    return "stone" if z < -1 and y < 70 else meadow(x, y, z)


def draw(text, ground=meadow, things=(), **found):
    """`things` are put on top of the ground, and `found` are fields of the close survey."""
    job = job_in(text)
    blocks = {spot: parse_state(dict(things).get(spot) or ground(*spot)) for spot in drawing.window(job)}
    land = Land(blocks, GAME)
    safe = drawing.made_safe(job, drawing.sketch(job, land), land, SiteSurvey(blocks, **found), GAME)
    return {spot: str(state) for spot, state in safe.cells.items()}, " ".join(safe.departures)


@pytest.mark.parametrize(
    ("text", "kind", "start", "end"),
    [
        ("clear 10 by 10 here", "clear", (-5, 64, -5), (4, 64, 4)),
        ("Please clear the trees from 1 64 9 to -3 70 2", "clear", (-3, 64, 2), (1, 70, 9)),
        ("clear from 1 64 9 to -3 70 2", "quarry", (-3, 64, 2), (1, 70, 9)),
        ("level out 4x6 at 10 70 20", "flatten", (10, 70, 20), (13, 70, 25)),
        ("fill the hole here", "fill", (-3, 64, -3), (3, 64, 3)),
        ("dig a quarry 4x4, ten deep", "quarry", (-2, 54, 2), (1, 63, 5)),
        ("dig a 3x3 tunnel 30 blocks north", "tunnel", (0, 64, -1), (0, 64, -30)),
        ("tunnel from 0 64 0 to 20 54 3", "tunnel", (0, 64, 0), (20, 54, 3)),
        ("build a bridge 12 long to the east", "bridge", (1, 64, 0), (12, 64, 0)),
        ("a path to 9 66 -20", "path", (0, 64, 0), (9, 66, -20)),
        ("a 3 by 3 potato field", "field", (-1, 64, 2), (1, 64, 4)),
        ("make a pen for sheep", "pen", (-3, 64, 2), (3, 64, 8)),
        ("light up the area", "light", (-12, 64, -12), (11, 64, 11)),
        ("undo the last one", "undo", (0, 64, 0), (0, 64, 0)),
        ("put your things away!", "stow", (0, 64, 0), (0, 64, 0)),
        ("sort the chests", "sort", (0, 64, 0), (0, 64, 0)),
    ],
)
def test_words_give_the_work_and_its_place(text, kind, start, end):
    job = job_in(text)
    assert (job.kind, job.start, job.end) == (kind, start, end)


def test_words_name_blocks_and_goals():
    texts = ("fill 3x3 with cobblestone", "a birch bridge east", "a carrot field", "a spruce pen")
    assert [job_in(text).block for text in texts] == ["cobblestone", "birch_planks", "carrots", "spruce_fence"]
    assert job_in("undo goal 3FA9c1").undoes == "3fa9c1"
    assert [needs_here(text, GAME) for text in ("undo", "flatten 3x3 at 1 64 1", "flatten")] == [False, False, True]


@pytest.mark.parametrize(
    "text",
    [
        "fill a bucket",
        "wood for a bridge",
        "a hut by the field",
        "light the furnace",
        "16 torch",
        "level 30 books",
        "wheat from the field",
        "torches for the pen",
        "clear up",
        "a 5x5 hut by the farm",
    ],
)
def test_other_goals_are_no_area_work(text):
    assert job_in(text) is None


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("dig a tunnel", "Say one way"),
        ("a tunnel 65 blocks north", "up to 64 blocks long"),
        ("a tunnel 0 blocks north", "up to 64 blocks long"),
        ("tunnel from 0 64 0 to 3 40 0", "too steep"),
        ("clear 49 by 2", "1 to 48"),
        ("a 2x2 pen", "3 to 48"),
        ("flatten 4x4x4", "Give a size"),
        ("quarry 4x4 20 deep at 0 -50 0", "outside the world"),
        ("a sand bridge north", "would fall"),
        ("fill 3x3 with lava", "cannot be made of lava"),
        ("a 5x5 melon field", "can bear wheat"),
    ],
)
def test_garbled_work_is_refused_with_advice(text, advice):
    with pytest.raises(BadGoal, match=advice):
        job_in(text)


def test_clearing_fells_whole_trees_and_leaves_the_ground_and_the_neighbours():
    tree = {(1, y, 1): "oak_log" for y in range(64, 72)} | {(2, 71, 1): "oak_log", (3, 72, 1): "oak_log"}
    neighbour = {(4, y, 1): "oak_log" for y in range(64, 70)}
    cells, _ = draw("clear 3x3", things=tree | neighbour | {(0, 64, 0): "poppy", (-1, 64, 0): "snow"})
    assert cells == dict.fromkeys([*tree, (0, 64, 0), (-1, 64, 0)], "air")


def test_flattening_cuts_and_fills_but_keeps_off_what_is_somebodys():
    def slope(x, y, z):
        return "dirt" if y < 64 + x // 2 else "air"

    chest = (4, 66, 4)
    found = {"built": {chest}, "tenanted": {(4, 64, -4)}, "barred": {(-4, 63, 0): "is in a protected area"}}
    cells, told = draw("flatten 9x9", slope, {chest: "chest"}, **found)
    assert (cells[4, 65, 0], cells[-4, 62, 1], cells[-4, 63, 1]) == ("air", "dirt", "dirt")
    assert not {(x, z) for x, _, z in cells} & {(4, 4), (4, 3), (4, -4), (-4, 0)}
    assert "The chest at 4, 66, 4 is somebody's work" in told


@pytest.mark.parametrize("text", ["a quarry 3x3 20 deep", "a quarry 8x5 9 deep", "clear from 0 55 0 to 3 63 3"])
def test_a_pit_has_steps_from_its_floor_to_the_land(text):
    job, (cells, _) = job_in(text), draw(text)

    def is_free(x, y, z):
        return cells.get((x, y, z), meadow(x, y, z)) == "air"

    reached = [(job.start[0] + 1, job.start[1], job.start[2] + 1)]
    for x, y, z in reached:
        for step in ((x + dx, y + up, z + dz) for dx, dz in ((1, 0), (-1, 0), (0, 1), (0, -1)) for up in (0, 1)):
            a, b, c = step
            has_room = is_free(a, b, c) and is_free(a, b + 1, c) and (b == y or is_free(x, y + 2, z))
            if has_room and not is_free(a, b - 1, c) and step not in reached and b < 64 + (y < 64):
                reached.append(step)
    assert max(y for _, y, _ in reached) == 64


def test_a_pit_that_is_too_narrow_for_steps_is_refused():
    with pytest.raises(BadGoal, match="would be a trap"):
        draw("dig a hole 2x2 5 deep")


def test_a_quarry_leaves_what_holds_water_back_even_through_gravel():
    things = {(2, 60, 4): "water", (-3, 62, 4): "water", (-2, 62, 4): "gravel", (-2, 61, 4): "gravel"}
    cells, told = draw("quarry 4x4 6 deep", things=things)
    assert cells.keys().isdisjoint([(1, 60, 4), (-2, 62, 4), (-2, 61, 4), (-2, 60, 4)])
    assert "no water or lava flows" in told


def test_a_tunnel_gets_a_floor_and_light_and_is_refused_where_it_would_do_harm():
    text = "a 3x3 tunnel 20 blocks north"
    cells, _ = draw(text, hill, {(0, 63, -9): "air"})
    assert (len(cells), cells[0, 63, -9], [*cells.values()].count("torch")) == (181, "cobblestone", 2)
    with pytest.raises(BadGoal, match="flow in at 1, 65, -12"):
        draw(text, hill, {(2, 65, -12): "lava"})
    with pytest.raises(BadGoal, match="bedrock at 0, 64, -15 cannot be dug"):
        draw(text, hill, {(0, 64, -15): "bedrock"})
    with pytest.raises(BadGoal, match="beside the bricks at 2, 64, -7"):
        draw(text, hill, {(2, 64, -7): "bricks"}, built={(2, 64, -7)})


def test_a_bridge_ends_at_the_far_bank_and_lies_above_the_water():
    def river(x, y, z):
        return "water" if 3 <= x <= 8 and 60 < y < 64 else meadow(x, y, z)

    cells, _ = draw("a bridge east", river)
    assert cells == {(x, 64, z): "cobblestone" for x in range(3, 9) for z in (-1, 0, 1)}


def test_a_field_has_water_in_reach_and_a_pen_one_gate():
    cells, _ = draw("a 12x5 field")
    assert [spot for spot, block in cells.items() if block == "water"] == [(-3, 63, 4), (3, 63, 4)]
    assert [*cells.values()].count("wheat") == 58
    cells, _ = draw("a 5x5 pen")
    assert cells.pop((0, 64, 2)) == "oak_fence_gate"
    assert [*cells.values()] == ["oak_fence"] * 15


def test_torches_leave_no_dark_ground_and_are_not_doubled():
    cells, _ = draw("light up the area")
    steps = (min(abs(x - a) + abs(z - c) for a, _, c in cells) for x in range(-12, 12) for z in range(-12, 12))
    assert max(steps) <= 7
    assert draw("light up the area", things=cells) == ({}, "")


def undone(planned, since, *, was=None, was_done=True, ground=hill, plants=()):
    spots = undoing.to_survey({(x, y + up, z): AIR for x, y, z in planned for up in (0, 1)})
    spots += undoing.to_survey(dict.fromkeys(spots, AIR))
    before = {spot: parse_state(dict(plants).get(spot) or ground(*spot)) for spot in spots}
    left = {spot: parse_state(name) for spot, name in planned.items()}
    now = before | left | {spot: parse_state(name) for spot, name in since.items()}
    built = {spot for spot, state in now.items() if state.name not in ("air", "stone", "grass_block", "dirt", "poppy")}
    touched = undoing.touched(before, left, GAME)
    sketch = undoing.undoing(before, touched, SiteSurvey(now, built), was, GAME, was_done=was_done)
    return {spot: state.name for spot, state in sketch.cells.items()}, " ".join(sketch.departures)


def test_an_undo_puts_back_the_land_and_the_plants_that_came_down():
    planned = {(0, 63, 0): "bricks", (0, 64, -2): "air", (1, 64, 0): "dirt", (2, 64, 0): "oak_door[open=false]"}
    since = {(0, 64, 0): "air", (1, 64, 0): "grass_block", (2, 64, 0): "oak_door[open=true]"}
    cells, told = undone(planned, since, plants={(0, 64, 0): "poppy"})
    land = {(0, 63, 0): "grass_block", (0, 64, -2): "stone", (0, 64, 0): "poppy"}
    assert (cells, told) == (land | {(1, 64, 0): "air", (2, 64, 0): "air"}, "")


def test_an_undo_leaves_what_has_changed_since_and_what_that_needs():
    planned = {(x, 64, -2): "bricks" for x in range(4)} | {(5, y, -2): "air" for y in (64, 65, 66)}
    since = {(0, 64, -2): "gold_block", (1, 64, -2): "air", (2, 64, -1): "wall_torch[facing=south]"}
    cells, told = undone(planned, since | {(5, 64, -2): "chest"})
    assert cells == {(3, 64, -2): "stone"}
    assert "the chest at 5, 64, -2" in told
    assert undone(planned, since, was_done=False)[0][1, 64, -2] == "stone"


def test_a_tunnel_is_not_filled_in_before_somebodys_things():
    planned = {(0, y, z): "air" for y in (64, 65) for z in range(-9, -1)}
    cells, _ = undone(planned, {(0, 64, -5): "red_bed"}, was=job_in("a tunnel 9 blocks north"))
    assert {z for _, _, z in cells} == {-6, -7, -8, -9}
