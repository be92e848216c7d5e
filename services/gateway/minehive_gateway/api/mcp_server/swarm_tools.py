"""Runs the swarm's own MCP tools, through the same functions as the REST routes."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from mcp.types import CallToolResult
from pydantic import ValidationError

from minehive_gateway.api.mcp_server.results import facts, text
from minehive_gateway.api.parts import GatewayParts
from minehive_gateway.api.routes import agents, bots, hive
from minehive_proto.agents.listings import Agent
from minehive_proto.brain.sight import Direction
from minehive_proto.faults import Fault, explain
from minehive_proto.hive.goals import OPEN_GOAL, Goal, GoalQuery, GoalSummary, NewGoal
from minehive_proto.tools import swarm_tools as asked

T = TypeVar("T")
POLL_SECONDS = 0.25
SHOWN_STEPS = 20


async def run(gateway: GatewayParts, call: asked.SwarmTool) -> CallToolResult:
    match call:
        case asked.Spawn():
            return await _spawn(gateway, call)
        case asked.Stop():
            await agents.stop_agent(call.name, gateway)
            return text(f"{call.name} has been removed from the swarm.")
        case asked.ListBots():
            return facts({"bots": [_bot(agent) for agent in await gateway.directory.all()]})
        case asked.ListCommands():
            commands = await bots.list_commands(call.name, gateway)
            return text("\n".join(f"{command.form}: {command.summary}" for command in commands))
        case asked.RunCommand():
            return await _command(gateway, call)
        case asked.GiveGoal():
            return await _give(gateway, call)
        case asked.GoalStatus() if call.id:
            return await _follow(gateway, call.id, call.wait_seconds)
        case asked.GoalStatus():
            return facts({"goals": [_goal(each) for each in await hive.list_goals(GoalQuery(), gateway)]})
        case asked.CancelGoal():
            return facts(_goal(await hive.cancel_goal(call.id, gateway)))
        case asked.Look():
            direction = Direction(**call.model_dump(exclude={"name"}))
            view = await bots.draw_view(gateway, call.name, direction)
            return text(view.facts, [view.png])
    raise NotImplementedError(call.tool_name)


async def _spawn(gateway: GatewayParts, call: asked.Spawn) -> CallToolResult:
    await agents.spawn_agent(agents.NewAgent(name=call.name), gateway)
    agent = await _poll(
        lambda: gateway.directory.one(call.name),
        lambda agent: agent.state == "failed" or (agent.state == "online" and agent.position is not None),
        call.wait_seconds,
    )
    return facts(_bot(agent), error=agent.state == "failed")


async def _give(gateway: GatewayParts, call: asked.GiveGoal) -> CallToolResult:
    try:
        new = NewGoal(**call.model_dump(exclude={"wait_seconds", "dry_run"}))
    except ValidationError as error:
        raise Fault("invalid", explain(error)) from None
    if not call.dry_run:
        return await _follow(gateway, (await hive.add_goal(new, gateway)).id, call.wait_seconds)
    preview = await hive.preview_goal(new, gateway)
    told = preview.model_dump_json(exclude={"picture", "steps"}, exclude_defaults=True)
    return text(told, [preview.picture] if preview.picture else [])


async def _command(gateway: GatewayParts, call: asked.RunCommand) -> CallToolResult:
    try:
        # The runtime goes on with a command that nobody waits for.
        async with asyncio.timeout(max(call.wait_seconds, 1)):
            outcome = await agents.run_command(call.name, agents.Words(text=call.text), gateway)
    except TimeoutError:
        return facts({"status": "running", "text": "It goes on. The tool list shows the action, and !stop ends it."})
    return facts(outcome.model_dump(mode="json"), error=outcome.status != "done")


async def _follow(gateway: GatewayParts, id: str, seconds: float) -> CallToolResult:
    goal = await _poll(lambda: hive.get_goal(id, gateway), lambda goal: goal.status not in OPEN_GOAL, seconds)
    return facts(_goal(goal), error=goal.status not in (*OPEN_GOAL, "done"))


async def _poll(ask: Callable[[], Awaitable[T]], is_final: Callable[[T], bool], seconds: float) -> T:
    clock = asyncio.get_running_loop().time
    deadline = clock() + seconds
    while not is_final(answer := await ask()) and clock() < deadline:
        await asyncio.sleep(POLL_SECONDS)
    return answer


def _bot(agent: Agent) -> dict[str, Any]:
    return agent.model_dump(mode="json", exclude={"runtime"}, exclude_none=True)


def _goal(goal: GoalSummary) -> dict[str, Any]:
    """Without the plan, which may have thousands of steps."""
    told = goal.model_dump(
        mode="json", include={"id", "status", "reason", "agents", "holder", "achieved", "missing", "unknown"}
    )
    told |= {"goal": goal.describe(), "seconds": round(goal.seconds, 1)}
    told |= {"departures": goal.departures} if goal.departures else {}
    told |= {"account": account} if (account := goal.tell_account()) else {}
    if isinstance(goal, Goal) and goal.status in OPEN_GOAL:
        told["under_way"] = [f"{s.bot}: {s.text}" for s in goal.plan.steps if s.status == "running"][:SHOWN_STEPS]
    return told
