"""Bots among monsters. These stand still, so that no outcome is a matter of luck."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.cli.user import eventually
from tests.support.asking import visitor
from tests.support.survival import exists, has_run, health, near, summon, wait_to_see

WEAK = "{NoAI:1b,Health:4f}"


@pytest.fixture(autouse=True)
def _no_mobs_left(game):
    yield
    game.rcon(f"kill @e[type=!minecraft:player,x={game.x},y=-60,z={game.z},distance=..100]")


def test_a_guard_shoots_only_along_a_clear_line_and_leaves_a_calm_spider_alone(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, stone_sword=1, bow=1, arrow=16)
    assert game.command(ada, '!guard("nobody")')["status"] == "refused"
    summon(game, "spider", 0, -4, WEAK)
    summon(game, "villager", 10, 1, "{NoAI:1b}")
    wait_to_see(game, ada, "villager")
    with ThreadPoolExecutor() as pool:
        guarding = pool.submit(game.command, ada, "!guard")
        try:
            summon(game, "zombie", 9, 0, WEAK)
            eventually(lambda: not exists(game, "zombie"), 60)
            assert (game.count(ada, "arrow"), health(game, near(game, "villager", one=True))) == (16, 20)
            eventually(lambda: game.position(ada)[0] < 4.6, 60)
            game.put(ada, 0, 0, 0)
            summon(game, "zombie", -9, 0, WEAK)
            eventually(lambda: not exists(game, "zombie"), 60)
            assert game.count(ada, "arrow") < 16 and exists(game, "spider")
        finally:
            game.command(ada, "!stop")
        assert guarding.result()["status"] == "interrupted"


def test_a_guard_that_dies_comes_back_to_its_post(game):
    (ada,) = game.spawn("Ada")
    game.rcon(f"spawnpoint {ada} {game.at(-15, 0, 0)}")
    with ThreadPoolExecutor() as pool:
        guarding = pool.submit(game.command, ada, "!guard")
        try:
            eventually(lambda: "!guard" in str(game.agent(ada)))
            game.rcon(f"kill {ada}")
            eventually(lambda: "last_death_position" in game.command(ada, "!savedPlaces")["text"])
            summon(game, "zombie", 8, 0, WEAK)
            eventually(lambda: not exists(game, "zombie"), 60)
        finally:
            game.command(ada, "!stop")
        assert guarding.result()["status"] == "interrupted"


def test_a_bot_helps_a_player_whom_a_monster_hurts(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, stone_sword=1)
    with visitor(game, "Victim", ada) as victim:
        game.rcon(f"tp {victim.name} {game.at(9, 0, 1)}")
        summon(game, "zombie", 9, 0, WEAK)
        wait_to_see(game, ada, "zombie")
        wait_to_see(game, ada, victim.name)
        blow = f"damage {victim.name} 1 minecraft:mob_attack by {near(game, 'zombie', one=True)}"
        eventually(lambda: "Applied" in game.rcon(blow))
        assert has_run(game, ada, "self_defense")["text"] == "The zombie is dead."
