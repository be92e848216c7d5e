"""A building's dry run: its materials, what cannot be got, how long it takes, and a picture."""

import asyncio
import base64
from collections import Counter
from collections.abc import Mapping

from minehive_coop.crew import Crew
from minehive_coop.hive.building import round_steps, substitutes
from minehive_coop.hive.building.materials import WORTH_CHESTS
from minehive_coop.hive.execution.item_goal import NO_BOT_TO_PLAN_FOR, outlook_for
from minehive_coop.hive.execution.planning import Outlook, find_plan
from minehive_coop.hive.intake.previews import as_preview
from minehive_coop.hive.knowledge import access
from minehive_coop.hive.progress.wants import Want
from minehive_coop.hive.records.goal_rows import GoalDraft
from minehive_coop.solver import Solver
from minehive_game.block_states import item_for
from minehive_game.buildings import cells
from minehive_game.buildings.alterations import in_block
from minehive_game.buildings.cells import Cells
from minehive_planner.availability import hard_to_get, without_a_way
from minehive_planner.problem import ALL_LOADS, Impossible, Plan
from minehive_proto.basics import OVERWORLD, Items, sum_up_items
from minehive_proto.hive.goals import Preview
from minehive_store.database import Database


async def building_preview(database: Database, crew: Crew, solver: Solver, draft: GoalDraft, refusal: str) -> Preview:
    assert draft.terms.blueprint
    if draft.terms.takes_any_wood and (woods := await outlook_for(database, crew, draft, Want(substitutes.ALL_PLANKS))):
        game = woods.team.game
        blueprint = substitutes.in_wood_at_hand(draft.terms.blueprint, woods.seen.values(), woods.known, game)
        terms = draft.terms.model_copy(update={"blueprint": blueprint})
        draft = draft.model_copy(update={"terms": terms, "wanted": cells.materials(blueprint, game)})
    assert draft.terms.blueprint
    blocks = await asyncio.to_thread(cells.blocks_of, draft.terms.blueprint)
    outlook = None if refusal else await _outlook(database, crew, draft, blocks)
    if not outlook:
        preview = as_preview(draft, Impossible(missing={}, reason=refusal or NO_BOT_TO_PLAN_FOR))
    elif all(view.is_creative for view in outlook.seen.values()):
        preview = as_preview(draft, Plan(steps=[], holder=None, estimate_seconds=0))
    else:
        if draft.terms.stand_ins:
            draft, blocks = await asyncio.to_thread(_with_stand_ins, draft, blocks, outlook)
        preview = await _planned(solver, draft, blocks, outlook)
    shown = {
        "picture": await asyncio.to_thread(_picture, blocks),
        "laying_seconds": round_steps.laying_seconds(blocks, len(draft.team)),
    }
    return preview.model_copy(update=shown)


async def _outlook(database: Database, crew: Crew, draft: GoalDraft, blocks: Cells) -> Outlook | None:
    outlook = await outlook_for(database, crew, draft, Want(draft.wanted))
    if not (outlook and draft.terms.stand_ins):
        return outlook
    candidates = substitutes.candidates({state.name for state in blocks.values()}, outlook.team.game)
    return await outlook_for(database, crew, draft, Want(candidates | draft.wanted))


def _at_hand(outlook: Outlook) -> Counter[str]:
    held = [view.inventory for view in outlook.seen.values()] + [chest.contents or {} for chest in outlook.known.chests]
    return sum(map(Counter, held), Counter[str]())


def _stand_ins(draft: GoalDraft, blocks: Cells, items: Mapping[str, object], outlook: Outlook) -> dict[str, str]:
    names = {state.name for state in blocks.values() if item_for(state.name) in items}
    return substitutes.chosen(names, items, outlook.known, outlook.team.game, draft.terms.dimension or OVERWORLD)


def _with_stand_ins(draft: GoalDraft, blocks: Cells, outlook: Outlook) -> tuple[GoalDraft, Cells]:
    """What there is of a material goes into its lowest cells."""
    assert draft.terms.blueprint
    game, left = outlook.team.game, _at_hand(outlook)
    hard = hard_to_get(Counter(draft.wanted) - left, game, draft.terms.dimension or OVERWORLD)
    swaps, halves = _stand_ins(draft, blocks, hard, outlook), cells.second_halves(blocks)
    spots = []
    for spot in sorted(
        {s for s, state in blocks.items() if state.name in swaps} - {*halves.values()}, key=lambda s: s[1]
    ):
        left.subtract(cells.items_for([blocks[spot]]))
        if left[item_for(blocks[spot].name)] < 0:
            spots.append(spot)
    told = substitutes.told(Counter(blocks[spot].name for spot in spots), swaps, hard)
    spots += [halves[spot] for spot in spots if spot in halves]
    changes = {spot: in_block(blocks[spot], swaps[blocks[spot].name], game) for spot in spots}
    blueprint = cells.changed(draft.terms.blueprint, changes)
    terms = draft.terms.model_copy(update={"blueprint": blueprint, "departures": draft.terms.departures + told})
    return draft.model_copy(update={"terms": terms, "wanted": cells.materials(blueprint, game)}), {**blocks, **changes}


async def _planned(solver: Solver, draft: GoalDraft, blocks: Cells, outlook: Outlook) -> Preview:
    game, dimension = outlook.team.game, draft.terms.dimension or OVERWORLD
    lacking = Counter(draft.wanted) - _at_hand(outlook)
    hard, never = hard_to_get(lacking, game, dimension), without_a_way(lacking, game, dimension)
    is_large = lacking.total() >= WORTH_CHESTS
    items: Items = lacking - Counter(never) if is_large else Counter(draft.wanted) - Counter(never)
    want = Want(items, loads=ALL_LOADS) if is_large else Want(items, spread=True)
    answer = await find_plan(solver, want, outlook) if items else Plan(steps=[], holder=None, estimate_seconds=0)
    preview = as_preview(draft, answer)
    remarks = [f"{sum_up_items(never)} cannot be got, and would be left out."] * bool(never) + [preview.reason]
    if (
        isinstance(answer, Plan)
        and draft.terms.stand_ins
        and (later := _stand_ins(draft, blocks, answer.rest, outlook))
    ):
        remarks.append(f"If too little is found: {', '.join(f'{new} for {old}' for old, new in later.items())}.")
    if never or isinstance(answer, Impossible):
        remarks.append(access.advice_on(outlook.known))
    update = {
        "possible": preview.possible and not never,
        "reason": " ".join(filter(None, remarks)),
        "missing": preview.missing | never,
        "hard_to_get": hard,
    }
    return preview.model_copy(update=update)


def _picture(blocks: Cells) -> str | None:
    # numpy takes 15 MB, and most swarms never ask for a picture.
    from minehive_game.buildings.picture import picture_of

    return base64.b64encode(picture_of(blocks)).decode() if blocks else None
