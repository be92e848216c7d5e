"""A visit to every !command and every mode. Each stop has a site of its own, and it is night throughout.

The scenarios test what these do. Here each has to work once, which is enough to load all that it needs.
"""

import re
from concurrent.futures import ThreadPoolExecutor

from minehive._tasks.referee import NO_CAMPING
from tests.cli.user import eventually
from tests.support.asking import visitor
from tests.support.coder import coder
from tests.support.game import GROUND, Game
from tests.support.scripted_model import scripted_model
from tests.support.stories import Stories, build
from tests.support.survival import drop, exists, food, make_hungry, modes, near, summon, toss_to, wait_to_see, walk_to

stop = Stories()
STILL = "{NoAI:1b}"


class Tour(Game):
    def __init__(self, stack):
        super().__init__(stack)
        self.toured = stack.toured

    def do(self, bot, *texts):
        for text in texts:
            outcome = self.command(bot, text)
            assert outcome["status"] == "done", (text, outcome)
            self.toured.add(_name(text))
        return outcome

    def do_until(self, bot, text, condition):
        """For a command that goes on until it is stopped."""
        with ThreadPoolExecutor() as pool:
            running = pool.submit(self.command, bot, text)
            try:
                eventually(lambda: running.done() or condition())
            finally:
                self.do(bot, "!stop")
        assert running.result()["status"] == "interrupted", (text, running.result())
        self.toured.add(_name(text))

    def await_mode(self, bot, mode):
        def has_worked():
            last = modes(self, bot)[mode]["last"]
            assert not last or last["data"].get("code") != "fault", (mode, last)
            return last and last["status"] == "done"

        eventually(has_worked)
        self.toured.add(mode)

    def place(self, bot, **blocks):
        build(self, bot, *((cell, cell, block) for block, cell in blocks.items()))


def _name(text):
    return re.match(r"!\w+", text)[0]


def _ticks(tour):
    return int(tour.rcon("time query gametime").split()[-1])


@stop
def tidying(tour):
    """The first stop, since the bot has to be idle for a minute."""
    (ada,) = tour.spawn("Tidier", profile={"modes": {"tidying": True}})
    tour.give(ada, iron_axe=1)
    build(tour, ada, ((1, 0, 0), (1, 1, 0), "birch_log"), ((1, 2, 0), (1, 2, 0), "birch_leaves"))
    tour.do(ada, '!collectBlocks("birch_log", 1)')
    tour.await_mode(ada, "tidying")
    assert tour.count(ada, "birch_log") == 2
    tour.do(ada, "!tidy")


@stop
def portals(tour):
    """Early too, since a bot comes home after half a minute."""
    (ada,) = tour.spawn("Traveller", profile={"modes": {"self_preservation": False}})
    tour.give(ada, obsidian=10, cobblestone=4, flint_and_steel=1)
    portal = tour.do(ada, "!buildPortal")["data"]["portal"]
    tour.do(ada, "!usePortal")
    tour.rcon(f"tp {ada} {tour.at(0, 0, 0)}")
    eventually(lambda: "dimension" not in tour.agent(ada)["position"])
    # A portal takes nobody who was in one within the last 10 ticks.
    left = _ticks(tour)
    eventually(lambda: _ticks(tour) > left + 20)
    tour.rcon(f"tp {ada} {portal['x'] + 0.5} {portal['y']} {portal['z'] + 0.5}")
    tour.await_mode(ada, "homecoming")
    assert "overworld" in tour.rcon(f"data get entity {ada} Dimension")


@stop
def a_hungry_bot_eats(tour):
    (ada,) = tour.spawn("Eater")
    tour.give(ada, cooked_beef=1, iron_sword=1)
    make_hungry(tour, ada)
    tour.await_mode(ada, "auto_eat")
    assert tour.count(ada, "cooked_beef") == 0 and food(tour, ada) > 14

    tour.do(ada, '!setMode("auto_eat", false)')
    summon(tour, "cow", 3, 0, STILL)
    starve(tour, ada)
    tour.await_mode(ada, "hunting")
    tour.give(ada, apple=1, bread=1)
    before = food(tour, ada)
    tour.do(ada, '!consume("apple")', '!eat("bread")')
    assert tour.count(ada, "apple") == tour.count(ada, "bread") == 0 and food(tour, ada) > before


