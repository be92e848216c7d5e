from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minehive_game.block_states import check_state, matches
from minehive_game.data import load
from minehive_game.versions import supported
from minehive_proto.world.block_states import BlockState, parse_state
from minehive_proto.world.blueprints import Cell

GAME = load("1.21.4")
seeded = settings(max_examples=200, derandomize=True, deadline=None, database=None)


@st.composite
def states(draw):
    name = draw(st.sampled_from(sorted(GAME.blocks)))
    values = {key: st.sampled_from(known) for key, known in GAME.blocks[name].properties.items()}
    return BlockState(name, draw(st.fixed_dictionaries({}, optional=values)))


@seeded
@given(states(), st.sampled_from(["", "minecraft:", " Minecraft:"]), st.sampled_from(["", " "]), st.randoms())
def test_any_state_of_the_game_is_read_however_it_is_written(state, prefix, gap, chance):
    pairs = [f"{gap}{key}{gap}={gap}{value}" for key, value in state.properties.items()]
    chance.shuffle(pairs)
    assert check_state(parse_state(f"{prefix}{state.name}[{','.join(pairs)}]{gap}"), GAME) == state
    cell = Cell(position={"x": 0, "y": 0, "z": 0}, block=state)
    assert cell.model_dump()["block"] == str(state)
    assert Cell.model_validate_json(cell.model_dump_json()) == cell


PIECES = ["minecraft:", "oak_stairs", "stone", "[", "]", "=", ",", " ", "facing", "east", "half", "top"]


@seeded
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=9))
def test_any_text_gives_a_state_of_the_game_or_a_refusal(pieces):
    state = None
    with suppress(ValueError):
        state = check_state(parse_state("".join(pieces)), GAME)
    assert state is None or check_state(parse_state(str(state)), GAME) == state


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("oak_stairs[facing=east", "as in oak_stairs"),
        ("oak_stairs[east]", "as in oak_stairs"),
        ("oak_stairs[half=top,half=bottom]", "each property once"),
        ("[half=top]", "Write the name"),
        ("oak_stiars[half=top]", "Did you mean oak_stairs"),
        ("oak_stairs[axis=x]", "no property 'axis'. Use facing, half, shape or waterlogged"),
        ("oak_stairs[facing=up]", "cannot be 'up'. Use north, south, west or east"),
        ("stone[facing=up]", "leave out the brackets"),
    ],
)
def test_a_refusal_names_the_fix(text, fix):
    with pytest.raises(ValueError, match=fix):
        check_state(parse_state(text), GAME)


@pytest.mark.parametrize("version", [supported()[0], supported()[-1]])
def test_the_default_value_comes_first(version):
    blocks = load(version).blocks
    defaults = {key: values[0] for key, values in blocks["campfire"].properties.items()}
    assert defaults == {"facing": "north", "lit": "true", "signal_fire": "false", "waterlogged": "false"}
    assert blocks["repeater"].properties["delay"] == ("1", "2", "3", "4")


@pytest.mark.parametrize(
    ("wanted", "found", "is_right"),
    [
        ("oak_stairs", "oak_stairs[facing=west,half=top]", True),
        ("oak_stairs[half=top]", "oak_stairs[facing=west,half=top]", True),
        ("oak_stairs[facing=east]", "oak_stairs[facing=west,half=top]", False),
        ("oak_stairs[shape=straight]", "oak_stairs[shape=outer_left]", True),
        ("oak_fence[north=true]", "oak_fence[north=false]", True),
        ("oak_slab[type=top]", "oak_slab[type=bottom]", False),
        ("torch", "wall_torch[facing=east]", True),
        ("wall_torch[facing=east]", "torch", False),
    ],
)
def test_only_what_is_named_and_not_worked_out_by_the_game_must_match(wanted, found, is_right):
    assert matches(parse_state(wanted), parse_state(found)) == is_right


def test_a_gate_that_was_opened_from_behind_still_matches():
    wanted = parse_state("oak_fence_gate[facing=south]")
    found = [parse_state(f"oak_fence_gate[facing={side},open=false]") for side in ("south", "north", "east")]
    assert [matches(wanted, each) for each in found] == [True, True, False]
