"""What `skills`, `world` and `bot` do for code, and the guards that they keep to."""

import json
import math

from tests.support import survival
from tests.support.coder import coder
from tests.support.game import GROUND
from tests.support.stories import Stories, build

story = Stories()

STILL = "{NoAI:1b}"


def must(*calls):
    """Each call has to give true."""
    return "\n".join(f"if ((await skills.{call}) !== true) throw {json.dumps(call)}" for call in calls)


@story
def reads_the_world(game):
    with coder(game) as ada:
        (bob,) = game.spawn("Bob", at=(0, 0, -5))
        game.give(ada.name, oak_log=3)
        survival.summon(game, "cow", -4, 0, STILL)
        survival.wait_to_see(game, ada.name, "cow")
        gold = [((x, 0, 3), (x, 0, 3), "gold_block") for x in (2, 5, 30)]
        build(game, ada.name, *gold, ((0, 4, 0), (0, 4, 0), "glass"))
        origin = "new Vec3(...at(0, 0, 0))"
        cow = "world.getNearestEntityWhere(bot, (entity) => entity.name === 'cow')"
        east = f".map((block) => block.position.minus({origin}).x)"
        expected = {
            f"world.getPosition(bot).floored().equals({origin})": True,
            "bot.entity.position.distanceTo(Vec3(...at(0.5, 0, 0.5)))": 0,
            "world.getBiomeName(bot)": "plains",
            "world.getNearestFreeSpace(bot, 3).y": GROUND,
            "world.getBlockAtPosition(bot, 2, 0, 3).name": "gold_block",
            "world.getSurroundingBlocks(bot)[0]": "Block Below: grass_block",
            "world.getFirstBlockAboveHead(bot)": "glass (2 blocks up)",
            "world.getFirstBlockAboveHead(bot, ['glass'])": "none",
            f"world.getNearestBlocks(bot, 'gold_block'){east}": [2, 5],
            f"world.getNearestBlocks(bot, ['gold_block'], 40){east}": [2, 5, 30],
            "world.getNearestBlocks(bot, null, 64, 500).length": 500,
            "world.getNearestBlocksWhere(bot, (block) => block.name === 'gold_block' && "
            f"block.position.x > at(2, 0, 0)[0], 40, 1){east}": [5],
            "world.getNearestBlock(bot, 'diamond_ore')": None,
            "world.getNearbyBlockTypes(bot).sort()": ["bedrock", "dirt", "glass", "gold_block", "grass_block"],
            "world.getNearbyEntities(bot)[0] === bot.entity": True,
            "world.getNearbyEntityTypes(bot).sort()": ["cow", "player"],
            "world.getNearbyPlayers(bot).map((player) => player.username)": [bob],
            "world.getNearbyPlayerNames(bot)": [bob],
            f"world.getVillagerProfession({cow})": "Unknown",
            "[world.isEntityType('cow'), world.isEntityType('stone')]": [True, False],
            "world.getInventoryStacks(bot).map((item) => item.count).sort()": [1, 3],
            "world.getInventoryCounts(bot)": {"oak_log": 3, "feather": 1},
            "world.getCraftableItems(bot).includes('oak_planks')": True,
            f"await world.isClearPath(bot, {cow})": True,
            "await world.isClearPath(bot, new Vec3(...at(8, 9, 8)))": False,
            "world.shouldPlaceTorch(bot)": False,
            "[bot.username, bot.health, bot.food, bot.interrupt_code]": [ada.name, 20, 20, False],
            "[bot.game.gameMode, typeof bot.time.timeOfDay, bot.heldItem.name]": ["survival", "number", "oak_log"],
            "[bot.inventory.items().length, bot.inventory.emptySlotCount()]": [2, 34],
            f"bot.blockAt({origin}.offset(0, -1, 0)).getProperties()": {"snowy": False},
            f"bot.players['{bob}'].entity.position.z": game.z - 4.5,
            "bot.findBlocks({ matching: (block) => block.name === 'gold_block', count: 9 }).length": 2,
        }
        # Each wait renews the code's time, which a loaded machine needs.
        readings = ", ".join(f"(await skills.wait(bot, 0), {reading})" for reading in expected)
        outcome = ada.run(f"console.log([{readings}])")
        assert outcome["data"]["output"], outcome
        assert dict(zip(expected, json.loads(outcome["data"]["output"]), strict=True)) == expected


@story
def builds_replaces_and_takes_down_its_own_work(game):
    with coder(game) as ada:
        game.give(ada.name, oak_planks=10, oak_log=1, iron_axe=1)
        ada.works(
            "for (let y = 0; y < 3; y++) for (let z = 0; z < 3; z++) "
            "await skills.placeBlock(bot, 'oak_planks', ...at(3, y, z))\n"
            + must(
                "placeBlock(bot, 'oak_log', ...at(2, 0, 0), 'east')", "placeBlock(bot, 'oak_planks', ...at(0, -1, 3))"
            )
        )
        assert all(game.has_block(3, y, z, "oak_planks") for y in range(3) for z in range(3))
        assert game.has_block(2, 0, 0, "oak_log[axis=x]") and game.has_block(0, -1, 3, "oak_planks")
        ada.works(must("breakBlockAt(bot, ...at(3, 1, 2))", "placeBlock(bot, 'air', ...at(3, 0, 2))"))
        assert game.has_block(3, 1, 2, "air") and game.has_block(3, 0, 2, "air")


