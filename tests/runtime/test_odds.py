"""Fight or flight, from made-up senses."""

import random
from dataclasses import replace

import pytest

from minehive_runtime.body_link.frames import SeenMonster, Senses
from minehive_runtime.modes.auto_eat import wants_to_eat
from minehive_runtime.modes.cowardice import is_afraid
from minehive_runtime.modes.fights import defence
from minehive_runtime.modes.odds import HARM, expected_harm
from minehive_runtime.modes.self_defense import enemy
from minehive_runtime.modes.self_preservation import is_in_danger
from minehive_runtime.modes.torch_placing import wants_a_torch
from minehive_runtime.modes.view import View

SWORD = {"stone_sword": 1}
BOW = {"bow": 1, "arrow": 8}
IRON = {f"iron_{piece}": 1 for piece in ("sword", "helmet", "chestplate", "leggings", "boots")}


def foe(name, distance, after="me", id=1, **more):
    return SeenMonster(id=id, name=name, distance=distance, after=after, shoots=name in ("skeleton", "witch"), **more)


def choice(*monsters, is_guarding=False, **senses):
    view = View(Senses(monsters=list(monsters), **senses), is_guarding=is_guarding)
    return "flee" if is_afraid(view) else "fight" if enemy(view) else None


PACK = [foe("zombie", 4 + number, id=number) for number in range(4)]


@pytest.mark.parametrize(
    ("monsters", "senses", "expected"),
    [
        ([foe("zombie", 4)], {}, "fight"),
        ([foe("zombie", 9)], {}, None),
        ([foe("creeper", 3, is_hunted=True)], {"inventory": SWORD}, None),
        ([foe("creeper", 3, is_hunted=True), foe("creeper", 6, id=2)], {"inventory": SWORD}, "flee"),
        ([foe("spider", 3, is_hunted=True), foe("zombie", 5, id=2)], {"inventory": SWORD}, "fight"),
        ([foe("spider", 3, is_hunted=True)], {"inventory": SWORD, "health": 8}, "flee"),
        (PACK, {}, "flee"),
        (PACK, {"inventory": SWORD}, "fight"),
        (PACK, {"allies": 3}, "fight"),
        (PACK, {"is_guarding": True}, None),
        (PACK, {"is_guarding": True, "health": 8}, "flee"),
        ([foe("skeleton", 15)], {}, "flee"),
        ([foe("skeleton", 15)], {"inventory": SWORD}, "fight"),
        ([foe("skeleton", 15)], {"inventory": {"shield": 1}}, "fight"),
        ([foe("skeleton", 15)], {"inventory": IRON, "health": 8}, "flee"),
        ([foe("skeleton", 15, after=None)], {}, None),
        ([foe("witch", 11, health=26)], {}, "flee"),
        ([foe("witch", 11, health=26)], {"inventory": SWORD}, "fight"),
        ([foe("witch", 15, health=26)], {}, None),
        ([foe("enderman", 3, health=40)], {}, "fight"),
        ([foe("phantom", 9)], {}, "fight"),
        ([foe("creeper", 5)], {"inventory": IRON}, "flee"),
        ([foe("creeper", 5)], {"inventory": SWORD, "is_guarding": True}, None),
        ([foe("warden", 15)], {"inventory": IRON, "is_guarding": True}, "flee"),
        ([foe("zombie", 11, after="friend")], {}, "fight"),
        ([foe("zombie", 11, after="friend")], {"health": 8}, None),
        ([foe("zombie", 11, after="other")], {}, None),
        ([foe("creeper", 11, after="friend")], {"inventory": IRON}, None),
        ([foe("enderman", 11, after="friend", health=40)], {}, None),
    ],
)
def test_fight_or_flight(monsters, senses, expected):
    assert choice(*monsters, **senses) == expected


def test_no_mode_lowers_the_shield_of_a_bot_at_a_spawner():
    blaze = SeenMonster(id=1, name="blaze", distance=9, after="me", shoots=True)
    senses = Senses(monsters=[blaze], health=4, food=10, foods={"bread": 5}, light=0, inventory={"torch": 1})
    for is_due in (is_afraid, is_in_danger, wants_to_eat, wants_a_torch):
        view = View(senses, seconds_since_hurt=1, is_guarding=True)
        assert is_due(view) and not is_due(replace(view, is_besieging=True)), is_due


def test_gear_and_allies_never_worsen_the_odds_and_one_more_foe_never_betters_them():
    luck = random.Random(1)
    for _ in range(200):
        foes = [foe(luck.choice([*HARM, "skeleton"]), luck.randint(1, 16)) for _ in range(luck.randint(2, 5))]
        gear = luck.choice([{}, SWORD, BOW])
        harm = expected_harm(gear, 0, foes)
        assert expected_harm(gear | luck.choice([IRON, SWORD, BOW, {"shield": 1}]), 0, foes) <= harm
        assert expected_harm(gear, 1, foes) <= harm
        assert expected_harm(gear, 0, foes[1:]) <= harm


def test_arrows_that_a_goal_wants_are_not_shot():
    senses, zombie = Senses(inventory=BOW), foe("zombie", 9)
    assert defence(View(senses), zombie).may_shoot
    assert not defence(View(senses, reserved={"arrow"}), zombie).may_shoot
