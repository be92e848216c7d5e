import json
import os
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import pytest

from minehive_game import npm_files, versions
from minehive_game.data import Drop, SmeltingRecipe, load

GAME = load("1.21.4")


def choices(item, game=GAME):
    return {choice for recipe in game.recipes[item] for cell in recipe.cells for choice in cell}


def export(version, **settings):
    command = [sys.executable, "-m", "minehive_game", version]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | settings)


def test_supported_versions_follow_the_pinned_mineflayer(monkeypatch):
    assert versions.supported()[0] == "1.20.1"
    assert f"Java Edition {versions.supported_range()}" in (Path(__file__).parents[2] / "docs/servers.md").read_text()
    newer = "const testedVersions = ['1.19.4', '1.20.1', '26.1', '26.2']"
    monkeypatch.setattr(npm_files, "read_text", lambda _: newer)
    assert versions.supported.__wrapped__() == ("1.20.1", "26.1", "26.2")


@pytest.mark.parametrize("version", versions.supported())
def test_every_version_is_mended(version):
    game = load(version)
    assert {"spruce_planks", "bamboo_planks"} <= choices("crafting_table", game)
    assert choices("oak_planks", game) == {"oak_log", "oak_wood", "stripped_oak_log", "stripped_oak_wood"}
    assert len(choices("red_wool", game)) == 16
    assert choices("map", game) == {"paper", "compass"}
    assert game.dig_seconds("iron_ore", "stone_pickaxe") == 1.15
    assert game.items["stone_pickaxe"].durability == 131
    assert all(drop.item in game.items for drops in game.drops.values() for drop in drops)
    for recipe in (recipe for recipes in game.recipes.values() for recipe in recipes):
        assert all(set(one).isdisjoint(other) for one, other in combinations(recipe.needs, 2))


def test_the_mended_recipes_cover_those_of_the_last_version_that_listed_every_choice():
    def single_items(game):
        return {(item, choice) for item in game.recipes for choice in choices(item, game)}

    assert single_items(load("1.20.4")) - single_items(GAME) == {("turtle_helmet", "scute")}


@pytest.mark.parametrize(
    ("item", "refused"),
    [
        ("oak_door", "birch_planks"),
        ("oak_planks", "dark_oak_log"),
        ("red_bed", "white_wool"),
        ("red_wool", "red_wool"),
        ("red_carpet", "moss_carpet"),
        ("coal_block", "charcoal"),
        ("piston", "blackstone"),
        ("smoker", "bamboo_block"),
        ("barrel", "petrified_oak_slab"),
        ("sandstone_slab", "cut_sandstone"),
        ("white_concrete_powder", "red_sand"),
    ],
)
def test_what_vanilla_refuses_stays_refused(item, refused):
    assert refused not in choices(item)


def test_recipes_that_the_data_leaves_out_are_there():
    assert choices("resin_block") == {"resin_clump"}
    assert {"shulker_box", "blue_shulker_box", "red_dye"} <= choices("red_shulker_box")


def test_drops_and_tools():
    assert GAME.drops["stone"] == [Drop("cobblestone", 1, 1, 1)]
    assert GAME.drops["lapis_ore"] == [Drop("lapis_lazuli", 4, 9, 1)]
    assert GAME.drops["glass"] == []
    assert GAME.harvest_tools("oak_log") == ()
    assert "wooden_pickaxe" not in GAME.harvest_tools("iron_ore")


@pytest.mark.parametrize("version", ["1.20.1", "1.21.4", "26.1"])
def test_a_block_of_several_materials_yields_to_the_tools_of_each(version):
    game = load(version)
    digs = [("oak_leaves", "wooden_hoe"), ("oak_leaves", "shears"), ("pumpkin", "iron_axe"), ("cocoa", "wooden_axe")]
    assert [game.dig_seconds(*dig) for dig in digs] == [0.15, 0.05, 0.25, 0.15]
    assert game.dig_seconds("cobweb", "stone_sword") == 0.4


def test_what_players_build_with_is_not_natural():
    assert {"oak_log", "stone", "sugar_cane"} <= set(GAME.natural)
    assert not {"oak_planks", "crafting_table", "cobblestone", "stripped_oak_log", "white_wool"} & set(GAME.natural)


def test_the_command_prints_the_export():
    printed = json.loads(export("1.21.4").stdout)
    assert printed == GAME.export()
    assert {"result": "torch", "count": 4, "shape": [[["coal", "charcoal"]], [["stick"]]]} in printed["recipes"]
    assert printed["materials"]["iron_ore"] == "mineable/pickaxe"


def test_the_command_explains_its_failures(tmp_path):
    for result, fix in [
        (export("1.12"), "1.20 to"),
        (export("1.21.4", MINEHIVE_NODE_MODULES=str(tmp_path)), "MINEHIVE_NODE_MODULES"),
    ]:
        assert result.returncode == 1
        assert fix in result.stderr
        assert "Traceback" not in result.stderr


@pytest.mark.parametrize("version", versions.supported())
def test_furnaces_have_recipes_and_fuels(version):
    game = load(version)
    assert (
        game.smelting["raw_iron"]
        == game.smelting["deepslate_iron_ore"]
        == SmeltingRecipe("iron_ingot", food=False, metal=True)
    )
    assert game.smelting["beef"] == SmeltingRecipe("cooked_beef", food=True)
    assert game.smelting["stripped_birch_log"].result == "charcoal"
    assert [game.fuels[fuel] for fuel in ("charcoal", "oak_planks", "oak_slab", "stick")] == [1600, 300, 150, 100]
    assert not {"crimson_stem", "warped_planks", "dirt"} & {*game.fuels, *game.smelting}


@pytest.mark.parametrize("version", versions.supported())
def test_all_metal_gear_melts_into_nuggets(version):
    game = load(version)
    for metal, nugget in [("iron", "iron"), ("chainmail", "iron"), ("golden", "gold"), ("copper", "copper")]:
        of_metal = {name: item for name, item in game.items.items() if name.startswith(f"{metal}_")}
        gear = {name for name, item in of_metal.items() if item.durability or name.endswith("_armor")}
        assert {
            name
            for name in of_metal
            if game.smelting.get(name) == SmeltingRecipe(f"{nugget}_nugget", False, metal=True)
        } == gear


@pytest.mark.parametrize("version", versions.supported())
def test_the_newer_fuels_burn_as_in_vanilla(version):
    game = load(version)
    ticks = {"leaf_litter": 100, "short_dry_grass": 100, "tall_dry_grass": 100, "wooden_spear": 200}
    ticks |= {"oak_shelf": 300, "bamboo_shelf": 300, "crimson_shelf": None, "bush": None}
    assert {item: game.fuels.get(item) for item in ticks} == {
        i: n if i in game.items else None for i, n in ticks.items()
    }


@pytest.mark.parametrize("version", versions.supported())
def test_no_block_drops_by_the_luck_of_one_versions_sample(version):
    game = load(version)
    shared = (block for block in load("1.20.1").drops if block in game.drops)
    assert [block for block in shared if game.drops[block] != load("1.20.1").drops[block]] == []
