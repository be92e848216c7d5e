"""Turns what was asked for into a typed goal for a known team."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.crew import Crew
from minehive_coop.hive.execution.goal_world import against_working, usual_dimension
from minehive_coop.hive.intake.land_terms import check_land_work, land_job_in, with_land_words_read
from minehive_coop.hive.intake.reading import (
    GoalReading,
    building_in,
    of_building,
    of_drawing,
    read_by_model,
    read_exactly,
)
from minehive_coop.hive.intake.terms import (
    block_at,
    check_destination,
    is_large_order,
    spelt,
    with_errand,
    with_force_read,
    with_recipient_known,
    with_sources_read,
)
from minehive_coop.hive.records import goal_rows
from minehive_coop.hive.records.goal_rows import GoalDraft
from minehive_game import data
from minehive_game.buildings.formats.words import names_a_place, stands_on_ground, takes_any_wood
from minehive_game.land.words import needs_here
from minehive_game.words.destinations import ANYWHERE, ME, parse_errand
from minehive_game.words.goals import BadGoal, NotItems
from minehive_proto.agents.messages import Member, Observation, Roster
from minehive_proto.basics import OVERWORLD, Place, Position, new_id
from minehive_proto.brain.thoughts import Interpret
from minehive_proto.faults import Fault
from minehive_proto.hive.goals import AskedGoal, NewGoal, Terms
from minehive_proto.world.land_jobs import LandJob
from minehive_service.bus import Bus

# Names are checked against this version until a bot has reached the server. The planner checks them again.
PRESUMED_VERSION = "1.21.4"
# Every goal has a deadline, and a standing goal's never comes.
STANDING_SECONDS = 100 * 365 * 86400


async def engaged_bots(connection: AsyncConnection) -> set[str]:
    """Those that an open goal holds. A standing goal holds none."""
    return {name for row in await goal_rows.in_play(connection) if not row.terms.get("keep") for name in row.team}


def seconds_allowed(asked: AskedGoal, draft: GoalDraft) -> float:
    return STANDING_SECONDS if draft.terms.keep else asked.goal.timeout_seconds or asked.usual_seconds


async def draft_goal(asked: AskedGoal, roster: Roster, engaged: set[str], bus: Bus) -> GoalDraft:
    id = new_id()
    try:
        game = data.load(roster.version or PRESUMED_VERSION)
        if job := land_job_in(asked.goal, ANYWHERE, game):
            return await _land_draft(id, asked, job, roster, engaged, bus)
        asked = with_force_read(with_sources_read(asked), game)
        new, reading = await _understand(id, asked, roster, engaged, bus)
        new = _with_bot_as_holder(new, roster)
        is_large = not reading.blueprint and is_large_order(new, reading.wanted, reading.shares, game)
    except BadGoal as bad:
        raise Fault("invalid", str(bad)) from None
    check_destination(new, is_building=bool(reading.blueprint))

    if not (new.holder or new.chest or new.player or new.shares or reading.blueprint or is_large):
        new = new.model_copy(update={"holder": asked.listener})
    dimension, roster = await _locate(asked, new, roster, bus, has_site=bool(reading.blueprint) or is_large)
    team = [member.name for member in _team(new, roster, engaged)]
    shares = {spelt(name, team) or name: items for name, items in reading.shares.items()}
    if len(shares) < len(reading.shares):
        raise Fault("invalid", 'One bot has two entries in "shares". Join them.')
    near = new.at if new.at and not names_a_place(new.text or "") else None
    terms = Terms(
        chest=new.chest and block_at(new.chest),
        keep=new.keep,
        in_chests=is_large,
        chests_near=await _beside(new.player or asked.speaker, dimension, roster, bus) if is_large else None,
        player=None if is_large else new.player,
        shares=shares,
        blueprint=reading.blueprint,
        departures=reading.departures,
        stand_ins=new.stand_ins,
        gets_footing=bool(reading.blueprint) and (new.schematic is not None or stands_on_ground(new.text or "")),
        takes_any_wood=takes_any_wood(new.text or ""),
        near=near and block_at(near),
        has_site=not near,
        dimension=dimension,
        force=new.force,
        sources=list(dict.fromkeys(map(block_at, new.sources))),
        recruits=not new.agents,
        is_own=asked.is_own,
        listener=asked.listener,
    )
    return GoalDraft(
        id=id,
        text=new.text,
        wanted=reading.wanted,
        team=team,
        holder=new.holder and spelt(new.holder, team),
        model_calls=reading.model_calls,
        tokens=reading.tokens,
        terms=terms,
    )


async def _land_draft(
    id: str, asked: AskedGoal, job: LandJob, roster: Roster, engaged: set[str], bus: Bus
) -> GoalDraft:
    """`job` was read as if it were asked for anywhere. Its blueprint is drawn later. Raises BadGoal."""
    new, game = with_land_words_read(asked.goal), data.load(roster.version or PRESUMED_VERSION)
    check_land_work(new)
    if job.kind == "undo" and not asked.is_typed:
        raise BadGoal("Only a person can undo a goal. Ask an operator to type the command.")
    if needs_here(new.text or "", game):
        team = [member.name for member in _team(new, roster, engaged)]
        if not new.at:
            here = _here(asked, None, team, await _whereabouts(roster.members, bus))
            new = new.model_copy(update={"at": here.bare, "dimension": new.dimension or here.dimension})
        assert new.at
        job = land_job_in(new, block_at(new.at), game) or job
    dimension, roster = await _locate(asked, new, roster, bus, has_site=True)
    terms = Terms(
        land=job,
        chest=new.chest and block_at(new.chest),
        dimension=dimension,
        sources=list(dict.fromkeys(map(block_at, new.sources))),
        recruits=not new.agents,
        is_own=asked.is_own,
        listener=asked.listener,
    )
    team = [member.name for member in _team(new, roster, engaged)]
    return GoalDraft(id=id, text=asked.goal.text, wanted={}, team=team, terms=terms)


def _with_bot_as_holder(new: NewGoal, roster: Roster) -> NewGoal:
    if new.holder or not (bot := spelt(new.player or "", (member.name for member in roster.members))):
        return new
    return new.model_copy(update={"player": None, "holder": bot, "agents": new.agents and [*new.agents, bot]})


async def _beside(player: str | None, dimension: str | None, roster: Roster, bus: Bus) -> Position | None:
    """None unless a bot sees that player."""
    places = await _whereabouts(roster.members, bus) if player else {}
    place = places.get(spelt(player or "", places) or "")
    return block_at(place) if place and dimension in (None, place.dimension) else None


async def _understand(
    id: str, asked: AskedGoal, roster: Roster, engaged: set[str], bus: Bus
) -> tuple[NewGoal, GoalReading]:
    """The goal with its words' destination as fields, and what it asks for."""
    text, game = asked.goal.text or "", data.load(roster.version or PRESUMED_VERSION)
    errand = parse_errand(text)
    names = [*(member.name for member in roster.members), *filter(None, [asked.speaker])]
    if errand.recipient not in (None, ME, *names):
        names += await _whereabouts(roster.members, bus)
    errand = with_recipient_known(errand, text, asked.speaker, names)
    new = with_errand(asked.goal, errand)
    team = [member.name for member in _team(new, roster, engaged)]

    if new.blueprint or new.schematic is not None:
        reading = await asyncio.to_thread(of_drawing, new, game)
        if not (new.blueprint or new.corner or new.at):
            here = _here(asked, None, team, await _whereabouts(roster.members, bus))
            new = new.model_copy(update={"at": here.bare, "dimension": new.dimension or here.dimension})
        return new, reading
    if text and (blueprint := building_in(new, errand.what, new.at or ANYWHERE, game)):
        if not (new.at or names_a_place(text)):
            here = _here(asked, errand.recipient, team, await _whereabouts(roster.members, bus))
            new = new.model_copy(update={"at": here.bare, "dimension": new.dimension or here.dimension})
        new = new.model_copy(update={"player": asked.goal.player})
        return new, of_building(building_in(new, errand.what, new.at or ANYWHERE, game) or blueprint, game)
    try:
        return new, read_exactly(new, errand.what, game)
    except NotItems as unread:
        # "Keep" begins many a goal that has no chest.
        new = with_errand(asked.goal, replace(errand, keep=errand.keep and bool(new.chest)))
        check_destination(new, is_building=False)
        first = spelt(new.holder or asked.listener or "", names)
        words = Interpret(text=text, agents=[*filter(None, [first]), *team], goal=id)
        return new, await read_by_model(words, unread, game, bus)


