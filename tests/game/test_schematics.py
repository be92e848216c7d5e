"""The files of building tools, from their bytes to what the builders get."""

import base64
import gzip
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbtlib import Compound, Int, List, Short, String

from minehive_game.buildings.alterations import rotated
from minehive_game.buildings.cells import cells_of, materials
from minehive_game.buildings.drawings import read_drawing
from minehive_game.buildings.formats.minecollab import as_minecollab, read_minecollab
from minehive_game.buildings.formats.schematics.reading import read_schematic
from minehive_game.data import load
from minehive_game.words.goals import BadGoal
from minehive_proto.hive.goals import NewGoal
from minehive_proto.world.block_states import parse_state
from tests.support import schematic_files as files

WRITERS = [files.sponge_2, files.sponge_3, files.litematica, files.structure]
STATES = ["air", "oak_log[axis=x]", "oak_stairs[facing=east,half=top]", *(f"oak_sign[rotation={n}]" for n in range(16))]
seeded = settings(max_examples=40, derandomize=True, deadline=None, database=None)


@st.composite
def buildings(draw):
    """With stone at two far corners, so that nothing is trimmed."""
    height, length, width = (range(draw(st.integers(1, 4))) for _ in "yzx")
    levels = [[[draw(st.sampled_from(STATES)) for _ in width] for _ in length] for _ in height]
    levels[0][0][0] = levels[-1][-1][-1] = "stone"
    return levels


def drawn(content, version="1.21.4", **fields):
    goal = NewGoal(schematic=base64.b64encode(content), corner={"x": 0, "y": 0, "z": 0}, **fields)
    return read_drawing(goal, load(version))


def texts(drawing):
    return {spot: str(state) for spot, state in cells_of(drawing.blueprint).items()}


def row(*states, **fields):
    return list(texts(drawn(files.sponge_2([[states]]), **fields)).values())


@seeded
@given(buildings(), st.sampled_from(WRITERS))
def test_every_format_gives_back_what_was_saved(levels, write):
    assert read_schematic(write(levels)).cells == {
        (x, y, z): parse_state(state)
        for y, level in enumerate(levels)
        for z, line in enumerate(level)
        for x, state in enumerate(line)
    }


@settings(seeded, max_examples=300)
@given(buildings(), st.sampled_from(WRITERS), st.integers(0, 2000), st.integers(0, 255))
def test_a_spoilt_byte_gives_a_building_or_a_refusal_and_a_cut_a_refusal(levels, write, place, value):
    content = bytearray(gzip.decompress(write(levels)))
    with pytest.raises(BadGoal):
        drawn(content[: place % len(content)])
    content[place % len(content)] = value
    with suppress(BadGoal):
        assert materials(drawn(content).blueprint, load("1.21.4"))


def test_regions_keep_their_places_and_air_around_them_is_trimmed():
    content = files.litematica([[["air", "stone", "air"]]], ([[["glass"]], [["air"]]], (4, -1, 0)))
    drawing = drawn(content)
    assert texts(drawing) == {(0, 1, 0): "stone", (1, 1, 0): "air", (3, 0, 0): "glass", (3, 1, 0): "air"}
    assert cells_of(read_minecollab(as_minecollab(drawing.blueprint))) == cells_of(drawing.blueprint)


def test_a_structure_leaves_its_voids_alone_and_its_jigsaws_become_their_blocks():
    nbt = {"jigsaw": {"final_state": String("minecraft:oak_planks")}}
    content = files.structure([[["jigsaw", "structure_void", "stone"]]], nbt)
    assert texts(drawn(content)) == {(0, 0, 0): "oak_planks", (2, 0, 0): "stone"}


def test_numbered_blocks_get_their_names_and_both_halves_of_a_door_or_flower_agree():
    lower, upper = [(193, 1), (175, 1), (44, 0), (31, 1), (35, 14)], [(193, 9), (175, 8), (0, 0), (0, 0), (1, 15)]
    door = "spruce_door[facing=south,half={},hinge=right,open=false]"
    assert list(texts(drawn(files.mcedit([[lower], [upper]]))).values()) == [
        *(door.format("lower"), "lilac[half=lower]", "smooth_stone_slab[type=bottom]", "short_grass", "red_wool"),
        *(door.format("upper"), "lilac[half=upper]", "air", "air", "stone"),
    ]


def test_names_follow_the_version_of_the_server_either_way():
    assert row("grass", "grass_path", "stone_slab", "iron_chain") == ["short_grass", "dirt_path", "stone_slab", "chain"]
    assert row("short_grass", "cobblestone_wall[east=true]", version="1.20.1") == ["grass", "cobblestone_wall"]