@story
def gathers_crafts_and_stores(game):
    with coder(game) as ada:
        game.plant_tree(4, 0)
        game.give(ada.name, iron_axe=1, iron_pickaxe=1, gravel=3)
        ores = [((x, 0, 3), (x, 0, 3), "coal_ore") for x in (0, -4)]
        build(game, ada.name, ((0, 0, -3), (0, 0, -3), "chest"), *ores)
        output = ada.works(
            must(
                "collectBlock(bot, 'oak_log', 2)",
                "collectBlock(bot, 'coal', 1, [new Vec3(...at(0, 0, 3))])",
                "craftRecipe(bot, 'oak_planks', 2)",
                "putInChest(bot, 'oak_planks')",
                "viewChest(bot)",
                "takeFromChest(bot, 'oak_planks', 3)",
                "takeFromChest(bot, 'oak_planks')",
                "discard(bot, 'gravel')",
                "equip(bot, 'coal')",
                "equip(bot, 'hand')",
            )
            + "\nlog(bot.heldItem)"
        )
        assert "holds 8 oak_planks" in output and output.endswith("null\n")
        assert [game.count(ada.name, item) for item in ("oak_planks", "coal", "gravel")] == [8, 1, 0]
        assert game.has_block(0, 0, 3, "coal_ore")


@story
def farms_and_uses_things(game):
    with coder(game, modes={"item_collecting": False}) as ada:
        game.give(ada.name, iron_hoe=1, wheat_seeds=1, bucket=1)
        survival.summon(game, "cow", -3, 0, STILL)
        # Without water near, farmland soon dries back to dirt.
        build(game, ada.name, ((0, 0, 4), (0, 0, 4), "oak_fence_gate"), ((8, -1, 2), (8, -1, 2), "water"))
        survival.drop(game, "emerald", 0, -5)
        survival.wait_to_see(game, ada.name, "item")
        ada.works(
            must(
                "pickupNearbyItems(bot)",
                "tillAndSow(bot, ...at(4, -1, 0), 'wheat_seeds')",
                "useToolOnBlock(bot, 'iron_hoe', bot.blockAt(new Vec3(...at(4, -1, 3))))",
                "useToolOn(bot, 'bucket', 'cow')",
                "activateNearestBlock(bot, 'oak_fence_gate')",
            )
        )
        assert game.has_block(4, 0, 0, "wheat") and game.has_block(4, -1, 3, "farmland")
        assert game.has_block(0, 0, 4, "oak_fence_gate[open=true]")
        assert (game.count(ada.name, "milk_bucket"), game.count(ada.name, "emerald")) == (1, 1)


@story
def walks(game):
    with coder(game) as ada:
        (bob,) = game.spawn("Bob", at=(-6, 0, 0))
        game.give(ada.name, stick=2)
        door = [
            ((4, y, 0), (4, y, 0), f"oak_door[facing=east,half={half}]") for y, half in enumerate(("lower", "upper"))
        ]
        build(game, ada.name, ((4, 0, -4), (4, 2, 4), "stone_bricks"), *door, ((0, 0, 7), (0, 0, 7), "gold_block"))
        ada.works(must("useDoor(bot)"))
        assert 5 < game.position(ada.name)[0] < 6 and game.has_block(4, 0, 0, "oak_door[open=false]")
        ada.works(
            must(
                "goToNearestBlock(bot, 'gold_block')",
                f"goToPlayer(bot, '{bob}')",
                f"giveToPlayer(bot, 'stick', '{bob}', 2)",
                f"moveAwayFromEntity(bot, bot.players.{bob}.entity, 5)",
                "goToGoal(bot, new Vec3(...at(0, 0, 0)))",
                "goToPosition(bot, ...at(0.5, 0, -3.5), 0)",
                "digDown(bot, 1)",
            )
        )
        assert game.count(bob, "stick") == 2 and game.has_block(0, -1, -4, "air")


@story
def fights_and_spares(game):
    with coder(game, modes={"self_defense": False}) as ada:
        game.give(ada.name, wooden_sword=1)
        survival.summon(game, "cow", 3, 0, STILL)
        survival.summon(game, "pig", -3, 0, """{NoAI:1b,CustomName:'"Babe"'}""")
        survival.summon(game, "spider", 0, 5, "{NoAI:1b,Health:3f}")
        survival.wait_to_see(game, ada.name, "spider")
        ada.works(must("defendSelf(bot)", "attackNearest(bot, 'cow', false)", "goToNearestEntity(bot, 'pig')"))
        assert 0 < survival.health(game, survival.near(game, "cow", one=True)) < 10
        ada.works(must("attackEntity(bot, bot.nearestEntity((entity) => entity.name === 'cow'))"))
        assert game.count(ada.name, "beef") > 0 and not survival.exists(game, "spider")
        assert "has a name" in ada.fails("await skills.attackEntity(bot, bot.nearestEntity((e) => e.name === 'pig'))")


