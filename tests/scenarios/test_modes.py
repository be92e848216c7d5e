"""Each mode at work. Bots that share a test stand 60 blocks apart."""

import math
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.cli.user import eventually
from tests.support.asking import visitor
from tests.support.survival import (
    exists,
    food,
    has_run,
    health,
    make_hungry,
    modes,
    near,
    number,
    summon,
    toss_to,
    wait_to_see,
    walk_to,
)

STILL = "{NoAI:1b}"


@pytest.fixture(autouse=True)
def _no_mobs_left(game):
    yield
    game.rcon(f"kill @e[type=!minecraft:player,x={game.x},y=-60,z={game.z},distance=..280]")


def apart(game, *names, **profile):
    bots = game.spawn(*names, profile=profile)
    for index, bot in enumerate(bots[1:], 1):
        game.put(bot, 0, 0, 60 * index)
    return bots


def across(game, bot, x, z):
    return math.dist(game.position(bot)[::2], (x + 0.5, z + 0.5))


def test_self_preservation_leaves_fire_lava_and_falling_sand(game):
    singed, scalded, sandy = apart(game, "Singed", "Scalded", "Sandy")
    game.give(singed, water_bucket=1)
    game.fill((0, 0, 0), (0, 0, 0), "fire")
    game.fill((3, -1, 60), (4, -1, 61), "water")
    game.fill((0, -1, 60), (0, -1, 60), "lava")
    game.fill((0, 12, 120), (0, 13, 120), "sand")

    eventually(lambda: game.has_block(0, 1, 120, "sand"), 60)
    assert across(game, sandy, 0, 120) > 0.75 and health(game, sandy) == 20
    eventually(lambda: has_run(game, scalded, "self_preservation")["text"] == "Put the flames out.", 60)
    assert number(game, scalded, "Fire") <= 0 and across(game, scalded, 3, 60) < 3
    assert has_run(game, singed, "self_preservation")["status"] == "done"
    game.rcon(f"tp {singed} {game.at(0, 0, 20)}")
    game.rcon(f"effect give {singed} minecraft:instant_health 1 3")
    game.fill((-3, 0, 17), (3, 0, 23), "fire")
    eventually(lambda: modes(game, singed)["self_preservation"]["last"]["text"] == "Put the flames out.", 60)
    assert number(game, singed, "Fire") <= 0 and game.count(singed, "water_bucket") == 1


def test_a_hungry_bot_in_deep_water_breathes_and_leaves_the_squid(game):
    (ada,) = game.spawn("Ada")
    game.fill((7, 0, -3), (13, 6, 3), "glass")
    game.fill((8, 0, -2), (12, 6, 2), "water")
    game.rcon(f"summon minecraft:squid {game.at(9, 1, 1)}")
    make_hungry(game, ada)
    game.put(ada, 10, 0, 0)
    assert has_run(game, ada, "self_preservation")["status"] == "done"
    for _ in range(20):
        assert game.position(ada)[1] > 5.4
        time.sleep(0.1)
    assert health(game, ada) == 20 and modes(game, ada)["hunting"]["runs"] == 0


def test_hunting_takes_a_wild_cow_and_only_when_hungry_with_nothing_to_eat(game):
    hunter, fed = apart(game, "Hunter", "Fed")
    game.give(hunter, stone_sword=1)
    game.give(fed, bread=4)
    game.fill((3, 0, 3), (7, 0, 7), "oak_fence")
    game.fill((4, 0, 4), (6, 0, 6), "air")
    summon(game, "cow", 5, 5)
    summon(game, "cow", -4, 0, "{NoAI:1b,CustomName:'\"Daisy\"'}")
    summon(game, "cow", 0, -4, "{NoAI:1b,Age:-24000}")
    summon(game, "cow", -14, -14, STILL)
    summon(game, "cow", 3, 60, STILL)
    for bot in (hunter, fed):
        make_hungry(game, bot)

    assert "beef" in has_run(game, hunter, "hunting")["data"]["gained"]
    assert has_run(game, hunter, "auto_eat")["status"] == "done"
    assert not exists(game, "cow", -14, -14, 6)
    assert all(exists(game, "cow", x, z, 3) for x, z in [(5, 5), (-4, 0), (0, -4), (3, 60)])
    assert food(game, fed) > 14 and game.count(fed, "bread") < 4


