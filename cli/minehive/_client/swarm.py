"""A running swarm, as a Python program sees it."""

import asyncio
import base64
from collections.abc import AsyncGenerator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypedDict, Unpack
from urllib.parse import urlencode

from minehive._client.errors import InvalidRequest, NotFound, SwarmError
from minehive._client.events import Event, follow
from minehive._client.link import Link, locate, segment
from minehive._client.outages import poll
from minehive._client.replies import ToolReply, from_wire
from minehive._remote.answers import Goal
from minehive._remote.spawning import JOIN_SECONDS, SECONDS_PER_LOGIN
from minehive_proto.agents.listings import Agent
from minehive_proto.agents.messages import Answer, Role
from minehive_proto.basics import Outcome, Position, check_bot_name
from minehive_proto.hive.goals import GoalSummary, Hive
from minehive_proto.tools import calls
from minehive_proto.tools.calls import Tool

Point = Position | tuple[float, float, float]
CANCEL_SECONDS = 15


class GoalOptions(TypedDict, total=False):
    agents: Sequence[str]
    holder: str
    player: str
    chest: Point
    in_chests: bool
    sources: Sequence[Point]
    at: Point
    corner: Point
    rotate: int
    replace: Mapping[str, str]
    stand_ins: bool
    dimension: str
    force: bool
    timeout_seconds: float


class CommandToolOptions(TypedDict, total=False):
    provider: str
    as_caller: bool
    allows_selectors: bool
    modifies: bool
    role: Role
    seconds: float


