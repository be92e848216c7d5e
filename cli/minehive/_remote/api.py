"""The command's client of the gateway's REST API."""

import json
import os
from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import urlencode

import httpx
from pydantic import ValidationError

from minehive._errors import BadInput, Conflict, Problem
from minehive._inputs.team import Bot
from minehive._remote.answers import Goal, read_as
from minehive._remote.finding import find_swarm
from minehive_proto.agents.areas import NamedArea
from minehive_proto.agents.listings import Agent, Runtime, SignIn
from minehive_proto.agents.messages import Answer, Caller
from minehive_proto.basics import Outcome, Position
from minehive_proto.brain.memories import Memory
from minehive_proto.brain.usage import Usage
from minehive_proto.hive.goals import GoalSummary, Hive, Preview
from minehive_proto.tools.calls import LoggedCall, Tool, ToolResult
from minehive_proto.tools.providers import CommandTool, Provider
from minehive_proto.world.blueprints import MineCollabBlueprint

T = TypeVar("T")
ANSWER_SECONDS = 30
# Commands and model turns have deadlines of their own, which end them long before this.
WORK_SECONDS = 3600


class Unavailable(Problem):
    """The gateway, or a service behind it, does not answer just now."""


class Api:
    def __init__(self, url: str, token: str) -> None:
        self.url = url
        self.token = token
        # Runs around each request, so that a launcher can report a crash as such and not as silence.
        self.check_processes: Callable[[], None] = lambda: None
        # Proxy settings are ignored: they would send the token of a local swarm through the proxy.
        self._client = httpx.Client(base_url=url, headers={"Authorization": f"Bearer {token}"}, trust_env=False)

    def close(self) -> None:
        self._client.close()

    def is_ready(self) -> bool:
        try:
            self._send("GET", "/readyz")
        except Unavailable:
            return False
        return True

    def get(self, path: str) -> Any:
        """The answer with all its fields, for passing on as JSON."""
        return self._read(object, self._send("GET", path))

    def sign_in_code(self) -> str:
        return self._read(SignIn, self._send("POST", "/v1/sign-ins")).code

    def agents(self) -> list[Agent]:
        return self._read(list[Agent], self._send("GET", "/v1/agents"))

    def runtime_pids(self) -> set[int]:
        return {each.pid for each in self._read(list[Runtime], self._send("GET", "/v1/runtimes")) if not each.draining}

    def add_agent(self, bot: Bot) -> None:
        self._send("POST", "/v1/agents", {"name": bot.name} | ({"profile": bot.profile} if bot.profile else {}))

    def retry_agent(self, name: str) -> None:
        self._send("POST", f"/v1/agents/{name}/retry")

    def replace_profile(self, bot: Bot) -> None:
        self._send("PUT", f"/v1/agents/{bot.name}/profile", bot.profile)

    def assign_task(self, name: str, commands: list[str], blueprint: MineCollabBlueprint | None) -> None:
        rules = {"blocked_actions": commands, "blueprint": blueprint and blueprint.model_dump()}
        self._send("PUT", f"/v1/agents/{name}/task", rules)

    def put_account(self, name: str, caches: dict[str, Any]) -> None:
        self._send("PUT", f"/v1/accounts/{name}", {"caches": caches})

    def remove_agent(self, name: str) -> None:
        self._send("DELETE", f"/v1/agents/{name}")

    def command(self, name: str, text: str) -> Outcome:
        return self._read(Outcome, self._send("POST", f"/v1/agents/{name}/commands", {"text": text}, WORK_SECONDS))

    def message(self, name: str, text: str) -> Answer:
        return self._read(Answer, self._send("POST", f"/v1/agents/{name}/messages", {"text": text}, WORK_SECONDS))

    def memory(self, name: str) -> Memory:
        return self._read(Memory, self._send("GET", f"/v1/agents/{name}/memory"))

    def replace_memory(self, name: str, memory: Memory) -> None:
        self._send("PUT", f"/v1/agents/{name}/memory", memory.model_dump())

    def usage(self, days: int | None) -> Usage:
        return self._read(Usage, self._send("GET", "/v1/usage" + (f"?days={days}" if days else "")))

    def post_goal(self, body: dict[str, Any]) -> Goal:
        return self._read(Goal, self._send("POST", "/v1/goals", body, WORK_SECONDS))

    def preview(self, body: dict[str, Any]) -> Preview:
        return self._read(Preview, self._send("POST", "/v1/plans", body, WORK_SECONDS))

    def goals(self) -> list[GoalSummary]:
        return self._read(list[GoalSummary], self._send("GET", "/v1/goals"))

    def hive(self, enabled: bool | None) -> bool:
        """None only asks."""
        body = None if enabled is None else {"enabled": enabled}
        return self._read(Hive, self._send("PUT" if body else "GET", "/v1/hive", body)).enabled

    def goal(self, goal_id: str) -> Goal:
        return self._read(Goal, self._send("GET", f"/v1/goals/{goal_id}"))

    def cancel_goal(self, goal_id: str) -> Goal:
        return self._read(Goal, self._send("DELETE", f"/v1/goals/{goal_id}"))

    def roles(self) -> list[Caller]:
        return self._read(list[Caller], self._send("GET", "/v1/roles"))

    def set_role(self, name: str, role: str) -> None:
        self._send("PUT", f"/v1/roles/{name}", {"role": role})

    def remove_role(self, name: str) -> None:
        self._send("DELETE", f"/v1/roles/{name}")

    def areas(self) -> list[NamedArea]:
        return self._read(list[NamedArea], self._send("GET", "/v1/areas"))

    def put_area(self, name: str, kind: str, low: Position, high: Position, dimension: str | None = None) -> None:
        area = {"kind": kind, "low": dict(low), "high": dict(high)} | ({"dimension": dimension} if dimension else {})
        self._send("PUT", f"/v1/areas/{name}", area)

    def remove_area(self, name: str) -> None:
        self._send("DELETE", f"/v1/areas/{name}")

    def tools(self) -> list[Tool]:
        return self._read(list[Tool], self._send("GET", "/v1/tools"))

    def add_tool(self, tool: CommandTool) -> Tool:
        return self._read(Tool, self._send("POST", "/v1/tools", tool.model_dump()))

    def remove_tool(self, name: str) -> None:
        self._send("DELETE", f"/v1/tools/{name}")

    def call_tool(self, name: str, arguments: dict[str, Any], agent: str | None) -> ToolResult:
        body = {"arguments": arguments, "agent": agent}
        return self._read(ToolResult, self._send("POST", f"/v1/tools/{name}/calls", body, WORK_SECONDS))

    def tool_calls(self, tool: str | None, caller: str | None, limit: int) -> list[LoggedCall]:
        query = _query(tool=tool, caller=caller, limit=limit)
        return self._read(list[LoggedCall], self._send("GET", f"/v1/tool-calls?{query}"))

    def providers(self) -> list[Provider]:
        return self._read(list[Provider], self._send("GET", "/v1/providers"))

    def add_provider_token(self, name: str) -> str:
        return self._read(dict[str, str], self._send("POST", "/v1/providers", {"name": name}))["token"]

    def revoke_provider(self, name: str, token_id: str | None) -> None:
        self._send("DELETE", f"/v1/providers/{name}?{_query(token_id=token_id)}")

    def _send(self, method: str, path: str, body: object = None, seconds: float = ANSWER_SECONDS) -> httpx.Response:
        self.check_processes()
        try:
            response = self._client.request(method, path, json=body, timeout=httpx.Timeout(seconds, connect=5))
        except UnicodeEncodeError:
            raise BadInput("The text is not valid Unicode. Check the encoding of your terminal or file.") from None
        except httpx.HTTPError as error:
            self.check_processes()
            raise Unavailable(explain_silence(self.url, error)) from None
        if response.is_success:
            return response
        detail = explain_refusal(self.url, response.status_code, response.content)
        if response.status_code == httpx.codes.UNAUTHORIZED:
            raise Problem(detail)
        if response.status_code == httpx.codes.CONFLICT:
            raise Conflict(detail)
        raise (Unavailable if response.is_server_error else BadInput)(detail)

    def _read(self, shape: type[T], response: httpx.Response) -> T:
        try:
            return read_as(shape, response.content)
        except ValidationError:
            raise Problem(f"{self.url} gave an answer that this version of minehive cannot read.") from None


def _query(**values: object) -> str:
    return urlencode({name: value for name, value in values.items() if value is not None}, errors="replace")


def explain_refusal(url: str, status: int, body: bytes) -> str:
    if status == httpx.codes.UNAUTHORIZED:
        return f"{url} refused the token. Set MINEHIVE_TOKEN to the one that the swarm started with."
    try:
        return str(json.loads(body)["detail"])
    except (ValueError, TypeError, KeyError):
        return f"{url} answered with HTTP status {status}. Is it a minehive swarm?"


def explain_silence(url: str, error: Exception) -> str:
    return f"The swarm at {url} does not answer ({str(error) or 'timed out'}). Check that it is running."


def connect() -> Api:
    return Api(*find_swarm(os.environ))
