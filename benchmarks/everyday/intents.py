"""For each intent, the scene in which its line is typed, and what the server must show afterwards.

Intents with items end in a list such as `16 torch, some bread, all dirt`.
"""

import math
import re
import time
from collections import Counter
from collections.abc import Callable
from functools import partial

from benchmarks.everyday.stage import ANDY, BEA, BED, CHEST, GAME, ROBIN, STARTS, Scene
from benchmarks.orders.playing import comes_true
from minehive_proto.agents.command_text import WrittenCommand
from minehive_runtime.commands.catalogue import only_asks

SECONDS = 20
GOAL_SECONDS = 60
WATCH_SECONDS = 2
SPARE = 3
ODDS_AND_ENDS = {"feather": 5, "bone": 7}
MATERIALS = dict.fromkeys(("oak_planks", "cobblestone", "stone", "dirt", "oak_log"), 192) | {"oak_door": 2, "glass": 32}
FURNITURE = {"glass_pane": 32, "oak_stairs": 128, "oak_slab": 64, "torch": 16, "white_bed": 1, "chest": 2}

Amounts = dict[str, str]


def play(scene: Scene, intent: str, line: str) -> bool:
    found = re.fullmatch(r"(\D+?)(?: ((?:\d+|some|all) .+))?", intent)
    assert found, intent
    amounts = {item: count for count, item in (part.split() for part in (found[2] or "").split(",") if part)}
    return _INTENTS[found[1]](scene, line, amounts)


def _come(scene: Scene, line: str, _: Amounts) -> bool:
    scene.say(line)
    return _awaited(scene, lambda: _is_with_robin(scene, ANDY))


def _follow(scene: Scene, line: str, _: Amounts) -> bool:
    has_come = _come(scene, line, {})
    scene.move(ROBIN, (8, 0, -10))
    return has_come and comes_true(lambda: _is_with_robin(scene, ANDY), SECONDS)


def _halt(bots: list[str], scene: Scene, line: str, _: Amounts) -> bool:
    scene.move(ROBIN, (2, 0, 0))
    scene.move(BEA, (2, 0, -2))
    for bot in bots:
        scene.robin.say(f'{bot} !followPlayer("{ROBIN}", 3)')
        comes_true(lambda bot=bot: scene.game.agent(bot)["action"] == "!followPlayer", SECONDS)
    scene.say(line)
    comes_true(lambda: all(scene.game.agent(bot)["action"] != "!followPlayer" for bot in bots), 2 * WATCH_SECONDS)
    scene.move(ROBIN, (14, 0, 0))
    time.sleep(WATCH_SECONDS)
    return all(scene.game.position(bot)[0] < 5 for bot in bots)


def _give(scene: Scene, line: str, amounts: Amounts) -> bool:
    stock = _stock(amounts)
    scene.game.give(ANDY, **ODDS_AND_ENDS | stock)
    scene.say(line)
    return _awaited(scene, lambda: _is_exactly(scene.held_by(ROBIN), amounts, stock))


def _get(holders: tuple[str, ...], scene: Scene, line: str, amounts: Amounts) -> bool:
    """The items lie in a shared chest, since what is measured is the reading and not the mining."""
    stock = _stock(amounts, 80)
    scene.is_spoilt = True  # the bots remember what a chest held
    scene.put_chest(ODDS_AND_ENDS | stock)
    area = {"kind": "shared", "low": scene.place(CHEST), "high": scene.place(CHEST)}
    scene.game.api.put("/v1/areas/store", json=area).raise_for_status()
    time.sleep(1.2)  # areas reach a bot with its next heartbeat
    scene.say(line)
    return _awaited(scene, lambda: _is_exactly(scene.held_by(*holders), amounts, stock), GOAL_SECONDS)


def _put_away(scene: Scene, line: str, amounts: Amounts) -> bool:
    amounts = amounts or dict.fromkeys([*ODDS_AND_ENDS, "cobblestone", "oak_log"], "all")
    stock = _stock(amounts)
    scene.put_chest({})
    scene.game.give(ANDY, **ODDS_AND_ENDS | stock)
    scene.say(line)
    return _awaited(scene, lambda: _is_exactly(scene.in_chest(), amounts, stock))


def _build(scene: Scene, line: str, _: Amounts) -> bool:
    """Begun is enough: the server has taken five blocks from the bots, and nobody has picked them up."""
    scene.is_spoilt = True
    scene.game.give(ANDY, **MATERIALS | FURNITURE, crafting_table=1, furnace=1)
    before = scene.held_by(ANDY).total()
    scene.say(line)

    def has_begun() -> bool:
        goals = scene.goals()
        is_laid = any(
            goal["site"] and goal["status"] == "running" and sum(goal["achieved"].values()) >= 5 for goal in goals
        )
        return is_laid and scene.held_by(*STARTS).total() <= before - 5

    return _awaited(scene, has_begun, GOAL_SECONDS)


