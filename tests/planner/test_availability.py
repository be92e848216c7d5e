"""No test here counts the ways, since each new one would change that."""

import pytest

from minehive_game.data import load
from minehive_planner.availability import availability, describe, name_of

GAME = load("1.21.4")
ITEMS = availability(GAME)


@pytest.mark.parametrize("version", ["1.20.1", "1.21.4", "1.21.11"])
def test_every_item_has_either_a_way_or_a_reason(version):
    entries = availability(game := load(version))
    assert entries.keys() == game.items.keys() - game.potions
    for entry in entries.values():
        assert bool(entry.way) != bool(entry.reason) == bool(entry.lacking)
        assert all(entries[raw].lacking == (raw,) for raw in entry.lacking)


def test_the_usual_way_is_told():
    told = {item: (name_of(ITEMS[item].way), describe(ITEMS[item].way)) for item in ("raw_iron", "iron_pickaxe")}
    assert told["raw_iron"][0] == "digging" and told["raw_iron"][1].endswith("iron_ore, with stone_pickaxe")
    assert told["iron_pickaxe"] == ("crafting", "3 iron_ingot, 2 stick")
    assert name_of(ITEMS["stick"].way) == "crafting"


@pytest.mark.parametrize(
    ("item", "reason"),
    [
        ("pig_spawn_egg", "it exists only in creative mode"),
        ("spawner", "the block never drops itself, whatever the tool"),
        ("end_stone", "it is found only in the End"),
        ("red_shulker_box", "it needs shulker_shell: it is found only in the End"),
        ("beacon", "it needs nether_star: it comes from the wither, which bots do not summon"),
        ("coast_armor_trim_smithing_template", "it is found in structures, which bots do not loot"),
    ],
)
def test_the_reason_is_the_true_one(item, reason):
    assert ITEMS[item].reason == reason
