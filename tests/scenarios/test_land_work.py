"""Area work and undoing, judged by the server's blocks."""

import re
from collections import Counter
from contextlib import contextmanager

from tests.support.stories import Stories, build

story = Stories()


def finish(game, bots, status="done", **body):
    goal = game.ending(game.add_goal(agents=list(bots), **body))
    assert goal["status"] == status, (goal["reason"], goal["missing"])
    return goal


def contents(game, *spot):
    stacks = re.findall(r"\{[^{}]*\}", game.rcon(f"data get block {game.at(*spot)} Items"))
    found = Counter()
    for stack in stacks:
        found[re.search(r"minecraft:(\w+)", stack)[1]] += int(re.search(r"[cC]ount: ?(\d+)", stack)[1])
    return found


@contextmanager
def shared(game, start, end):
    low, high = ({axis: int(n) for axis, n in zip("xyz", game.at(*at).split(), strict=True)} for at in (start, end))
    game.api.put(f"/v1/areas/store{game.site}", json={"kind": "shared", "low": low, "high": high}).raise_for_status()
    try:
        yield
    finally:
        game.api.delete(f"/v1/areas/store{game.site}")


@story
def an_undo_gives_back_the_land_and_leaves_what_a_player_has_changed(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, oak_planks=8, dirt=4, iron_axe=1, iron_shovel=1)
    build(game, ada, ((3, 0, 3), (4, 0, 3), "dirt"))
    wall = finish(game, [ada], text=f"a wooden wall 4 long 2 high at {game.at(3, 0, 3)}")
    build(game, ada, ((6, 1, 3), (6, 1, 3), "gold_block"))
    undo = finish(game, [ada], undo=wall["id"][:8])

    assert [game.has_block(x, 0, 3, "dirt" if x < 5 else "air") for x in range(3, 7)] == [True] * 4
    assert [game.has_block(x, 1, 3, "air" if x < 6 else "gold_block") for x in range(3, 7)] == [True] * 4
    assert "gold_block" in undo["departures"][0]
    assert "nothing that the bots could change" in finish(game, [ada], text=f"undo {wall['id']}")["reason"]
    # The dirt is land again, and no part of a building.
    assert "dig out" not in game.api.post("/v1/plans", json={"text": f"a wall 2 long at {game.at(3, 0, 3)}"}).text


@story
def two_bots_flatten_around_a_chest_and_a_pet_and_store_the_yield(game):
    bots = game.spawn("Ada", "Bob")
    for bot in bots:
        game.give(bot, iron_shovel=1)
    game.rcon(f"summon pig {game.at(10, 1, 10)} {{CustomName:'\"Babe\"',NoAI:1b}}")
    boxes = (((3, 0, 3), (6, 0, 4), "clay"), ((3, 0, 10), (3, 0, 10), "clay"), ((10, 0, 10), (10, 0, 10), "clay"))
    build(game, bots[0], *boxes, ((3, 1, 10), (3, 1, 10), "chest"), ((-3, 0, -3), (-3, 0, -3), "chest"))
    text = f"flatten from {game.at(3, 0, 3)} to {game.at(10, 0, 10)} into the chest at {game.at(-3, 0, -3)}"
    goal = finish(game, bots, text=text)

    assert all(game.has_block(x, 0, z, "air") for x in range(3, 7) for z in (3, 4))
    assert (game.has_block(3, 0, 10, "clay"), game.has_block(10, 0, 10, "clay")) == (True, True)
    assert {step["bot"] for step in goal["plan"]["steps"] if step["text"].startswith("clear")} == set(bots)
    assert contents(game, -3, 0, -3)["clay_ball"] > 0
    assert [game.count(bot, "clay_ball") for bot in bots] == [0, 0]


@story
def a_path_and_a_pen_are_made_and_work_on_a_players_things_is_refused(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, wooden_shovel=1, oak_fence=7, oak_fence_gate=1)
    build(game, ada, ((2, 0, 8), (2, 0, 8), "chest"))
    finish(game, [ada], text=f"a path from {game.at(2, 0, 2)} to {game.at(6, 0, 2)}")
    assert all(game.has_block(x, -1, 2, "dirt_path") for x in range(2, 7))
    finish(game, [ada], text=f"a 3x3 pen at {game.at(-6, 0, 2)}")
    assert any(game.has_block(-5, 0, 2, f"oak_fence_gate[facing={way},open=false]") for way in ("north", "south"))

    refused = finish(game, [ada], "refused", text=f"a 5x5 pen at {game.at(2, 0, 6)}")
    assert "the chest at" in refused["reason"]
    forced = game.api.post("/v1/goals", json={"text": f"clear 3x3 at {game.at(2, 0, 6)}, force"})
    assert (forced.status_code, "cannot be forced" in forced.text) == (422, True)


@story
def a_field_is_watered_tilled_and_sown(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, wooden_hoe=1, water_bucket=1, carrot=8)
    finish(game, [ada], text=f"a 3x3 carrot field at {game.at(2, 0, 2)}")

    assert game.has_block(3, -1, 3, "water")
    assert sum(game.has_block(x, 0, z, "carrots") for x in range(2, 5) for z in range(2, 5)) == 8


@story
def bots_put_their_things_away_and_sort_the_shared_chests(game):
    chests = (2, 0, 2), (4, 0, 2)
    with shared(game, *chests):  # a bot that joins afterwards knows of it
        (ada,) = game.spawn("Ada")
        build(game, ada, *((at, at, "chest") for at in (*chests, (0, 0, 4))))
        for at, stacks in zip(chests, (("coal 9", "oak_log 2", "iron_sword"), ("coal 1", "oak_log 30")), strict=True):
            for slot, stack in enumerate(stacks):
                game.rcon(f"item replace block {game.at(*at)} container.{slot} with {stack}")
        game.give(ada, stick=5, iron_pickaxe=1)
        finish(game, [ada], text="put your things away")
        finish(game, [ada], text="sort the chests")

    first, second = (contents(game, *at) for at in chests)
    assert first + second == {"oak_log": 32, "stick": 5, "coal": 10, "iron_sword": 1, "feather": 1}
    assert (first["coal"], first["iron_sword"], second["oak_log"], second["stick"]) == (10, 1, 32, 5)
    assert (contents(game, 0, 0, 4), game.count(ada, "iron_pickaxe")) == ({}, 1)


played, test_land_work = story.as_tests()