def _guard(scene: Scene, line: str, _: Amounts) -> bool:
    scene.game.give(ANDY, diamond_sword=1)
    scene.say(line)
    if not _awaited(scene, lambda: scene.game.agent(ANDY)["action"] == "!guard"):
        return False
    scene.game.rcon(f"summon minecraft:husk {scene.game.at(11, 0, 0)} {{NoAI:1b,Health:2f}}")
    return comes_true(lambda: "passed" not in scene.game.rcon("execute if entity @e[type=minecraft:husk]"), SECONDS)


def _sleep(scene: Scene, line: str, _: Amounts) -> bool:
    x, y, z = BED
    for part, cell in (("foot", BED), ("head", (x, y, z + 1))):
        scene.game.rcon(f"setblock {scene.game.at(*cell)} minecraft:red_bed[facing=south,part={part}]")
    scene.game.rcon("time set midnight")
    scene.say(line)
    return _awaited(scene, lambda: scene.game.has_block(x, y, z + 1, "red_bed[occupied=true]"))


def _where(scene: Scene, line: str, _: Amounts) -> bool:
    scene.say(line)
    place = ", ".join(map(str, scene.place(STARTS[ANDY]).values()))
    return _awaited(scene, lambda: any(place in answer for answer in scene.answers()))


def _inventory(scene: Scene, line: str, _: Amounts) -> bool:
    scene.game.give(ANDY, **ODDS_AND_ENDS)
    scene.say(line)
    return _awaited(scene, lambda: any("5 feather" in answer and "7 bone" in answer for answer in scene.answers()))


def _nothing(scene: Scene, line: str, _: Amounts) -> bool:
    scene.game.give(ANDY, bread=9, oak_log=9, cobblestone=9)
    held, goals = scene.held_by(ANDY), scene.goals()
    scene.say(line)
    time.sleep(WATCH_SECONDS)
    commands = [facts["command"] for facts in scene.facts("agent.acted") if facts["status"] != "refused"]
    return (
        all(only_asks(WrittenCommand(command, [])) for command in commands)
        and [goal["id"] for goal in scene.goals()] == [goal["id"] for goal in goals]
        and not any((scene.game.agent(bot)["action"] or "").startswith("!") for bot in (ANDY, BEA))
        and math.dist(scene.game.position(ANDY), (0.5, 0, 0.5)) < 1
        and scene.held_by(ANDY) == held
    )


def _awaited(scene: Scene, condition: Callable[[], bool], seconds: float = SECONDS) -> bool:
    """A line that no bot has taken up soon is not waited for to the end."""

    def is_busy() -> bool:
        goals = scene.goals()
        return bool(scene.game.agent(ANDY)["action"]) or any(goal["status"] in ("queued", "running") for goal in goals)

    deadline = time.monotonic() + seconds
    while not comes_true(condition, 4 * WATCH_SECONDS):
        if not is_busy() or time.monotonic() > deadline:
            return comes_true(condition, WATCH_SECONDS)
    return True


def _is_with_robin(scene: Scene, bot: str) -> bool:
    return math.dist(scene.game.position(bot), scene.game.position(ROBIN)) <= 4.5


def _stock(amounts: Amounts, plenty: int = 20) -> dict[str, int]:
    """More than is asked for, so that too many show."""
    return {
        item: int(count) + SPARE if count.isdigit() else SPARE if GAME.stack_size(item) == 1 else plenty
        for item, count in amounts.items()
    }


def _is_exactly(held: Counter[str], amounts: Amounts, stock: dict[str, int]) -> bool:
    def fits(item: str, count: str) -> bool:
        return held[item] > 0 if count == "some" else held[item] == (stock[item] if count == "all" else int(count))

    return held.keys() == amounts.keys() and all(fits(item, count) for item, count in amounts.items())


_INTENTS: dict[str, Callable[[Scene, str, Amounts], bool]] = {
    "come": _come,
    "follow": _follow,
    "stay": partial(_halt, [ANDY]),
    "stop": partial(_halt, [ANDY]),
    "stop all": partial(_halt, [ANDY, BEA]),
    "give": _give,
    "get": partial(_get, (ANDY, ROBIN)),
    "make": partial(_get, (ANDY, ROBIN)),
    "fetch": partial(_get, (ROBIN,)),
    "put away": _put_away,
    "build": _build,
    "guard": _guard,
    "sleep": _sleep,
    "where": _where,
    "inventory": _inventory,
    "nothing": _nothing,
}