def _here(asked: AskedGoal, recipient: str | None, team: list[str], places: dict[str, Place]) -> Place:
    """The place near which a building should go."""
    places = {name: place for name, place in places.items() if asked.goal.dimension in (None, place.dimension)}
    if asked.is_speaker_playing and asked.speaker not in places and recipient not in places:
        raise BadGoal(f'No bot can see {asked.speaker}. Come nearer, or name a place, as in "a hut at 10 64 -3".')
    for name in (recipient, asked.speaker, asked.listener, *team):
        if name in places:
            return places[name]
    raise BadGoal('No bot is online to look for a site. Wait for one, or name a place, as in "a hut at 10 64 -3".')


async def _locate(
    asked: AskedGoal, new: NewGoal, roster: Roster, bus: Bus, *, has_site: bool
) -> tuple[str | None, Roster]:
    """The goal's dimension, and the roster without the bots that are in another. Visitors to the Nether come home."""
    present: dict[str, str] = {}
    homes: dict[str, str] = {}
    with suppress(Fault):  # the executor finds it out
        present, visitors = await Crew(bus).whereabouts(roster.members)
        homes = dict.fromkeys(visitors, OVERWORLD)
    bots = present | homes
    seen = await _whereabouts(roster.members, bus) if len({*present.values(), *homes.values()}) > 1 else {}
    where = {name.lower(): homes.get(name, place.dimension) for name, place in seen.items()}
    named = [member.name for member in _named(new.agents or [], roster.members)]
    needed = [member.name for member in _named([new.holder] if new.holder else list(new.shares or ()), roster.members)]
    author = asked.speaker if has_site or new.chest or new.sources else None
    hints = (where.get(name.lower()) for name in (new.player, author, *needed, asked.listener) if name)
    usual = usual_dimension([bots[bot] for bot in named or bots if bot in bots])
    dimension = new.dimension or next(filter(None, hints), usual)
    bots = bots if dimension == OVERWORLD else present
    if reason := against_working(dimension, bots, named + needed):
        raise Fault("invalid", reason)
    return dimension, Roster([m for m in roster.members if bots.get(m.name) in (None, dimension)], roster.version)


