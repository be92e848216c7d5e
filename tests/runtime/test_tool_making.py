"""A bot whose last pickaxe wears out, with made-up senses."""

from collections import Counter

import pytest

from minehive_runtime.body_link.arbiter import Rank
from minehive_runtime.modes.tool_making import crafts_for
from tests.runtime.test_modes import HERE, Rig, seen

READY = {"stick": 2, "crafting_table": 1, "cobblestone": 3}


@pytest.mark.parametrize(
    ("held", "made"),
    [
        (READY, "stone_pickaxe"),
        (
            {"stripped_oak_log": 1, "birch_log": 1, "cobblestone": 1, "cobbled_deepslate": 2},
            "oak_planks stick birch_planks crafting_table stone_pickaxe",
        ),
        ({"oak_planks": 5, "cobblestone": 2}, "stick wooden_pickaxe"),
        ({"oak_planks": 4, "cobblestone": 2}, ""),
        ({"stick": 1, "cobblestone": 64}, ""),
    ],
)
def test_it_is_made_of_what_the_bot_carries(held, made):
    left, crafts = Counter(held), crafts_for(Counter(held))
    assert [craft.item for craft in crafts] == made.split()
    for craft in crafts:
        assert Counter(craft.spends) <= left
        left = left - Counter(craft.spends) + Counter(craft.gains)


@pytest.mark.parametrize(
    ("rank", "senses", "skill"),
    [
        (Rank.STEP, {"inventory": READY}, "place"),
        (Rank.STEP, {"inventory": {"oak_log": 2}}, "collect"),
        (Rank.STEP, {"inventory": {"cobblestone": 9}}, None),
        (Rank.STEP, {"inventory": READY, "pickaxe_spent": False}, None),
        (Rank.STEP, {"inventory": READY, "monsters": [seen("zombie", 7)]}, None),
        (Rank.ORDER, {"inventory": READY}, None),
        (Rank.ORDER, {"inventory": READY | {"oak_planks": 2}}, "craft"),
    ],
)
async def test_only_a_step_of_the_goal_spends_the_sticks_of_that_goal(rank, senses, skill):
    rig = Rig(reserved={"stick"}, profile={"cowardice": False, "self_defense": False})
    job = await rig.start("surface", rank=rank)
    await rig.sense(**{"pickaxe_spent": True, "position": HERE} | senses)
    await rig.tick()
    assert rig.skills[1:] == ([skill] if skill else [])
    job.cancel()