def test_every_departure_from_the_file_is_told():
    states = ["fire", "command_block", "potted_poppy", "ladder[facing=west]", "air", "pale_oak_log"]
    states += ["oak_stairs[facing=east,waterlogged=true]", *["stone"] * 20]
    entities = List([Compound(Id=String("minecraft:item_frame"))])
    fittings = List([Compound(Items=List([Compound()])), Compound(Items=List([])), Compound(Text1=String('"Hi"'))])
    drawing = drawn(files.sponge_2([[states]], Entities=entities, BlockEntities=fittings), "1.20.4")
    assert materials(drawing.blueprint, load("1.20.4")) == {"flower_pot": 1, "poppy": 1, "oak_stairs": 1, "stone": 20}
    assert drawing.departures == [
        "Left out, since bots cannot place them: 1 fire.",
        "Left out, since only an operator can place them: 1 command_block.",
        "Left out, since Minecraft 1.20.4 does not have them: 1 pale_oak_log.",
        "Left dry, since the water could run out: 1 oak_stairs.",
        "Left out, for lack of a hold or of their other half: 1 ladder.",
        "Left out, since they are no blocks: 1 item_frame.",
        "Laid empty or blank: 2 with contents, writing, a pattern or a skin.",
    ]


ENDLESS_LIST = b"\n\0\0\t\0\1a\n\x7f\xff\xff\xff"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"PK\3\4", "unpack it first"),
        (files.sponge_2([[["stone"]]])[:-12], "cut short"),
        (ENDLESS_LIST, "cut short"),
        (b"\n\0\0" * 5000, "damaged"),
        (gzip.compress(b"\0" * 2**20) * 65, "over 64 MB"),
        (files.packed(Data=Compound(LevelName=String("World"))), "holds no building"),
        (files.sponge_2([[["air"]]]), "nothing but air"),
        (files.sponge_2([[["water"]]]), "no block that bots can lay"),
        (files.sponge_2([[["stone"] * 257]]), "257 blocks, in 257 by 1 and 1 high"),
        (files.sponge_2([[["stone"]]], Width=Short(-1), Length=Short(-1)), "up to 256 blocks"),
        (files.sponge_2([[["create:shaft", *["stone"] * 40]]]), "from a mod: 1 create:shaft.* create:shaft=stone"),
        (files.sponge_2([[["copper_chest", "stone"]]]), "1.21.4 does not have: 1 copper_chest"),
        (files.packed(MinecraftDataVersion=Int(1343), Regions=Compound()), "1.12 or older"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_built_is_refused_with_the_cause(content, words):
    with pytest.raises(BadGoal, match=words):
        drawn(content)


def test_a_turn_is_clockwise_and_turns_the_blocks_too():
    content = files.sponge_2([[["oak_stairs[facing=north]", "oak_log[axis=x]"], ["stone", "air"], ["glass", "air"]]])
    assert {spot: state for spot, state in texts(drawn(content, rotate=90)).items() if state != "air"} == {
        (2, 0, 0): "oak_stairs[facing=east]",
        (2, 0, 1): "oak_log[axis=z]",
        (1, 0, 0): "stone",
        (0, 0, 0): "glass",
    }


@seeded
@given(buildings())
def test_four_turns_give_the_building_back(levels):
    cells = read_schematic(files.sponge_2(levels)).cells
    assert rotated(rotated(cells, 270), 90) == cells


def test_a_block_a_wood_or_a_colour_is_replaced_with_its_state():
    states = ["oak_stairs[facing=east]", "stripped_oak_log[axis=x]", "dark_oak_log", "oak_slab[type=top]", "red_wool"]
    swaps = {"Oak": "dark oak", "dark_oak": "oak", "oak_slab": "stone", "red": "lime", "create:shaft": "air"}
    assert row(*states, "create:shaft", replace=swaps) == [
        *("dark_oak_stairs[facing=east]", "stripped_dark_oak_log[axis=x]", "oak_log", "stone", "lime_wool", "air")
    ]


@pytest.mark.parametrize(
    ("swaps", "words"),
    [({"birch": "oak"}, "no 'birch'"), ({"oak": "sprice"}, "no sprice_log"), ({"oak_log": "stoen"}, "mean stone")],
)
def test_a_replacement_that_does_nothing_is_refused(swaps, words):
    with pytest.raises(BadGoal, match=words):
        row("oak_log", replace=swaps)