def _team(new: NewGoal, roster: Roster, engaged: set[str]) -> list[Member]:
    """Unless the bots are named: the free ones, or all of them if none is free or the goal is a standing one."""
    team = _named(new.agents, roster.members) if new.agents else [m for m in roster.members if m.state != "failed"]
    loners = [member for member in team if not member.profile.use_planner]
    if loners and (new.agents or loners == team):
        raise Fault("invalid", f"{loners[0].name} takes no part in the hive: its profile has use_planner false.")
    team = [member for member in team if member not in loners]
    needed = _named([new.holder] if new.holder else list(new.shares or ()), team)
    if new.agents or new.keep or not any(m.name not in engaged and m.state == "online" for m in team):
        return team
    return [member for member in team if member.name not in engaged or member in needed]


def _named(names: list[str], members: list[Member]) -> list[Member]:
    by_key = {member.name.lower(): member for member in members}
    if unknown := [name for name in names if name.lower() not in by_key]:
        raise Fault("invalid", f"{unknown[0]} is not one of the agents. `minehive ps` lists them.")
    return [by_key[key] for key in dict.fromkeys(name.lower() for name in names)]


async def _whereabouts(members: Sequence[Member], bus: Bus) -> dict[str, Place]:
    """Of the online bots, and of the players whom they see. A bot that has just left or moved is passed over."""
    seen: dict[str, Observation] = {}

    async def ask(member: Member) -> None:
        with suppress(Fault):
            seen.update(await Crew(bus).observe([member], []))

    await asyncio.gather(*(ask(member) for member in members if member.state == "online"))
    players = {name: at.as_place(v.position.dimension) for v in seen.values() for name, at in v.players.items()}
    return players | {name: view.position for name, view in seen.items()}
