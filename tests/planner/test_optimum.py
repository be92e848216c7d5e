"""Two classes of small cases, in which every plan can be tried. They share only the time model with the planner."""

import math
import random
from functools import cache
from itertools import permutations, product

from minehive_game.data import load
from minehive_planner import timing
from minehive_planner.solve import plan
from tests.planner.scenes import at, deposit, problem

GAME = load("1.21.4")


def standing(task, places):
    workers = [
        worker.model_copy(update={"position": place}) for worker, place in zip(task.workers, places, strict=True)
    ]
    return task.model_copy(update={"workers": workers})


def quickest_crafting(planks, needed, holder):
    """Every sequence of hand-overs among bots that stand together, and then one craft by any of them."""

    @cache
    def finish(held, free_at):
        ends = [
            start + timing.CRAFT_SECONDS + timing.GIVE_SECONDS * (holder not in (None, bot))
            for bot, start in enumerate(free_at)
            if held[bot] >= needed
        ]
        for giver, taker in permutations(range(len(held)), 2):
            end = max(free_at[giver], free_at[taker]) + timing.GIVE_SECONDS
            for count in range(1, held[giver] + 1) if end < len(held) * timing.GIVE_SECONDS else ():
                moved = tuple(n - count * (bot == giver) + count * (bot == taker) for bot, n in enumerate(held))
                ends.append(finish(moved, tuple(end if bot in (giver, taker) else t for bot, t in enumerate(free_at))))
        return min(ends, default=math.inf)

    return finish(planks, (0.0,) * len(planks))


def test_one_craft_from_what_up_to_four_bots_hold_matches_the_optimum():
    cases = [held for bots in (2, 3, 4) for held in product(range(4), repeat=bots) if 4 <= sum(held) <= 5]
    for held, holder in product(cases, (None, 0)):
        task = problem({"crafting_table": 1}, *({"oak_planks": n} for n in held))
        task = standing(task.model_copy(update={"holder": None if holder is None else "Bot0"}), [at(0, 0)] * len(held))
        found = plan(task, GAME)
        assert found.lower_bound_seconds <= found.estimate_seconds == quickest_crafting(held, 4, holder), (held, holder)


def test_up_to_three_bots_filling_a_chest_from_one_patch_match_the_optimum():
    for rng in map(random.Random, range(40)):
        places = [at(rng.randint(-30, 30), rng.randint(-30, 30)) for _ in range(rng.randint(1, 3))]
        patch, chest, count = deposit("sand", 100), at(rng.randint(10, 30), 0), rng.randint(1, 12)
        rest = timing.walk_seconds(patch.position, chest) + timing.WINDOW_SECONDS
        each = timing.block_seconds("sand", None, GAME)
        optimum = min(
            max(timing.walk_seconds(place, patch.position) + n * each + rest for place, n in pairs if n)
            for split in product(range(count + 1), repeat=len(places))
            if sum(split) == count and (pairs := zip(places, split, strict=True))
        )
        found = plan(
            standing(problem({"sand": count}, *[{}] * len(places), deposits=[patch], chest=chest), places), GAME
        )
        assert math.isclose(found.estimate_seconds, optimum, abs_tol=0.011)
        assert 0 < found.lower_bound_seconds <= optimum