@story
def cooks_eats_and_keeps_safe(game):
    with coder(game, modes={"auto_eat": False, "self_defense": False, "hunting": False}) as ada:
        game.give(ada.name, beef=1, coal=1)
        build(game, ada.name, ((2, 0, 0), (2, 0, 0), "furnace"))
        survival.make_hungry(game, ada.name)
        survival.summon(game, "spider", 0, 6, STILL)
        ada.works(must("smeltItem(bot, 'beef')", "consume(bot, 'cooked_beef')", "avoidEnemies(bot, 9)", "stay(bot, 1)"))
        assert [game.count(ada.name, item) for item in ("beef", "cooked_beef")] == [0, 0]
        assert math.dist(game.position(ada.name), (0.5, 0, 6.5)) > 8.5


@story
def says_plainly_what_cannot_be_done(game):
    with coder(game) as ada:
        text = ada.fails("log(await skills.tradeWithVillager(bot, 1, 1, 1))")
        assert "No villager in sight has the id 1" in text and text.endswith("false")
        text = ada.fails("await skills.placeBlock(bot, 'dirt', bot.entity.position)")
        assert "Write skills.placeBlock(bot, block_type, x, y, z" in text
        assert "oak_planks" in ada.fails("await skills.craftRecipe(bot, 'oak_plnks')")
        assert "Write skills.wait" in ada.fails(
            "let a = []; for (let n = 0; n < 500; n++) a = [a]; await skills.wait(a)"
        )
        assert "did nothing" in ada.fails(r"log('\0\ud800', 'x'.repeat(1e6)); bot.chat('Hello')")
        assert "threw" in ada.fails(r"throw new Error('\0\ud800')")
        assert "server commands" in ada.fails("bot.chat(' /give @s diamond')")


@story
def blocked_actions_hold_for_code(game):
    with coder(game, blocked_actions=["!collectBlocks", "!attackPlayer", "!craftable"]) as ada:
        (bob,) = game.spawn("Bob", at=(0, 0, -3))
        game.give(ada.name, cobblestone=1)
        for program in (
            "await skills.breakBlockAt(bot, ...at(1, -1, 0))",
            "await skills[['break', 'BlockAt'].join('')](bot, ...at(1, -1, 0))",
            "await skills.placeBlock(bot, 'air', ...at(1, -1, 0))",
            "await skills.placeBlock(bot, 'cobblestone', ...at(1, -1, 0))",
            "await skills.attackNearest(bot, 'player', false)",
            "await skills.attackEntity(bot, world.getNearbyPlayers(bot)[0])",
            "const other = world; log(other.getCraftableItems(bot))",
        ):
            assert "blocked_actions" in ada.fails(program), program
        assert "breakBlockAt" not in ada.model.requests[0]["messages"][0]["content"]
        assert game.has_block(1, -1, 0, "grass_block") and survival.health(game, bob) == 20


@story
def areas_buildings_and_the_movement_policy_hold_for_code(game):
    low, high = ({"x": game.x + x, "y": GROUND + y, "z": game.z + z} for x, y, z in ((3, -4, -3), (9, 9, 3)))
    area = f"/v1/areas/garden{game.site}"
    game.api.put(area, json={"kind": "keep_out", "low": low, "high": high}).raise_for_status()
    try:
        with coder(game, movement={"never_break": ["clay"]}) as ada:
            game.give(ada.name, cobblestone=1, iron_hoe=1)
            build(game, ada.name, ((-3, 0, -2), (-3, 2, 2), "oak_planks"), ((0, 0, 2), (0, 0, 2), "clay"))
            for call, words in {
                "placeBlock(bot, 'cobblestone', ...at(3, 0, 0))": "keep-out",
                "breakBlockAt(bot, ...at(3, -1, 0))": "keep-out",
                "tillAndSow(bot, ...at(3, -1, 0))": "keep-out",
                "tillAndSow(bot, ...at(-3, -1, 0))": "under a building",
                "breakBlockAt(bot, ...at(-3, 1, 0))": "part of a building",
                "placeBlock(bot, 'cobblestone', ...at(0, 0, 2))": "never_break",
            }.items():
                assert words in ada.fails(f"await skills.{call}"), call
            kept = {(3, 0, 0): "air", (3, -1, 0): "grass_block", (-3, 1, 0): "oak_planks", (0, 0, 2): "clay"}
            assert all(game.has_block(*place, block) for place, block in kept.items())
    finally:
        game.api.delete(area)


played, test_story = story.as_tests()
