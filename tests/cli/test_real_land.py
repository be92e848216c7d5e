"""`--from`, on a small save that tests/world/saves.js writes."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minehive._parsing.coordinates import regrouped
from minehive._processes.programs import provide
from minehive_game.words.columns import parse_column
from tests.cli.test_bad_input import assert_refused
from tests.cli.user import free_ports


@pytest.fixture
def save(tmp_path):
    programs, folder = provide(), tmp_path / "Jörg's world"
    script = Path(__file__).parents[1] / "world/saves.js"
    subprocess.run([programs.node, script, folder], env=os.environ | programs.node_settings(), check=True)
    return folder


def test_bots_rehearse_in_a_copy_and_explore_for_a_tree_instead_of_digging_to_a_chest(user, save):
    before = {file: file.read_bytes() for file in save.rglob("*") if file.is_file()}
    # The server of the settings is the one that a rehearsal must stay away from.
    server = f"127.0.0.1:{free_ports(1)[0]}"
    done = user.run("run", "2 oak_log", "--from", save, "--spawn", "8", "8", "--json", MINEHIVE_SERVER=server)
    assert json.loads(done.stdout)["success"], done.stderr
    assert "explore toward" in done.stderr and "look inside" not in done.stderr
    assert done.stderr.count("has no block leaf_litter") == 1
    assert {file: file.read_bytes() for file in save.rglob("*") if file.is_file()} == before


@pytest.mark.parametrize("command", [["world"], ["run", "stick"]])
def test_a_place_outside_the_land_is_refused_with_one_inside(user, save, command):
    done = user.run(*command, "--from", save, "--spawn", "-900,4")
    assert done.returncode == 2
    assert done.stderr.splitlines()[-1].startswith(
        "Cannot use the save: It has no finished land at -900,4. Try --spawn"
    )


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["up", "--from", "absent"], ["no folder", "absent"]),
        (["world", "--from", __file__], ["is a file", "unpacking"]),
        (["world", "--spawn", "1,2"], ["--from"]),
        (["up", "--from", ".", "--spawn", "1,64,2"], ["--spawn", "without the height"]),
        (["run", "stick", "--from", ".", "--server", "127.0.0.1:1"], ["--from", "--server"]),
    ],
)
def test_mistakes_start_nothing(user, arguments, words):
    assert_refused(user, user.run(*arguments), 2, *words)


@given(st.integers(-(10**7), 10**7), st.integers(-(10**7), 10**7), st.sampled_from([",", ", ", " ", " / "]))
def test_a_place_is_read_however_it_is_spaced(x, z, separator):
    _, typed = regrouped(["--spawn", *f"{x}{separator}{z}".split()])
    assert parse_column(typed) == (x, z)