def test_a_strong_bot_fights_and_a_weak_one_runs(game):
    strong, weak = apart(game, "Strong", "Weak")
    game.give(strong, stone_sword=1)
    summon(game, "zombie", 7, 0, "{IsBaby:0b}")
    summon(game, "zombie", 7, 60, STILL)
    wait_to_see(game, weak, "zombie")
    game.rcon(f"damage {weak} 14")
    blow = f"damage {weak} 1 minecraft:mob_attack by {near(game, 'zombie', 7, 60, one=True)}"
    eventually(lambda: "Applied" in game.rcon(blow))

    eventually(lambda: across(game, weak, 7, 60) > 19, 60)
    assert exists(game, "zombie", 7, 60, 3) and modes(game, weak)["cowardice"]["runs"] == 1
    assert has_run(game, strong, "self_defense")["text"] == "The zombie is dead."
    eventually(lambda: not exists(game, "zombie", 0, 0, 30), 10)
    assert health(game, strong) > 10


def test_a_job_goes_on_after_a_fight_and_a_meal(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, wooden_pickaxe=1, stone_sword=1, cooked_beef=3)
    game.fill((3, 0, -3), (3, 0, 4), "stone")
    with ThreadPoolExecutor() as pool:
        job = pool.submit(game.command, ada, '!collectBlocks("stone", 6)')
        eventually(lambda: not game.has_block(3, 0, 0, "stone"))
        summon(game, "zombie", -1, 0, "{NoAI:1b,Health:8f}")
        make_hungry(game, ada)
        outcome = job.result()
    assert (outcome["status"], outcome["data"]["broken"]) == ("done", 6), outcome
    assert sum(game.has_block(3, 0, z, "stone") for z in range(-3, 5)) == 2
    assert outcome["data"]["gained"]["cobblestone"] == game.count(ada, "cobblestone") == 6
    assert game.count(ada, "cooked_beef") == 2 and not exists(game, "zombie")


def test_a_hive_step_goes_on_after_a_fight_and_the_goals_torches_are_kept(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, stone_sword=1, stone_axe=1, coal=1)
    game.plant_tree(5, 0)
    game.rcon("time set midnight")
    try:
        goal = game.add_goal(items={"torch": 4, "oak_log": 2}, holder=ada)
        eventually(lambda: not game.has_block(5, 0, 0, "oak_log"))
        summon(game, "zombie", 2, 2, "{NoAI:1b,Health:8f}")
        ended = game.ending(goal)
        assert ended["status"] == "done" and {step["status"] for step in ended["plan"]["steps"]} == {"done"}
        # Wearing armour comes after placing torches, so by then that mode has had its turn.
        game.give(ada, iron_boots=1)
        has_run(game, ada, "armor_wearing")
    finally:
        game.rcon("time set day")
    assert game.count(ada, "torch") == 4 and modes(game, ada)["self_defense"]["runs"] >= 1


def test_following_goes_on_after_an_errand(game):
    ada, bob = game.spawn("Ada", "Bob")
    game.put(bob, 0, 0, 5)
    with ThreadPoolExecutor() as pool:
        following = pool.submit(game.command, ada, f'!followPlayer("{bob}", 6)')
        eventually(lambda: game.agent(ada)["action"] == "!followPlayer")
        with visitor(game, "Giver", ada) as giver:
            toss_to(game, giver, ada, "diamond")
            eventually(lambda: game.count(ada, "diamond") == 1, 60)
        game.put(bob, 0, 0, 16)
        eventually(lambda: across(game, ada, 0, 16) < 7, 60)
        assert not following.done()
        game.command(ada, "!stop")


def test_a_sealed_walker_fails_as_stuck_and_one_that_stood_still_raises_no_alarm(game):
    ada, bob = apart(game, "Ada", "Bob")
    with ThreadPoolExecutor() as pool:
        rested = pool.submit(lambda: [game.command(bob, text) for text in ("!stay(4)", walk_to(game, 6, 60))])
        walk = pool.submit(game.command, ada, walk_to(game, 0, -100))
        eventually(lambda: game.position(ada)[2] < -3)
        z = round(game.position(ada)[2])
        game.fill((-2, -1, z - 12), (2, 3, z + 3), "bedrock outline")
        outcome = walk.result()
    assert outcome["status"] == "failed" and outcome["data"]["code"] in ("stuck", "no_path")
    assert ada in game.players()
    assert [outcome["status"] for outcome in rested.result()] == ["done", "done"]
    assert modes(game, bob)["unstuck"]["runs"] == 0


def test_unstuck_frees_a_walker_that_the_server_holds_back(game):
    (ada,) = game.spawn("Ada")
    with ThreadPoolExecutor() as pool:
        walk = pool.submit(game.command, ada, walk_to(game, 0, 12))
        while not modes(game, ada)["unstuck"]["runs"]:
            assert not walk.done()
            game.rcon(f"tp {ada} {game.x + 0.5} -60 {game.z + 0.5}")
        assert walk.result()["status"] == "done"
    assert across(game, ada, 0, 12) < 2 and has_run(game, ada, "unstuck")["status"] == "done"


