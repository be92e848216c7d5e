"""The broker's line to the bots, wherever they are hosted."""

import asyncio
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from minehive_game import data
from minehive_game.buildings.obstacles import SiteSurvey
from minehive_game.spots import Spot
from minehive_proto import subjects
from minehive_proto.agents.messages import AgentReport, Empty, Member, Observation, Roster, SurveyOrder, Vitals
from minehive_proto.basics import NETHER, Place
from minehive_proto.faults import Fault
from minehive_proto.hive.goals import StepIds, StepOrder
from minehive_proto.skills.sites import FreeSite, SiteQuery, SiteSearch
from minehive_service.bus import Bus
from minehive_service.roster_copy import RosterCopy

RECENT_SECONDS = 1
# Well within what one message may hold.
CELLS_PER_READING = 10_000


@dataclass(frozen=True)
class Team:
    members: list[Member]
    version: str

    @property
    def game(self) -> data.GameData:
        return data.load(self.version)

    def allowed(self, command: str) -> list[str]:
        return [member.name for member in self.members if not member.profile.blocks(command)]


class Crew:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._roster = RosterCopy(partial(bus.call, subjects.ROSTER))
        self._doubts = 0
        self._trusted_until = 0.0

    async def roster(self) -> Roster:
        doubts, asked_at = self._doubts, time.monotonic()
        roster = await self._roster.fresh()
        if doubts == self._doubts:
            self._trusted_until = asked_at + RECENT_SECONDS
        return roster

    async def recent_roster(self) -> Roster:
        """Asks the gateway only after a signal that the roster has changed, or once a second in case one was lost."""
        return self._roster.latest if time.monotonic() < self._trusted_until else await self.roster()

    def doubt_roster(self) -> None:
        self._doubts += 1
        self._trusted_until = 0

    async def vitals(self, member: Member) -> Vitals:
        return await self._bus.call(subjects.VITALS.at(member.runtime), member.ref)

    async def observe(
        self,
        members: Sequence[Member],
        blocks: list[str],
        maybe_trapped: Collection[str] = (),
        more_seconds: float = 0,
    ) -> dict[str, Observation]:
        async def survey(member: Member) -> Observation:
            order = SurveyOrder(agent=member.ref, blocks=blocks, checks_way_out=member.name in maybe_trapped)
            call = subjects.OBSERVE.at(member.runtime)
            if not more_seconds:
                return await self._bus.call(call, order)
            order = order.model_copy(update={"seconds": order.seconds + more_seconds})
            return await self._bus.call(call, order, call.seconds + more_seconds)

        surveys = map(survey, members)
        return dict(zip((member.name for member in members), await asyncio.gather(*surveys), strict=True))

    async def read_site(
        self, members: Sequence[Member], spots: list[Spot], *, closely: bool = False, heeds_keeping: bool = False
    ) -> SiteSurvey:
        """Each bot is asked for what those before it could not see."""
        survey = SiteSurvey()
        for member in members:
            unseen = [spot for spot in spots if spot not in survey.blocks]
            for start in range(0, len(unseen), CELLS_PER_READING):
                cells = unseen[start : start + CELLS_PER_READING]
                query = SiteQuery(agent=member.ref, cells=cells, closely=closely, heeds_keeping=heeds_keeping)
                survey.add(query.cells, await self._bus.call(subjects.READ_SITE.at(member.runtime), query))
        return survey

    async def find_site(self, member: Member, search: SiteSearch) -> FreeSite:
        return await self._bus.call(subjects.FIND_SITE.at(member.runtime), search)

    async def start(self, member: Member, order: StepOrder) -> None:
        await self._bus.call(subjects.START_STEP.at(member.runtime), order)

    async def call_off(self, step_ids: list[str]) -> None:
        """For steps whose goal has just been ended or changed."""
        await self._bus.signal(subjects.GOALS_CHANGED)
        await self.stop(step_ids)

    async def stop(self, step_ids: list[str]) -> None:
        """Best effort: a step that is not reached still ends at its own deadline."""
        if step_ids:
            with suppress(Fault):
                runtimes = _runtimes((await self.roster()).members)
                calls = (self._bus.call(subjects.STOP_STEPS.at(runtime), StepIds(ids=step_ids)) for runtime in runtimes)
                await asyncio.gather(*calls, return_exceptions=True)

    async def reports(self, members: Sequence[Member]) -> list[AgentReport]:
        """As their present runtimes tell it now. A step that none of them knows of has been lost with its runtime."""
        names = {member.name for member in members}
        beats = await asyncio.gather(*(self._bus.call(subjects.REPORT.at(r), Empty()) for r in _runtimes(members)))
        return [agent for beat in beats for agent in beat.agents if agent.name in names]

    async def dimensions(self, members: Sequence[Member]) -> dict[str, str]:
        """Of those that are in the game."""
        return (await self.whereabouts(members))[0]

    async def visitors(self, members: Sequence[Member]) -> dict[str, Place]:
        """Those that are in the Nether and mean to come back, each with its portal there."""
        reports = await self.reports([member for member in members if member.state == "online"])
        return {each.name: each.way_home for each in reports if each.way_home}

    async def whereabouts(self, members: Sequence[Member]) -> tuple[dict[str, str], set[str]]:
        """The dimensions of those that are in the game, and who of them only visits the Nether, as of one moment."""
        reports = await self.reports([member for member in members if member.state == "online"])
        dimensions = {each.name: each.vitals.position.dimension for each in reports if each.vitals.position}
        visiting = {each.name for each in reports if each.way_home or each.is_crossing}
        return dimensions, {bot for bot in visiting if dimensions.get(bot) == NETHER}

    async def within(self, dimension: str | None, members: Sequence[Member]) -> list[Member]:
        """Without those that are known to be in another dimension."""
        found = await self.dimensions(members) if dimension else {}
        return [member for member in members if found.get(member.name, dimension) == dimension]


def _runtimes(members: Sequence[Member]) -> set[str]:
    return {member.runtime for member in members if member.runtime}
