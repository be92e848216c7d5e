"""The tools and blocks for area work, and what takes the place of those that cannot be had."""

import math
import re
from collections import Counter
from collections.abc import Mapping

from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.execution.item_goal import ItemGoal, obtain
from minehive_coop.hive.execution.planning import find_plan
from minehive_coop.hive.progress.wants import Want
from minehive_game.data import GameData
from minehive_planner.problem import Plan
from minehive_proto.agents.messages import Observation
from minehive_proto.basics import Items
from minehive_proto.world.land_jobs import LandJob

# What would take longer than this, or a search, is not at hand.
AT_HAND_SECONDS = 300
# For each bot. With fewer blocks, the hand is quicker than making the tool.
WORTH_A_TOOL = {"shovel": 30, "axe": 15}
WORTH_STONE = 12
MOST_TOOLS = 3
_TIERS = ("wooden", "stone", "iron", "diamond")
_WOODS = ("oak", "birch", "spruce", "acacia", "dark_oak", "jungle", "mangrove", "cherry")
_LIKE = {
    r"grass_block|podzol|mycelium|(coarse|rooted)_dirt|moss_block|mud|clay|gravel|(red_)?sand|snow_block": ("dirt",),
    r"(deepslate_\w+_ore|deepslate|tuff)": ("cobbled_deepslate", "cobblestone"),
    r"\w+_ore|granite|diorite|andesite|calcite|\w*sandstone|\w*terracotta": ("stone", "cobblestone"),
    "stone": ("cobblestone",),
}


def stand_ins(item: str, job: LandJob) -> tuple[str, ...]:
    """In their order. There are none for a block that was asked for by name."""
    if job.kind == "undo":
        return next((like for names, like in _LIKE.items() if re.fullmatch(names, item)), ())
    if job.block:
        return ()
    if item.startswith("oak_fence"):
        return tuple(item.replace("oak", wood) for wood in _WOODS[1:])
    return {"cobblestone": ("cobbled_deepslate", "dirt"), "dirt": ("cobblestone",)}.get(item, ())


def is_optional(item: str, job: LandJob) -> bool:
    """Whether the work is done without it, rather than searched for."""
    if job.kind == "undo":
        return item not in ("dirt", "cobblestone")
    return (job.kind, item) in (("tunnel", "torch"), ("field", "water_bucket"))


def can_harvest(block: str, view: Observation, game: GameData) -> bool:
    tools = game.harvest_tools(block) if block in game.blocks else ()
    # A snowball is not worth a shovel.
    return view.is_creative or block == "snow" or not tools or not view.inventory.keys().isdisjoint(tools)


def tools_for(blocks: Counter[str], bots: Mapping[str, Observation], game: GameData) -> dict[str, Items]:
    """What each bot lacks for its share of the digging. The first also sees to the ores that need a better pickaxe."""
    work = Counter[str]()
    for block, count in blocks.items():
        facts = game.blocks.get(block)
        if facts and facts.hardness > 0.2:
            work[facts.material.rpartition("/")[2]] += count
    each = {kind: count / len(bots) for kind, count in work.items()}
    tier = "stone" if each.get("pickaxe", 0) >= WORTH_STONE else "wooden"
    kinds = [kind for kind, least in WORTH_A_TOOL.items() if each.get(kind, 0) >= least]
    kinds += ["pickaxe"] * (each.get("pickaxe", 0) >= 2)
    lacking: dict[str, Counter[str]] = {bot: Counter() for bot, view in bots.items() if not view.is_creative}
    for bot, tools in lacking.items():
        for kind in kinds:
            if not any(item.endswith(f"_{kind}") for item in bots[bot].inventory):
                tool = f"{tier}_{kind}"
                tools[tool] = min(MOST_TOOLS, math.ceil(each[kind] / game.items[tool].durability))
    too_hard = [block for block in blocks if not any(can_harvest(block, view, game) for view in bots.values())]
    for block in too_hard:
        able = game.harvest_tools(block)
        if not any(tools.keys() & set(able) for tools in lacking.values()):
            lacking[min(lacking)][next((t for tier in _TIERS for t in able if t.startswith(tier)), able[0])] = 1
    return {bot: dict(tools) for bot, tools in lacking.items() if tools}


async def is_at_hand(goal_run: GoalRun, want: Want) -> bool:
    outlook = await ItemGoal(goal_run, want).survey()
    plan = outlook and await find_plan(goal_run.solver, want, outlook)
    return isinstance(plan, Plan) and plan.estimate_seconds <= AT_HAND_SECONDS


async def equip(goal_run: GoalRun, shares: Mapping[str, Items]) -> str:
    """Gives what went wrong, if anything. What needs iron is got only if that is at hand."""
    reason = ""
    for is_dear in (False, True):
        parts = {
            bot: {item: n for item, n in items.items() if item.startswith(("iron", "diamond")) == is_dear}
            for bot, items in shares.items()
        }
        parts = {bot: items for bot, items in parts.items() if items}
        want = Want(dict(sum(map(Counter, parts.values()), Counter[str]())), shares=parts)
        if parts and is_dear and not await is_at_hand(goal_run, want):
            reason = f"The bots have no {min(want.items)}, and know no quick way to one."
        elif parts and (ending := await obtain(goal_run, want)).status != "done":
            reason = ending.reason
    return reason
