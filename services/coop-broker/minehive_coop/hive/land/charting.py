"""Has the bots read the land, and draws a job's blueprint from it."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from minehive_coop.crew import Crew, Team
from minehive_coop.hive.records import land_rows, site_rows
from minehive_coop.hive.records.goal_rows import GoalDraft
from minehive_coop.hive.records.land_rows import Deed
from minehive_game.block_states import matches
from minehive_game.buildings import cells
from minehive_game.buildings.cells import EMPTY, Cells, blueprint_in_one_piece, cells_between, corners_of
from minehive_game.buildings.design import Design
from minehive_game.buildings.finishing import touch_for
from minehive_game.data import GameData
from minehive_game.land import drawing, undoing
from minehive_game.land.drawing import Sketch
from minehive_game.land.survey import Land, around
from minehive_game.spots import Spot
from minehive_game.words.goals import BadGoal
from minehive_proto.agents.messages import Member
from minehive_proto.basics import Items
from minehive_proto.faults import Fault
from minehive_proto.hive.goals import SHORT_ID, Terms
from minehive_proto.world.block_states import AIR
from minehive_proto.world.blueprints import Blueprint
from minehive_proto.world.land_jobs import CHEST_JOBS, LandJob
from minehive_store.database import Database


@dataclass(frozen=True)
class Chart:
    terms: Terms
    """With no blueprint if all is as it should be already."""
    wanted: Items
    before: Blueprint | None = None


class OutOfView(Exception):
    def __init__(self, spots: Sequence[Spot]) -> None:
        self.middle = sorted(spots)[len(spots) // 2]


async def drawn_draft(database: Database, crew: Crew, draft: GoalDraft) -> tuple[GoalDraft, str]:
    """With its blueprint as of now, and why it is refused, if so. Its executor draws it afresh. Raises Fault."""
    job = draft.terms.land
    if not job or job.kind in CHEST_JOBS:
        return draft, ""
    if job.kind == "undo":
        async with database.transaction() as connection:
            deed = await land_rows.to_undo(connection, job.undoes)
        draft = draft.model_copy(update={"terms": _for_undoing(draft.terms, deed)})
    with suppress(Fault, OutOfView):  # the executor goes there
        roster = await crew.roster()
        online = [m for m in await crew.within(draft.terms.dimension, roster.members) if m.state == "online"]
        if online and roster.version:
            try:
                drawn = await chart(database, crew, Team(online, roster.version), draft.id, draft.terms)
            except BadGoal as why:
                return draft, refusal(why)
            terms = drawn.terms.model_copy(update={"to_dig_out": None})
            return draft.model_copy(update={"terms": terms, "wanted": drawn.wanted}), ""
    return draft, ""


def refusal(why: BadGoal) -> str:
    return f"Nothing is done: {why}."


async def chart(database: Database, crew: Crew, team: Team, goal: str, terms: Terms) -> Chart:
    """Raises BadGoal and OutOfView."""
    job = terms.land
    assert job
    async with database.transaction() as connection:
        others = await site_rows.others(connection, goal, terms.dimension)
        deed = await land_rows.to_undo(connection, job.undoes) if job.kind == "undo" else None
    drawn, seen = await (_undoing(crew, team, deed) if deed else _drawing(crew, team, job))
    changing = {spot: state for spot, state in drawn.cells.items() if not matches(state, seen[spot])}
    update: dict[str, object] = {"blueprint": None, "to_dig_out": [], "departures": drawn.departures}
    if not changing:
        return Chart(terms.model_copy(update=update), {})
    for id, other in others.items():
        if not cells_between(other, *corners_of(changing)).keys().isdisjoint(changing):
            raise BadGoal(f"goal {id[:SHORT_ID]} works there. Wait for it, or cancel it")
    dug = [
        s
        for s, state in changing.items()
        if seen[s].name not in EMPTY and (deed or state == AIR or not touch_for(state))
    ]
    # The rest of a tree that has been cut looks built, as does what an undo takes down.
    update["to_dig_out"] = [(*spot, seen[spot].name) for spot in dug if deed or seen[spot].name.endswith("_log")]

    def packed() -> Chart:
        blueprint, near = blueprint_in_one_piece(drawn.cells), {at for spot in drawn.cells for at in around(spot)}
        laid = (state for state in changing.values() if state != AIR)
        wanted = cells.items_for(laid) + Counter({AIR.name: len(dug)})
        before = blueprint_in_one_piece({spot: seen[spot] for spot in near if spot in seen})
        return Chart(terms.model_copy(update=update | {"blueprint": blueprint}), dict(wanted), before)

    return await asyncio.to_thread(packed)


def _for_undoing(terms: Terms, deed: Deed) -> Terms:
    """The undo lies where that goal did, and a line is worked backwards."""
    assert deed.terms.blueprint
    corner = deed.terms.blueprint.regions[0].corner
    was = deed.terms.land or LandJob(kind="undo", start=corner, end=corner)
    job = was.model_copy(update={"kind": "undo", "undoes": deed.id, "reverses": was.kind in ("tunnel", "bridge")})
    return terms.model_copy(update={"land": job, "dimension": deed.terms.dimension, "seed": deed.terms.seed})


async def _drawing(crew: Crew, team: Team, job: LandJob) -> tuple[Sketch, Cells]:
    land = Land(await _seen(crew, team.members, await asyncio.to_thread(drawing.window, job)), team.game)
    drawn = await asyncio.to_thread(drawing.sketch, job, land)
    near = await asyncio.to_thread(lambda: sorted({at for spot in drawn.cells for at in around(spot)}))
    survey = await crew.read_site(team.members, near, closely=True, heeds_keeping=True)
    if job.kind == "light":  # the ground of a yard may carry a torch
        survey.built = (await crew.read_site(team.members, near)).built
    safe = await asyncio.to_thread(drawing.made_safe, job, drawn, land, survey, team.game)
    return replace(safe, cells={s: state for s, state in safe.cells.items() if s in land.blocks}), land.blocks


async def _undoing(crew: Crew, team: Team, deed: Deed) -> tuple[Sketch, Cells]:
    before, planned = await asyncio.to_thread(_touched, deed, team.game)
    if len(planned) > drawing.MAX_CHANGES:
        raise BadGoal(
            f"that goal changed {len(planned):,} blocks, and an undo takes back {drawing.MAX_CHANGES:,} at most"
        )
    now = await crew.read_site(team.members, await asyncio.to_thread(undoing.to_survey, planned))
    if unseen := [spot for spot in planned if spot not in now.blocks]:
        raise OutOfView(unseen)
    close = await crew.read_site(team.members, list(planned), closely=True, heeds_keeping=True)
    now.barred, now.tenanted = close.barred, close.tenanted
    was = deed.terms.land
    return await asyncio.to_thread(
        undoing.undoing, before, planned, now, was, team.game, was_done=deed.was_done
    ), now.blocks


def _touched(deed: Deed, game: GameData) -> tuple[Cells, Cells]:
    assert deed.terms.blueprint
    before = {spot: state for part in deed.before for spot, state in cells.cells_of(part).items()}
    return before, undoing.touched(before, Design(cells.cells_of(deed.terms.blueprint)).cells, game)


async def _seen(crew: Crew, members: Sequence[Member], spots: list[Spot]) -> Cells:
    """Below the world's floor there is nothing to see."""
    blocks = (await crew.read_site(members, spots)).blocks
    columns = {(x, z) for x, _, z in blocks}
    if unseen := [spot for spot in spots if (spot[0], spot[2]) not in columns]:
        raise OutOfView(unseen)
    return blocks
