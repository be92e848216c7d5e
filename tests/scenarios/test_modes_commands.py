import math
from concurrent.futures import ThreadPoolExecutor

from tests.cli.user import eventually
from tests.support.survival import exists, food, health, make_hungry, modes, near, summon, wait_to_see

RAW = {"allow_insecure_coding": True}


def test_attack_kills_and_loots_but_spares_a_named_animal_unless_told(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, iron_sword=1)
    assert game.command(ada, '!attack("pig")')["data"]["code"] == "none_nearby"
    summon(game, "pig", 8, 0)
    summon(game, "cow", -3, 0, "{NoAI:1b,CustomName:'\"Daisy\"'}")
    wait_to_see(game, ada, "cow")
    outcome = game.command(ada, "!attack('Pig')")
    assert outcome["status"] == "done", outcome
    assert outcome["data"]["gained"]["porkchop"] == game.count(ada, "porkchop")
    assert "has a name" in game.command(ada, '!attack("cow")')["text"] and exists(game, "cow")
    assert game.command(ada, '!attack("cow", false)')["status"] == "done"
    eventually(lambda: not exists(game, "cow") and not exists(game, "pig"), 10)


def test_attack_player_fights_to_the_death(game):
    ada, bob = game.spawn("Ada", "Bob", profile={"modes": {"cowardice": False, "self_preservation": False}})
    game.give(ada, diamond_sword=1)
    assert game.command(ada, f'!attackPlayer("{bob}")')["text"] == f"Killed {bob}."
    eventually(lambda: math.dist(game.position(bob), (0, 0, 0)) > 100, 60)
    assert health(game, ada) == 20


def test_consume_and_eat(game):
    (ada,) = game.spawn("Ada", profile={"modes": {"auto_eat": False}})
    game.give(ada, apple=1, bread=2, stick=1)
    assert game.command(ada, '!consume("apple")')["data"]["code"] == "not_hungry"
    assert game.command(ada, '!consume("stick")')["data"]["code"] == "not_food"
    make_hungry(game, ada)
    eventually(lambda: food(game, ada) <= 13)
    assert [game.command(ada, text)["status"] for text in ('!consume("apple")', "!eat")] == ["done", "done"]
    assert (game.count(ada, "apple"), game.count(ada, "bread")) == (0, 1) and food(game, ada) > 17
    assert game.command(ada, '!eat("carrot")')["status"] == "failed"


def test_move_away_then_stay_whatever_comes(game):
    (ada,) = game.spawn("Ada")
    start = game.position(ada)
    assert game.command(ada, "!moveAway(15)")["status"] == "done"
    x, _, z = place = game.position(ada)
    assert 14.8 < math.dist(place, start) < 18
    with ThreadPoolExecutor() as pool:
        staying = pool.submit(game.command, ada, "!stay(-1)")
        eventually(lambda: game.agent(ada)["action"] == "!stay")
        summon(game, "zombie", x + 3, z, "{NoAI:1b}")
        assert game.command(ada, "!stay(2)")["status"] == "done"
        assert staying.result()["status"] == "interrupted"
    eventually(lambda: modes(game, ada)["self_defense"]["runs"], 60)
    game.rcon(f"kill {near(game, 'zombie')}")


def test_a_switch_set_by_command_beats_the_profile(game):
    (ada,) = game.spawn("Ada", profile={"modes": {"armor_wearing": False}})
    game.give(ada, iron_boots=1)
    assert "armor_wearing (off)" in game.command(ada, "!modes armor_wearing")["text"]
    assert "self_preservation" in game.command(ada, '!setMode("flying", true)')["text"]
    assert game.command(ada, '!setMode("Armor wearing", on)')["status"] == "done"
    eventually(lambda: "iron_boots" in game.rcon(f"data get entity {ada} Inventory[{{Slot:100b}}].id"), 60)


def test_raw_code_needs_the_profiles_leave_and_an_admin(game, stranger):
    (ada,) = game.spawn("Ada")
    (bob,) = game.spawn("Bob", profile=RAW)
    assert "allow_insecure_coding" in game.command(ada, '!runCode("return 1")')["text"]
    game.api.put("/v1/roles/Stranger", json={"role": "operator"}).raise_for_status()
    try:
        stranger.say(f'/tell {bob} !runCode("return 1")')
        stranger.hears(bob, "admin")
    finally:
        game.api.delete("/v1/roles/Stranger")
    assert game.command(bob, '!runCode("log(1 + 1); return bot.username")')["text"] == f"2\n'{bob}'"
    for code, words in {"while (true) {}": "timed out", "nope()": "nope is not defined", "}": "SyntaxError"}.items():
        assert words in game.command(bob, f'!runCode("{code}")')["text"]
    game.command(bob, '!setMode("cheat_mode", false)')
    assert "cheat_mode" in game.command(bob, '!runCode("return 1")')["text"]


def test_raw_code_drives_the_plugins_under_the_policy_and_can_be_stopped(game):
    (ada,) = game.spawn("Ada", profile=RAW | {"movement": {"never_break": ["oak_planks"]}})
    game.give(ada, iron_sword=1, iron_axe=1)
    game.plant_tree(5, 0)
    game.fill((-1, 0, 3), (1, 1, 3), "oak_planks")
    summon(game, "pig", 0, 7, "{NoAI:1b}")
    wait_to_see(game, ada, "pig")

    def run(code):
        return game.command(ada, f'!runCode("{code}")')

    chop = "await bot.collectBlock.collect(bot.findBlock({matching: block => block.name == '%s'}))"
    assert run(chop % "oak_log")["text"] == "The code ran."
    assert game.count(ada, "oak_log") >= 1
    run(chop % "oak_planks")
    assert all(game.has_block(x, y, 3, "oak_planks") for x in (-1, 0, 1) for y in (0, 1))
    run("const pig = bot.nearestEntity(e => e.name == 'pig'); bot.pvp.attack(pig); while (pig.isValid) await sleep(99)")
    assert not exists(game, "pig")
    own = "const own = new Movements(bot); own.canDig = false; bot.pathfinder.setMovements(own)"
    x, y, z = game.at(-3, 0, 0).split()
    assert run(f"{own}; await bot.pathfinder.goto(new goals.GoalBlock({x}, {y}, {z}))")["status"] == "done"
    assert [round(axis // 1) for axis in game.position(ada)] == [-3, 0, 0]

    with ThreadPoolExecutor() as pool:
        walk = pool.submit(run, f"await bot.pathfinder.goto(new goals.GoalXZ({game.x}, {game.z - 50}))")
        eventually(lambda: game.position(ada)[2] < -3)
        game.command(ada, "!stop")
        assert walk.result()["status"] == "interrupted"
    assert game.command(ada, "!stay(1)")["status"] == "done"
    place = game.position(ada)
    assert game.command(ada, "!stay(1)")["status"] == "done"
    assert math.dist(game.position(ada), place) < 0.1
