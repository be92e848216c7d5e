"""Goals leave an owner's chests and furnaces alone, and say what they took, threw away and left."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from tests.cli.user import eventually
from tests.support.scripted_model import scripted_model
from tests.support.stories import Stories, build, done

story = Stories()
played, test_story = story.as_tests()

CHEST, FURNACE = (0, 0, 4), (3, 0, 0)


def inside(game, place):
    items = Counter()
    for slot in re.findall(r"\{[^{}]*\}", game.rcon(f"data get block {game.at(*place)} Items")):
        items[re.search(r'"minecraft:(\w+)"', slot)[1]] += int(re.search(r"count: (\d+)", slot)[1])
    return dict(items)


def put(game, place, slot, stack):
    assert "Replaced" in game.rcon(f"item replace block {game.at(*place)} container.{slot} with minecraft:{stack}")


def set_up(game, bot, place, block, *stacks):
    build(game, bot, (place, place, block))
    for slot, stack in enumerate(stacks):
        if stack:
            put(game, place, slot, stack)


def cell(game, place):
    return dict(zip("xyz", map(int, game.at(*place).split()), strict=True))


def said(game, place):
    return game.at(*place).replace(" ", ", ")


@contextmanager
def shared(game, place):
    area = f"/v1/areas/shared{game.site}"
    game.api.put(area, json={"kind": "shared", "low": cell(game, place), "high": cell(game, place)}).raise_for_status()
    try:
        yield
    finally:
        game.api.delete(area)


def advised(game, bot, **goal):
    """A goal that cannot be met, as it is once cancelled."""
    goal = game.add_goal(agents=[bot], **goal)
    eventually(lambda: "!shareChest" in game.goal(goal)["reason"])
    return game.api.delete(f"/v1/goals/{goal['id']}").json()


def met(game, bot, **goal):
    goal = game.ending(game.add_goal(agents=[bot], **goal))
    assert goal["status"] == "done", goal
    return goal


def place_own(game, bot, block):
    game.give(bot, **{block: 1})
    x, y, z = (int(value) for value in done(game, bot, f'!placeHere("{block}")')["data"]["position"].values())
    return x - game.x, y - cell(game, (0, 0, 0))["y"], z - game.z


@story
def an_owners_chest_is_used_only_once_it_is_shared(game):
    (ada,) = game.spawn("Ada")
    set_up(game, ada, CHEST, "chest", "oak_planks 8", "diamond 2")
    with shared(game, CHEST):
        goal = met(game, ada, items={"stick": 4})
    assert goal["taken"] == [{"items": {"oak_planks": 2}, "place": "chest", "position": cell(game, CHEST), "bot": ada}]

    goal = advised(game, ada, items={"stick": 8})  # though the pool knows what the chest holds
    assert f"minehive areas stock shared {game.at(*CHEST)} {game.at(*CHEST)}" in goal["reason"]
    assert not {"inspect", "take"} & {step["kind"] for step in goal["plan"]["steps"]}
    assert (goal["taken"], inside(game, CHEST)) == ([], {"oak_planks": 6, "diamond": 2})
    game.put(ada, 0, 0, 0)
    done(game, ada, '!takeFromChest("diamond", 1)')


@story
def a_chest_to_fill_is_no_source_unless_the_goal_says_so(game):
    (ada,) = game.spawn("Ada")
    set_up(game, ada, CHEST, "chest", "oak_planks 8")
    game.give(ada, stick=2)
    met(game, ada, text=f"2 sticks into the chest at {game.at(*CHEST)}")
    advised(game, ada, text=f"4 sticks into the chest at {game.at(*CHEST)}")
    assert inside(game, CHEST) == {"oak_planks": 8, "stick": 2}

    game.put(ada, 0, 0, 0)
    game.plant_tree(-3, -3)
    told = done(game, ada, f'!task("1 crafting_table from the chest at {game.at(*CHEST)}")')["text"]
    assert f"{ada} took 4 oak_planks from the chest at {said(game, CHEST)}." in told


@story
def the_swarms_own_chest_is_used_until_a_player_replaces_it(game):
    (ada,) = game.spawn("Ada")
    chest = place_own(game, ada, "chest")
    # Of a kind that no other story has, since bots would walk to its tree.
    game.give(ada, cherry_planks=1)
    done(game, ada, '!putInChest("cherry_planks", 1)')
    met(game, ada, items={"cherry_button": 1})

    build(game, ada, (chest, chest, "air"))
    set_up(game, ada, chest, "chest", "cherry_planks 8")
    advised(game, ada, items={"cherry_button": 2})
    assert inside(game, chest) == {"cherry_planks": 8}


@story
def furnaces_with_an_owners_fuel_are_passed_over_for_an_empty_one(game):
    (ada,) = game.spawn("Ada")
    theirs = [(2, 0, z) for z in (-2, 0, 2, 4)]
    for furnace in theirs:
        set_up(game, ada, furnace, "furnace", None, "coal 5")
    game.give(ada, beef=1, coal=1)
    assert "not the swarm's" in game.command(ada, '!smeltItem("beef", 1)')["text"]
    set_up(game, ada, (-8, 0, 0), "furnace")
    goal = met(game, ada, items={"cooked_beef": 1})
    assert [inside(game, furnace) for furnace in theirs] == [{"coal": 5}] * 4
    assert (game.count(ada, "coal"), goal["taken"], goal["left"]) == (0, [], [])


@story
def the_fuel_of_a_shared_furnace_is_burnt_and_accounted_for(game):
    (ada,) = game.spawn("Ada")
    set_up(game, ada, FURNACE, "smoker", None, "coal 5")
    game.give(ada, beef=1)
    with shared(game, FURNACE):
        goal = met(game, ada, items={"cooked_beef": 1})
    assert [(lot["items"], lot["place"]) for lot in goal["taken"]] == [({"coal": 1}, "furnace")]
    assert inside(game, FURNACE) == {"coal": 4}


@story
def what_a_player_adds_while_a_bot_smelts_stays_in_the_furnace(game):
    (ada,) = game.spawn("Ada")
    set_up(game, ada, FURNACE, "furnace")
    game.give(ada, raw_iron=1, coal=1)
    with ThreadPoolExecutor() as pool:
        smelting = pool.submit(done, game, ada, '!smeltItem("raw_iron", 1)')
        eventually(lambda: game.has_block(*FURNACE, "furnace[lit=true]"))
        put(game, FURNACE, 1, "coal 7")
        put(game, FURNACE, 0, "raw_iron 9")
        smelting.result()
    assert [game.count(ada, item) for item in ("iron_ingot", "raw_iron", "coal")] == [1, 0, 0]
    left = inside(game, FURNACE)
    assert (left["coal"], left["raw_iron"] + left.get("iron_ingot", 0)) == (7, 8)


@story
def a_stopped_smelt_names_what_it_left_and_a_goal_fetches_it(game):
    (ada,) = game.spawn("Ada")
    set_up(game, ada, FURNACE, "furnace")
    game.give(ada, raw_iron=2, coal=1)
    with ThreadPoolExecutor() as pool:
        smelting = pool.submit(game.command, ada, '!smeltItem("raw_iron", 2)')
        eventually(lambda: game.has_block(*FURNACE, "furnace[lit=true]"))
        done(game, ada, "!stop")
    assert f"stayed in the furnace at {said(game, FURNACE)}" in smelting.result()["text"]
    met(game, ada, items={"iron_ingot": 2})


@story
def one_stack_makes_way_for_one_slot_and_the_ending_says_so(game):
    (ada,) = game.spawn("Ada")
    set_up(game, ada, FURNACE, "furnace")
    game.rcon(f"clear {ada}")
    game.give(ada, raw_iron=5, coal=5, cobblestone=64, dirt=33 * 64)
    goal = met(game, ada, items={"iron_ingot": 1})
    assert goal["thrown_away"] == {"dirt": 64}
    assert (game.count(ada, "dirt"), game.count(ada, "cobblestone")) == (32 * 64, 64)


@story
def a_model_at_its_own_goal_cannot_take_but_one_that_is_told_to_can(game):
    with scripted_model() as model:
        (ada,) = game.spawn("Ada", profile={"model": model.spec})
        set_up(game, ada, CHEST, "chest", "elytra 1", "diamond 2")
        model.replies = ['!takeFromChest("diamond", 1)', "Got it."]
        game.message(ada, "take a diamond from the chest").raise_for_status()
        assert game.count(ada, "diamond") == 1

        model.replies = ['!takeFromChest("elytra", 1)', f'!task("1 elytra from the chest at {game.at(*CHEST)}")']
        done(game, ada, '!goal("1 elytra")')

        def was_told(words):
            return any(words in message["content"] for request in model.requests for message in request["messages"])

        eventually(lambda: was_told("Nobody has offered"))
        assert was_told("no goal may use it") and inside(game, CHEST) == {"elytra": 1, "diamond": 1}


@story
def a_models_own_goal_says_what_it_took_from_a_shared_chest(game):
    with scripted_model() as model, shared(game, CHEST):
        (ada,) = game.spawn("Ada", profile={"model": model.spec, "use_planner": False})
        set_up(game, ada, CHEST, "chest", "egg 3")
        model.replies = ['!takeFromChest("egg", 2)', "!endGoal"]
        done(game, ada, '!goal("find breakfast")')
        account = f"{ada} took 2 egg from the chest at {said(game, CHEST)}."
        eventually(lambda: account in game.command(ada, "!goal")["text"])


def test_a_task_in_chat_says_early_how_to_allow_a_chest(game, owner):
    (ada,) = game.spawn("Ada")
    set_up(game, ada, CHEST, "chest", "oak_log 1")
    owner.say(f'/tell {ada} !task("4 sticks")')
    owner.hears(ada, "!shareChest")
    done(game, ada, "!stop")
    assert inside(game, CHEST) == {"oak_log": 1}


def test_the_record_and_the_account_outlast_the_broker_the_runtime_and_the_pool(game):
    (ada,) = game.spawn("Ada")
    set_up(game, ada, FURNACE, "furnace")
    chest = place_own(game, ada, "chest")
    game.give(ada, raw_iron=2, coal=1, stick=2)
    done(game, ada, '!putInChest("stick", 2)')
    goal = game.add_goal(items={"iron_ingot": 2}, agents=[ada])
    eventually(lambda: game.has_block(*FURNACE, "furnace[lit=true]"))
    (left,) = game.api.delete(f"/v1/goals/{goal['id']}").json()["left"]
    assert (left["position"], sum(left["items"].values())) == (cell(game, FURNACE), 2)

    game.api.delete("/v1/observations").raise_for_status()
    for service in ("runtime", "coop"):
        game.stack.stop(service)
    for service in ("coop", "runtime"):
        game.stack.start(service, **game.stack.settings)
    game.stack.wait_until_ready()
    eventually(lambda: game.agent(ada)["state"] == "online")
    assert game.goal(goal)["left"] == [left]
    listed = game.api.get("/v1/belongings").json()
    assert [each["stored"] for each in listed if each["position"] == cell(game, chest)] == [{"stick": 2}]
    met(game, ada, items={"iron_ingot": 2, "stick": 2})