class Swarm:
    """Use it with `async with`. Without arguments, it finds the swarm and its token as the minehive command does."""

    def __init__(self, url: str | None = None, token: str | None = None) -> None:
        self._link = Link(*locate(url, token))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Close the connections. The swarm and its bots go on."""
        await self._link.close()

    @property
    def url(self) -> str:
        return self._link.url

    async def spawn(self, *names: str, profile: Mapping[str, Any] | None = None, exist_ok: bool = False) -> list[Agent]:
        """Add bots, and wait until they are in the world. With `exist_ok`, one that is there is kept as it is."""
        try:
            wanted = {check_bot_name(name).lower(): name for name in names}
        except ValueError as error:
            raise InvalidRequest(str(error)) from None
        present = {agent.name.lower() for agent in await self.agents()} if exist_ok else set()
        for key, name in wanted.items():
            if key not in present:
                await self._link.send("POST", "/v1/agents", {"name": name, "profile": profile and dict(profile)})
        clock = asyncio.get_running_loop().time
        deadline = clock() + JOIN_SECONDS + SECONDS_PER_LOGIN * len(wanted)

        async def look() -> list[Agent]:
            known = {agent.name.lower(): agent for agent in await self.agents()}
            for key, name in wanted.items():
                if (agent := known.get(key)) is None:
                    raise NotFound(f"{name} was stopped before it came online.")
                if agent.state == "failed" or (not _has_arrived(agent) and clock() > deadline):
                    raise SwarmError(f"{name} did not come online: {agent.reason or agent.state}")
            return [known[key] for key in wanted]

        return await poll(look, until=lambda agents: all(map(_has_arrived, agents)))

    async def stop(self, *names: str) -> None:
        """Remove bots from the swarm. Their places and memory are forgotten."""
        for name in names:
            await self._link.send("DELETE", _agent_path(name))

    async def agents(self) -> list[Agent]:
        return await self._link.ask(list[Agent], "GET", "/v1/agents")

    async def agent(self, name: str) -> Agent:
        return await self._link.ask(Agent, "GET", _agent_path(name))

    async def command(self, name: str, text: str) -> Outcome:
        """Run one `!command` to its end. If it fails in the game, the outcome says so; nothing is raised."""
        return await self._link.ask(Outcome, "POST", f"{_agent_path(name)}/commands", {"text": text})

    async def message(self, name: str, text: str) -> Answer:
        """Talk to a bot, and let its model take one turn."""
        return await self._link.ask(Answer, "POST", f"{_agent_path(name)}/messages", {"text": text})

    async def look(self, name: str, at: Point | str | None = None) -> bytes:
        """A PNG of what a bot sees: ahead, or toward a block or a player. It needs no model."""
        direction = {} if at is None else {"player": at} if isinstance(at, str) else _axes(at)
        return await self._link.send("GET", f"{_agent_path(name)}/view?{urlencode(direction)}")

    async def achieve(self, goal: str | Mapping[str, int] | Path, **options: Unpack[GoalOptions]) -> Goal:
        """Give a goal and wait for its end, which `status` tells. Cancelling the wait cancels the goal."""
        # Shielded, since the goal is accepted even if the cancellation comes before the answer.
        adding = asyncio.ensure_future(self.add_goal(goal, **options))
        try:
            return await self.wait_for_goal((await asyncio.shield(adding)).id)
        except asyncio.CancelledError:
            with suppress(SwarmError, TimeoutError):
                async with asyncio.timeout(CANCEL_SECONDS):
                    await self.cancel_goal((await adding).id)
            raise

    async def add_goal(
        self, goal: str | Mapping[str, int] | Path, *, keep: bool = False, **options: Unpack[GoalOptions]
    ) -> Goal:
        """Give a goal, in words, as counts of items or as a schematic's path, without waiting for its end."""
        body: dict[str, Any]
        if isinstance(goal, Path):
            body = {"schematic": base64.b64encode(await asyncio.to_thread(goal.read_bytes)).decode()}
        else:
            body = {"text": goal} if isinstance(goal, str) else {"items": dict(goal)}
        body |= {"keep": keep, **options}
        body |= {key: _axes(body[key]) for key in ("chest", "at", "corner") if body.get(key) is not None}
        body |= {"sources": list(map(_axes, options["sources"]))} if "sources" in options else {}
        return await self._link.ask(Goal, "POST", "/v1/goals", body)

    async def undo(self, id: str = "last", **options: Unpack[GoalOptions]) -> Goal:
        """Take back what a building or area goal has changed, and wait for that to end."""
        return await self.achieve("undo" if id == "last" else f"undo {id}", **options)

    async def wait_for_goal(self, id: str) -> Goal:
        return await poll(lambda: self.goal(id), until=lambda goal: goal.has_ended)

    async def goal(self, id: str) -> Goal:
        return await self._link.ask(Goal, "GET", f"/v1/goals/{segment(id)}")

    async def goals(self) -> list[GoalSummary]:
        """The open goals and the last 20 that ended, without their steps."""
        return await self._link.ask(list[GoalSummary], "GET", "/v1/goals")

    async def cancel_goal(self, id: str) -> Goal:
        return await self._link.ask(Goal, "DELETE", f"/v1/goals/{segment(id)}")

    async def hive(self) -> bool:
        """Whether hive mode is on."""
        return (await self._link.ask(Hive, "GET", "/v1/hive")).enabled

    async def set_hive(self, enabled: bool) -> None:
        await self._link.send("PUT", "/v1/hive", {"enabled": enabled})

    def events(self, *types: str, after: int | None = None) -> AsyncGenerator[Event, None]:
        """Events from the first iteration on, or after a number (0 for all that are kept). Types may hold `*`."""
        return follow(self._link, types, after)

    async def tools(self) -> list[Tool]:
        return await self._link.ask(list[Tool], "GET", "/v1/tools")

    async def call_tool(
        self, name: str, arguments: Mapping[str, Any] | None = None, *, agent: str | None = None
    ) -> ToolReply:
        """Call a registered tool as the admin, through `agent` if the tool needs a bot."""
        body = {"arguments": dict(arguments or {}), "agent": agent}
        return from_wire(await self._link.ask(calls.ToolResult, "POST", f"/v1/tools/{segment(name)}/calls", body))

    async def add_command_tool(
        self,
        name: str,
        description: str,
        command: str,
        arguments: Mapping[str, str] | None = None,
        **options: Unpack[CommandToolOptions],
    ) -> Tool:
        """Make a server command, such as `npcs reload {zone}`, a tool. It is stored until it is removed."""
        body = {"name": name, "description": description, "command": command, "arguments": dict(arguments or {})}
        return await self._link.ask(Tool, "POST", "/v1/tools", {**body, **options})

    async def remove_tool(self, name: str) -> None:
        await self._link.send("DELETE", f"/v1/tools/{segment(name)}")

    async def request(self, method: str, path: str, body: object = None) -> Any:
        """Any other route of the REST API, with JSON in and out."""
        content = await self._link.send(method, path, body)
        return self._link.read(object, content) if content else None


def _agent_path(name: str) -> str:
    return f"/v1/agents/{segment(name)}"


def _has_arrived(agent: Agent) -> bool:
    return agent.state == "online" and agent.position is not None


def _axes(point: Point) -> dict[str, float]:
    if isinstance(point, Position):
        return dict(point)
    if len(point) != 3:
        raise InvalidRequest("A position is three numbers, such as (10, 64, -3).")
    return dict(zip("xyz", point, strict=True))