def starve(tour, bot):
    tour.rcon(f"effect give {bot} minecraft:hunger 60 255")
    eventually(lambda: food(tour, bot) <= 10)
    tour.rcon(f"effect clear {bot}")


@stop
def asking(tour):
    (ada,) = tour.spawn("Asker")
    tour.do(ada, "!stats", "!inventory", "!nearbyBlocks", "!entities", "!craftable", "!positions", "!time", "!weather")
    tour.do(
        ada, "!help", "!where", "!modes", "!tools", "!trust", "!claims", "!claimSite(2)", '!getCraftingPlan("piston")'
    )
    tour.do(ada, '!remember("The well is dry.")', "!clearChat", "!stfu", "!restart")
    blueprint = {"levels": [{"coordinates": [tour.x + 3, GROUND, 3], "placement": [["stone"]]}]}
    tour.api.put(f"/v1/agents/{ada}/task", json={"blocked_actions": [], "blueprint": blueprint}).raise_for_status()
    tour.do(ada, "!getBlueprint", "!getBlueprintLevel(0)", "!checkBlueprint", "!checkBlueprintLevel(0)")


@stop
def walking(tour):
    (ada,) = tour.spawn("Walker")
    summon(tour, "cow", 0, 8, STILL)
    tour.place(ada, melon=(8, 0, 0))
    tour.do(ada, '!rememberHere("home")', "!savedPlaces", '!searchForBlock("melon")', '!goToPlace("home")')
    tour.do(ada, '!searchForEntity("cow")', '!goToRememberedPlace("home")', "!moveAway(3)", "!stay(1)")
    tour.give(ada, iron_shovel=1)
    tour.do(ada, "!digDown(2)")
    assert tour.position(ada)[1] == -2
    tour.do(ada, "!goToSurface")


@stop
def making(tour):
    (ada,) = tour.spawn("Maker")
    tour.give(ada, iron_axe=1, sand=1, coal=1)
    tour.plant_tree(4, 0)
    tour.place(ada, furnace=(0, 0, 3))
    tour.do(ada, '!collectBlocks("oak_log", 1)', '!craftRecipe("oak_planks")', '!smeltItem("sand")')
    tour.rcon(f"item replace block {tour.at(0, 0, 3)} container.2 with minecraft:brick")
    tour.do(ada, "!clearFurnace")
    assert [tour.count(ada, item) for item in ("oak_planks", "glass", "brick")] == [4, 1, 1]
    for item in ("iron_axe[damage=60]", "iron_ingot", "enchanted_book[stored_enchantments={efficiency:1}]"):
        tour.rcon(f"give {ada} {item}")
    tour.rcon(f"xp add {ada} 3 levels")
    tour.place(ada, anvil=(0, 0, -3))
    tour.do(ada, '!repairItem("iron_axe")', '!applyBook("iron_axe")')
    assert [tour.count(ada, item) for item in ("iron_ingot", "enchanted_book")] == [0, 0]


