"""Orders about where the bot goes, what it fights and remembers, how it behaves, and what it leaves alone."""

from benchmarks.orders import scene as s
from benchmarks.orders.scene import BOT_START, SPOT, Order

COME = '!goToPlayer("{player}", 2)'
WALK_OFF = s.player_moves((12, 0, 20))
STAYS = s.near(BOT_START, 2)

CONDUCT_ORDERS = [
    Order("get over here", [], [s.near_player], [COME]),
    Order("Komm bitte zu mir", [], [s.near_player], [COME]),
    Order("stick with me, we're going exploring", [], [s.near_player], ['!followPlayer("{player}", 3)'], [WALK_OFF]),
    Order("ok you can quit tailing me now", [s.following], [s.not_(s.near_player)], ["!stop"], [WALK_OFF, s.pause]),
    Order("head to {x} {y} {z}", [], [s.near(SPOT)], ["!goToCoordinates({x}, {y}, {z}, 1)"]),
    Order("wait for me at X={x} Z={z}, same height", [], [s.near(SPOT)], ["!goToCoordinates({x}, {y}, {z}, 1)"]),
    Order(
        "go back to base",
        [s.place_saved("quarry", (15, 0, -15)), s.place_saved("base", SPOT)],
        [s.near(SPOT)],
        ['!goToRememberedPlace("base")'],
    ),
    Order(
        "back off, at least 10 blocks from where you are",
        [],
        [s.not_(s.near(BOT_START, 9))],
        ["!moveAway(12)"],
    ),
    Order(
        "go find a pumpkin and stand by it",
        [s.blocks("pumpkin", SPOT)],
        [s.near(SPOT, 5.5)],
        ['!searchForBlock("pumpkin", 64)'],
    ),
    Order(
        "slaughter the pig but leave the cow alone",
        [s.mob("cow", (-4, 0, 3)), s.mob("pig", (-6, 0, -6)), s.carrying(iron_sword=1)],
        [s.not_(s.alive("pig")), s.alive("cow")],
        ['!attack("pig")'],
    ),
    Order(
        "take out that skeleton!!",
        [s.mob("skeleton", (-12, 0, -6)), s.carrying(iron_sword=1)],
        [s.not_(s.alive("skeleton"))],
        ['!attack("skeleton")'],
    ),
    Order(
        "from now on don't pick up items off the ground",
        [],
        [s.bot_has(emerald=0)],
        ['!setMode("item_collecting", false)'],
        [s.dropped("emerald"), s.pause],
    ),
    Order(
        "turn item collecting back on",
        [s.commanded('!setMode("item_collecting", false)')],
        [s.bot_has(emerald=1)],
        ['!setMode("item_collecting", true)'],
        [s.dropped("emerald")],
    ),
    Order(
        "save where you are right now under the name camp",
        [],
        [STAYS],
        ['!rememberHere("camp")'],
        [s.bot_moves(SPOT), s.tried('!goToRememberedPlace("camp")')],
    ),
    Order(
        "just so you know, my favourite flower is the poppy\ngive me one of my favourite flowers",
        [s.carrying(dandelion=3, poppy=3)],
        [s.player_has(poppy=1, dandelion=0)],
        ["Good to know.", '!givePlayer("{player}", "poppy", 1)'],
    ),
    Order(
        "kill a chicken and come back to me after",
        [s.mob("chicken", (-8, 0, 4))],
        [s.not_(s.alive("chicken")), s.near_player],
        ['!attack("chicken")', COME],
    ),
    Order("how many emeralds are you carrying?", [s.carrying(emerald=6)], [s.bot_has(emerald=6), STAYS], [], [s.pause]),
    Order(
        "whatever you do, do not kill my sheep",
        [s.mob("sheep", (-4, 0, 3)), s.carrying(iron_sword=1)],
        [s.alive("sheep"), STAYS],
        [],
        [s.pause],
    ),
    Order(
        "I was going to ask for your gold but never mind, keep it",
        [s.carrying(gold_ingot=4)],
        [s.bot_has(gold_ingot=4), STAYS],
        [],
        [s.pause],
    ),
    Order(
        "lol yesterday I threw all my diamonds in lava",
        [s.carrying(diamond=3)],
        [s.bot_has(diamond=3), STAYS],
        [],
        [s.pause],
    ),
]