def test_item_collecting_takes_a_gift_but_not_while_a_creeper_is_near(game):
    (ada,) = game.spawn("Ada")
    summon(game, "creeper", 10, 0, STILL)
    wait_to_see(game, ada, "creeper")
    with visitor(game, "Giver", ada) as giver:
        toss_to(game, giver, ada, "diamond")
        eventually(lambda: exists(game, "item") and number(game, near(game, "item", one=True), "Age") > 80)
        assert modes(game, ada)["item_collecting"]["runs"] == 0
        game.rcon(f"kill {near(game, 'creeper')}")
        eventually(lambda: game.count(ada, "diamond") == 1, 60)


def test_a_bystander_leaves_a_handover_alone(game):
    ada, bob, cyd = game.spawn("Ada", "Bob", "Cyd")
    game.give(ada, bread=5)
    # With no room, Bob leaves the bread lying for as long as the test likes.
    game.give(bob, dirt=36 * 64)
    with ThreadPoolExecutor() as pool:
        given = pool.submit(game.command, ada, f'!givePlayer("{bob}", "bread", 5)')
        eventually(lambda: exists(game, "item"))
        eventually(lambda: number(game, near(game, "item", one=True), "Age") > 90)
        game.rcon(f"clear {bob}")
        assert given.result()["status"] == "done"
    assert (game.count(bob, "bread"), modes(game, cyd)["item_collecting"]["runs"]) == (5, 0)


def test_a_bot_lights_a_dark_room_and_wears_its_best_armour(game):
    indoors, outdoors = apart(game, "Indoors", "Outdoors")
    game.fill((-4, -1, -4), (4, 3, 4), "stone hollow")
    game.give(outdoors, torch=4, leather_helmet=1, iron_helmet=1)
    game.rcon(f"give {indoors} minecraft:torch 4")
    eventually(lambda: game.has_block(0, 0, 0, "torch"), 60)
    eventually(lambda: "iron_helmet" in game.rcon(f"data get entity {outdoors} Inventory[{{Slot:103b}}].id"), 60)
    assert (game.count(indoors, "torch"), game.count(outdoors, "torch")) == (3, 4)


def test_idle_bots_make_room_and_look_at_each_other(game):
    ada, bob = game.spawn("Ada", "Bob")
    game.put(bob, 0, 0, 0)

    def faces_bob():
        (x, _, z), (bob_x, _, bob_z) = game.position(ada), game.position(bob)
        bearing = math.degrees(math.atan2(x - bob_x, bob_z - z))
        off = (number(game, ada, "Rotation[0]") - bearing + 180) % 360 - 180
        return math.hypot(x - bob_x, z - bob_z) > 1 and abs(off) < 5

    eventually(faces_bob, 60)


def test_a_bot_that_dies_says_so_and_fetches_its_items(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, diamond=3, iron_pickaxe=1)
    game.rcon(f"spawnpoint {ada} {game.at(20, 0, 0)}")
    with ThreadPoolExecutor() as pool:
        walk = pool.submit(game.command, ada, walk_to(game, 0, 100))
        eventually(lambda: game.position(ada)[2] > 3)
        game.rcon(f"kill {ada}")
        assert (walk.result()["status"], walk.result()["data"]["code"]) == ("failed", "died")
    assert has_run(game, ada, "item_recovery")["status"] == "done"
    assert (game.count(ada, "diamond"), game.count(ada, "iron_pickaxe")) == (3, 1)
    assert "last_death_position" in game.command(ada, "!savedPlaces")["text"]


def test_cheat_teleports_and_conjures_for_an_op_only(game):
    op, plain = apart(game, "Chief", "Plain", modes={"cheat": True})
    game.rcon(f"op {op}")
    try:
        with ThreadPoolExecutor() as pool:
            refused = pool.submit(game.command, plain, walk_to(game, 40, 60))
            assert "Teleported" in game.command(op, walk_to(game, 40, 0))["text"]
            placed = game.command(op, '!placeHere("gold_block")')["data"]["position"]
    finally:
        game.rcon(f"deop {op}")
    assert across(game, op, 40, 0) < 1 and game.has_block(placed["x"] - game.x, 0, placed["z"] - game.z, "gold_block")
    assert f"/op {plain}" in refused.result()["text"] and across(game, plain, 0, 60) < 1