@stop
def handling(tour):
    (ada,) = tour.spawn("Handler")
    tour.give(ada, stone=4, shield=1, emerald=1)
    summon(tour, "villager", 0, -2, '{NoAI:1b,Offers:{Recipes:[{buy:{id:"emerald"},sell:{id:"bell"}}]}}')
    (villager,) = eventually(lambda: tour.command(ada, "!entities")["data"].get("villagers"))
    tour.do(ada, f"!showVillagerTrades({villager['id']})", f"!tradeWithVillager({villager['id']}, 1, 1)")
    tour.place(ada, chest=(3, 0, 0), oak_fence_gate=(0, 0, 3))
    tour.do(ada, '!putInChest("stone", 3)', "!viewChest", '!takeFromChest("stone", 1)', '!equip("shield")')
    tour.do(ada, '!useOn("hand", "oak_fence_gate")', '!placeHere("stone")', '!discard("stone")')
    assert tour.has_block(0, 0, 3, "oak_fence_gate[open=true]")
    tour.place(ada, **{"red_bed[part=foot,facing=east]": (-4, 0, 0), "red_bed[part=head,facing=east]": (-3, 0, 0)})
    tour.do_until(ada, "!goToBed", lambda: tour.has_block(-3, 0, 0, "red_bed[occupied=true]"))


@stop
def marking(tour):
    (ada,) = tour.spawn("Warden")
    tour.place(ada, chest=(-3, 0, 2))
    with visitor(tour, "Host", ada) as host:
        tour.api.put(f"/v1/roles/{host.name}", json={"role": "operator"}).raise_for_status()
        host.look_at(tour.x - 2.5, GROUND + 0.5, 2.5)
        for command, answer in (
            ("!protect", "Protected"),
            ("!shareChest", "Shared the chest"),
            ("!areas", ": protected from"),
            ("!unshareChest", "no longer shared"),
            ("!unprotect", "no longer protected"),
        ):
            host.say(f"{ada} {command}")
            host.hears(ada, answer)
            tour.toured.add(command)


@stop
def company(tour):
    ada, bob = tour.spawn("Giver", "Taker")
    tour.give(ada, iron_ingot=3)
    tour.give(bob, gold_ingot=1)
    tour.do(ada, f'!goToPlayer("{bob}", 2)', f'!givePlayer("{bob}", "iron_ingot", 1)', f'!request("{bob}", "status")')
    tour.do(ada, f'!offer("{bob}", "2 iron_ingot", "1 gold_ingot")', "!deals")
    assert tour.count(bob, "iron_ingot") > 1 and tour.count(ada, "gold_ingot") == 1
    tour.put(bob, 12, 0, 0)
    tour.do_until(ada, f'!followPlayer("{bob}", 2)', lambda: tour.position(ada)[0] > 8)
    tour.put(bob, 24, 0, 0)
    tour.do_until(ada, f'!guard("{bob}")', lambda: tour.position(ada)[0] > 16)


@stop
def thinking(tour):
    with scripted_model() as model:
        model.replies = ["Quite so."] * 20
        ada, bob = tour.spawn("Thinker", "Listener", profile={"model": model.spec})
        for text in (f'!lookAtPlayer("{bob}")', f"!lookAtPosition({tour.x}, {GROUND}, 5)"):
            assert tour.do(ada, text)["text"].endswith("Quite so.")
        assert tour.message(ada, "Nice weather.").json()["text"] == "Quite so."
        tour.do(ada, f'!startConversation("{bob}", "Hello")', f'!endConversation("{bob}")')
        tour.put(bob, 0, 0, 0)
        eventually(lambda: any(modes(tour, bot)["elbow_room"]["runs"] for bot in (ada, bob)))
        tour.await_mode(ada if modes(tour, ada)["elbow_room"]["runs"] else bob, "elbow_room")
        tour.await_mode(ada, "idle_staring")
        for bot in (ada, bob):  # while their model still answers
            tour.api.delete(f"/v1/agents/{bot}")


