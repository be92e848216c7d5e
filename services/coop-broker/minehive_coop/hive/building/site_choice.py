"""Where a building goes: on a free site that the hive chooses, or on a given one that holds nothing built."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.crew import Crew
from minehive_coop.hive.records import site_rows
from minehive_coop.hive.records.goal_rows import GoalDraft
from minehive_game.block_states import matches
from minehive_game.buildings.cells import cells_between, cells_of, corners_of
from minehive_game.buildings.design import Design
from minehive_game.buildings.footprint import are_within, box_of, doorways_of, moved_to
from minehive_game.buildings.obstacles import (
    SiteSurvey,
    against_changing,
    describe_blocks,
    describe_harm,
    obstacles,
    surroundings,
)
from minehive_game.buildings.sections import sections_of
from minehive_game.spots import position_of
from minehive_proto.agents.messages import Member
from minehive_proto.basics import Position
from minehive_proto.faults import Fault
from minehive_proto.hive.goals import SHORT_ID, Terms
from minehive_proto.skills.sites import SiteSearch
from minehive_proto.world.block_states import AIR
from minehive_proto.world.blueprints import Blueprint
from minehive_store.database import Database

# Where the hive chooses the site, a foundation is no deeper.
FOOTING_DEPTH = 3
HOW_TO_FORCE = (
    'Choose another place, or allow it: end the goal with the word "force" (--force on the command line, '
    '"force": true over REST).'
)
HOW_TO_PLACE = 'Ask elsewhere, make it smaller, or name a place, as in "a hut at 10 64 -3".'
TOO_LARGE_TO_PLACE = "The bots cannot look over a site for so large a building. Name its corner, as with --at 10,64,-3."


@dataclass(frozen=True)
class Sited:
    terms: Terms
    refusal: str = ""


@asynccontextmanager
async def site_held(
    database: Database, crew: Crew, draft: GoalDraft
) -> AsyncIterator[tuple[AsyncConnection, GoalDraft, str]]:
    """As `site_draft`, with a transaction to store the goal in before any other can take its site."""
    while True:
        sited, refusal = await site_draft(database, crew, draft)
        async with database.transaction() as connection:
            if await site_rows.is_still_free(connection, sited.id, sited.terms):
                yield connection, sited, refusal
                return


async def site_draft(database: Database, crew: Crew, draft: GoalDraft) -> tuple[GoalDraft, str]:
    """With its site, and why it is refused, if so. What no bot can see yet is left to the goal's executor."""
    terms = draft.terms
    if terms.land or not terms.blueprint:
        return draft, ""
    async with database.transaction() as connection:
        others = await site_rows.others(connection, draft.id, terms.dimension)
    sited = Sited(terms)
    with suppress(Fault):  # a bot has just left or moved
        members = await crew.within(terms.dimension, (await crew.roster()).members)
        online = sorted((m for m in members if m.state == "online"), key=lambda m: m.name not in draft.team)
        if terms.near:
            sited = await choose_site(crew, online, terms, others)
        elif len(sections_of(terms.blueprint)) > 1:  # the bots have to walk round it
            box = box_of(terms.blueprint)
            rival = next((id for id, other in others.items() if are_within(box, box_of(other), 0)), None)
            sited = Sited(terms, _taken_by(rival, box.low) if rival and not terms.force else "")
        else:
            design = Design(cells_of(terms.blueprint))
            survey = await survey_site(crew, online, design, terms.blueprint)
            sited = Sited(terms, await asyncio.to_thread(objection, design, survey, others, force=terms.force))
    return draft.model_copy(update={"terms": sited.terms}), sited.refusal


async def choose_site(crew: Crew, members: Sequence[Member], terms: Terms, others: Mapping[str, Blueprint]) -> Sited:
    """The terms still have no site if none of the bots sees the place."""
    assert terms.blueprint
    assert terms.near
    size = box_of(terms.blueprint).size
    if len(sections_of(terms.blueprint)) > 1:
        return Sited(terms.model_copy(update={"has_site": False}), TOO_LARGE_TO_PLACE)
    doorways, taken = doorways_of(terms.blueprint), [box_of(other) for other in others.values()]
    bots = [member.name for member in (await crew.roster()).members]
    reports = await crew.reports(members)
    distances = {each.name: at.distance_to(terms.near) for each in reports if (at := each.vitals.position)}
    unsited = terms.model_copy(update={"has_site": False})
    for member in sorted((m for m in members if m.name in distances), key=lambda m: distances[m.name]):
        search = SiteSearch(agent=member.ref, near=terms.near, size=size, doorways=doorways, taken=taken, bots=bots)
        search = search.model_copy(update={"drop": FOOTING_DEPTH * terms.gets_footing})
        found = await crew.find_site(member, search)
        if found.corner:
            moved = moved_to(terms.blueprint, found.corner)
            return Sited(terms.model_copy(update={"blueprint": moved, "has_site": True}))
        if found.is_in_view:
            return Sited(unsited, f"{found.reason} {HOW_TO_PLACE}")
    return Sited(unsited)


async def survey_site(crew: Crew, members: Sequence[Member], design: Design, whole: Blueprint) -> SiteSurvey:
    """What stands in the other sections of the whole is judged with those."""
    survey = await crew.read_site(members, await asyncio.to_thread(surroundings, design.cells), closely=True)
    if outside := dict.fromkeys(survey.built.difference(design.cells), AIR):
        survey.built -= outside.keys() & cells_between(whole, *corners_of(outside)).keys()
    return survey


def objection(design: Design, survey: SiteSurvey, others: Mapping[str, Blueprint], *, force: bool) -> str:
    """Why the building must not go up there. Empty if it may."""
    opening = f"Nothing is built at {position_of(design.low)}:"
    if rule := against_changing(design.cells, survey):
        return f"{opening} {rule}. Choose another place, or change the areas, which hold even when a goal is forced."
    if force:
        return ""
    if found := obstacles(design.cells, survey):
        return f"{opening} it would {describe_harm(found)}. {HOW_TO_FORCE}"
    if rival := next((id for id, other in others.items() if _would_spoil(design, other)), None):
        return _taken_by(rival, position_of(design.low))
    return ""


def _taken_by(goal: str, corner: Position) -> str:
    return (
        f"Nothing is built at {corner}: goal {goal[:SHORT_ID]} builds there. Choose another place, or cancel that goal."
    )


def objection_to_adding(design: Design, survey: SiteSurvey) -> str:
    """What digs nothing out could still wall in, bury or block what somebody has built."""
    found = obstacles(design.cells, survey)
    inside = {each.spot: each.name for each in found if each.harm == "dig out"}
    around = [each for each in found if each.harm in ("bury", "block")]
    harm = f"wall in {describe_blocks(inside)}" if inside else describe_harm(around)
    why = against_changing(design.cells, survey) or (harm and f"it would {harm}")
    return why and f"Nothing is built at {position_of(design.low)}: {why}. Name another place."


def _would_spoil(design: Design, other: Blueprint) -> bool:
    if not are_within(design.box, box_of(other), 0):
        return False
    shared = cells_between(other, design.low, design.high)
    return any(state != AIR and not matches(state, design.cells.get(spot, state)) for spot, state in shared.items())
