"""Where a player stands and looks, by the eyes of whichever bot is near enough."""

import asyncio
from collections.abc import Awaitable, Iterable
from contextlib import suppress

from minehive_proto import subjects
from minehive_proto.agents.areas import SoughtPlayer, Whereabout
from minehive_proto.basics import Position
from minehive_proto.faults import Fault
from minehive_proto.skills.looking import Gaze
from minehive_runtime.body_link.remote_body import RemoteBody
from minehive_runtime.parts import AgentParts


async def ask_bodies(bodies: Iterable[RemoteBody], player: str) -> Whereabout:
    return await _first_sighting([body.ask(Gaze(player=player)) for body in bodies if body.online])


async def ask_swarm(parts: AgentParts, player: str) -> Whereabout:
    if (seen := await ask_bodies([parts.body], player)).feet:
        return seen
    runtimes = {bot.runtime for bot in parts.session.roster.latest.members if bot.runtime and bot.state == "online"}
    sought = SoughtPlayer(name=player)
    return await _first_sighting([parts.bus.call(subjects.FIND_PLAYER.at(runtime), sought) for runtime in runtimes])


async def chest_in_sight(parts: AgentParts, player: str) -> Position | None:
    """The one that the player looks at."""
    aim = (await ask_swarm(parts, player)).aim if player in parts.body.senses.players else None
    return (
        aim.low.bare
        if aim and aim.block.endswith(("chest", "barrel")) and aim.low.dimension == parts.body.senses.dimension
        else None
    )


async def _first_sighting(questions: list[Awaitable[Whereabout]]) -> Whereabout:
    async def answer(question: Awaitable[Whereabout]) -> Whereabout:
        with suppress(Fault):  # a bot or a runtime that has just left sees nobody
            return await question
        return Whereabout()

    return next((seen for seen in await asyncio.gather(*map(answer, questions)) if seen.feet), Whereabout())