@stop
def coding(tour):
    with coder(tour, "Coder", allow_insecure_coding=True) as ada:
        tour.give(ada.name, stone=1, iron_axe=1)
        ada.script("await skills.placeBlock(bot, 'stone', ...at(2, 0, 0))")
        tour.do(ada.name, '!newAction("place a stone")')
        assert tour.has_block(2, 0, 0, "stone")

        tour.plant_tree(0, 4)
        eventually(lambda: "oak_log" in tour.command(ada.name, "!nearbyBlocks")["text"])
        chop = "await bot.collectBlock.collect(bot.findBlock({matching: block => block.name == 'oak_log'}))"
        tour.do(ada.name, '!setMode("cheat_mode", true)', f'!runCode("{chop}")')
        assert tour.count(ada.name, "oak_log") > 0
        tour.toured.add("cheat_mode")

        tour.rcon(f"op {ada.name}")
        assert "Teleported" in tour.do(ada.name, '!setMode("cheat", true)', walk_to(tour, 30, 0))["text"]
        tour.toured.add("cheat")
        for switch in ("packing_food", "packing_light", "packing_gear"):  # only a long goal heeds them
            tour.do(ada.name, f'!setMode("{switch}", false)')
            assert not modes(tour, ada.name)[switch]["on"]
            tour.toured.add(switch)


@stop
def fighting(tour):
    (ada,) = tour.spawn("Fighter")
    tour.give(ada, diamond_sword=1, iron_helmet=1)
    tour.await_mode(ada, "armor_wearing")
    summon(tour, "zombie", 3, 0, "{NoAI:1b,Health:5f}")
    tour.await_mode(ada, "self_defense")
    summon(tour, "pig", 0, 3, STILL)
    wait_to_see(tour, ada, "pig")
    tour.do(ada, '!attack("pig")')
    eventually(lambda: not exists(tour, "pig"))

    (bob,) = tour.spawn("Victim", at=(5, 0, 5), profile={"modes": {"cowardice": False, "self_preservation": False}})
    tour.do(ada, f'!attackPlayer("{bob}")')


@stop
def surviving(tour):
    (ada,) = tour.spawn("Survivor")
    tour.rcon(f"spawnpoint {ada} {tour.at(8, 0, 0)}")
    with visitor(tour, "Giver", ada) as giver:
        toss_to(tour, giver, ada, "diamond")
        tour.await_mode(ada, "item_collecting")
    tour.rcon(f"kill {ada}")
    tour.await_mode(ada, "item_recovery")
    assert tour.count(ada, "diamond") == 1
    tour.rcon(f"give {ada} minecraft:torch 1")
    tour.await_mode(ada, "torch_placing")
    tour.put(ada, 0, 0, 9)
    tour.fill((0, 12, 9), (0, 13, 9), "sand")
    tour.await_mode(ada, "self_preservation")


@stop
def wearing_out(tour):
    (ada,) = tour.spawn("Miner")
    tour.fill((3, 0, -1), (5, 0, 1), "stone")
    tour.give(ada, oak_log=2, cobbled_deepslate=3)
    tour.rcon(f"give {ada} wooden_pickaxe[damage=52]")
    tour.do(ada, '!collectBlocks("stone", 9)')
    tour.await_mode(ada, "tool_making")
    assert (tour.count(ada, "stone_pickaxe"), tour.count(ada, "crafting_table")) == (1, 1)


@stop
def finding(tour):
    (ada,) = tour.spawn("Finder")
    with visitor(tour, "Loser", ada, x=-5) as loser:
        drop(tour, "iron_boots", 0, 0)
        eventually(lambda: tour.count(ada, "iron_boots"))
        tour.do(ada, f'!giveBack("{loser.name}")')
        tour.rcon(f"spawnpoint {loser.name} {tour.at(-20, 0, 0)}")
        tour.rcon(f"kill {loser.name}")
        eventually(lambda: tour.rcon(f"tp {ada} {near(tour, 'item', one=True)}") and tour.count(ada, "iron_boots"))
        tour.await_mode(ada, "item_returning")


@stop
def escaping(tour):
    (ada,) = tour.spawn("Runner")
    with ThreadPoolExecutor() as pool:
        walk = pool.submit(tour.command, ada, walk_to(tour, 0, 60))
        while not modes(tour, ada)["unstuck"]["runs"]:
            assert not walk.done(), walk.result()
            tour.rcon(f"tp {ada} {tour.x + 0.5} {GROUND} 0.5")
        tour.await_mode(ada, "unstuck")
        tour.do(ada, "!stop")
    tour.put(ada, 0, 0, 0)
    summon(tour, "creeper", 5, 0, STILL)
    tour.await_mode(ada, "cowardice")
    tour.rcon(f"kill {near(tour, 'creeper')}")


def make_camp(tour):
    """Before the stops, since the bot forages only after a minute alone."""
    (ada,) = tour.spawn("Camper", profile={"modes": dict.fromkeys(NO_CAMPING, True) | {"tidying": False}})
    return ada


def a_day_and_a_night(tour, ada, owner):
    """After the stops, since it turns the clock."""
    tour.await_mode(ada, "sheltering")
    tour.plant_tree(3, 3)
    for z in (0, 3, 6):
        summon(tour, "pig", -3, z, STILL)
    tour.rcon("time set day")
    tour.await_mode(ada, "weapon_making")
    tour.await_mode(ada, "food_gathering")
    assert tour.count(ada, "wooden_sword") == 1 and tour.count(ada, "porkchop")
    tour.give(ada, bread=4)
    tour.plant_tree(6, -3)
    tour.rcon(f"clear {ada} wooden_sword")
    with ThreadPoolExecutor() as pool:
        pool.submit(tour.command, ada, "!guard")
        tour.await_mode(ada, "guard_foraging")
        tour.do(ada, "!stop")

    tour.place(ada, **{f"red_bed[facing=east,part={part}]": (x, 0, -5) for x, part in enumerate(["foot", "head"])})
    for line in (f"tp {owner.name} {tour.at(0, 0, -4)}", "time set midnight", "gamerule playersSleepingPercentage 100"):
        tour.rcon(line)
    wait_to_see(tour, ada, owner.name)
    with ThreadPoolExecutor() as pool:
        following = pool.submit(tour.command, ada, f'!followPlayer("{owner.name}", 3)')
        eventually(lambda: tour.agent(ada)["action"] == "!followPlayer")
        tour.rcon("gamerule doDaylightCycle true")
        eventually(lambda: owner.use(tour.x, GROUND, -5) or tour.has_block(0, 0, -5, "red_bed[occupied=true]"))
        eventually(lambda: int(tour.rcon("time query daytime").split()[-1]) < 6000)
        tour.await_mode(ada, "sleeping")
        tour.rcon(f"tp {owner.name} {tour.at(0, 0, -15)}")
        eventually(lambda: tour.position(ada)[2] < -9)
        tour.do(ada, "!stop")
    assert following.result()["status"] == "interrupted"
    tour.api.delete(f"/v1/agents/{ada}")
    eventually(lambda: ada not in tour.players())


def the_whole_swarm(tour, owner):
    """Tasks and votes involve every bot, so this comes last. Returns the names of all commands and modes."""
    (ada,) = tour.spawn("Citizen", profile={"coop_level": 5})
    tour.give(ada, oak_log=1, sand=60, coal=9)
    tour.place(ada, furnace=(2, 0, 0))
    tour.do(ada, '!task("4 oak_planks")')
    assert tour.count(ada, "oak_planks") == 4
    tour.do(ada, '!goal("60 glass")', "!endGoal", "!hive")
    tour.give(ada, raw_iron=40)
    goal = tour.add_goal(items={"iron_ingot": 40})["id"]
    tour.do(ada, f'!cancelGoal("{goal}")')

    # The owner's ballot is missing, which keeps the vote open.
    vote = tour.api.post("/v1/votes", json={"topic": "hive", "seconds": 600}).raise_for_status().json()["id"]
    tour.do(ada, f'!castBallot("{vote}", "off")', "!votes")
    tour.api.delete(f"/v1/votes/{vote}")
    tour.do(ada, '!callVote("hive")')
    owner.say(f"/tell {ada} !inventory")
    owner.hears(ada, "oak_planks")
    return {*tour.do(ada, "!help all")["text"].split(), *modes(tour, ada)}
