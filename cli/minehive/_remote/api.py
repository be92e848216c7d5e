"""The command's client of the gateway's REST API."""

import json
import os
from collections.abc import Callable
from typing import Any, TypeVar

import httpx
from pydantic import ValidationError

from minehive._errors import BadInput, Conflict, Problem
from minehive._inputs.team import Bot
from minehive._remote.answers import Goal, read_as
from minehive._remote.finding import find_swarm
from minehive_proto.agents.listings import Agent
from minehive_proto.basics import Outcome, Position
from minehive_proto.brain.usage import Usage
from minehive_proto.hive.goals import GoalSummary

T = TypeVar("T")
ANSWER_SECONDS = 30
# Commands and model turns have deadlines of their own, which end them long before this.
WORK_SECONDS = 3600


class Unavailable(Problem):
    """The gateway, or a service behind it, does not answer just now."""


class Api:
    """A route that several callers use has a method. The others are reached with `ask` and `send`."""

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
            self.send("GET", "/readyz")
        except Unavailable:
            return False
        return True

    def get(self, path: str) -> Any:
        """The answer with all its fields, for passing on as JSON."""
        return self.ask(object, "GET", path)

    def agents(self) -> list[Agent]:
        return self.ask(list[Agent], "GET", "/v1/agents")

    def add_agent(self, bot: Bot) -> None:
        self.send("POST", "/v1/agents", {"name": bot.name} | ({"profile": bot.profile} if bot.profile else {}))

    def replace_profile(self, bot: Bot) -> None:
        self.send("PUT", f"/v1/agents/{bot.name}/profile", bot.profile)

    def remove_agent(self, name: str) -> None:
        self.send("DELETE", f"/v1/agents/{name}")

    def command(self, name: str, text: str) -> Outcome:
        return self.ask(Outcome, "POST", f"/v1/agents/{name}/commands", {"text": text}, WORK_SECONDS)

    def usage(self, days: int | None) -> Usage:
        return self.ask(Usage, "GET", "/v1/usage" + (f"?days={days}" if days else ""))

    def post_goal(self, body: dict[str, Any]) -> Goal:
        return self.ask(Goal, "POST", "/v1/goals", body, WORK_SECONDS)

    def goals(self) -> list[GoalSummary]:
        return self.ask(list[GoalSummary], "GET", "/v1/goals")

    def goal(self, goal_id: str) -> Goal:
        return self.ask(Goal, "GET", f"/v1/goals/{goal_id}")

    def cancel_goal(self, goal_id: str) -> Goal:
        return self.ask(Goal, "DELETE", f"/v1/goals/{goal_id}")

    def put_area(self, name: str, kind: str, low: Position, high: Position, dimension: str | None = None) -> None:
        area = {"kind": kind, "low": dict(low), "high": dict(high)} | ({"dimension": dimension} if dimension else {})
        self.send("PUT", f"/v1/areas/{name}", area)

    def remove_area(self, name: str) -> None:
        self.send("DELETE", f"/v1/areas/{name}")

    def ask(self, shape: type[T], method: str, path: str, body: object = None, seconds: float = ANSWER_SECONDS) -> T:
        try:
            return read_as(shape, self.send(method, path, body, seconds).content)
        except ValidationError:
            raise Problem(f"{self.url} gave an answer that this version of minehive cannot read.") from None

    def send(self, method: str, path: str, body: object = None, seconds: float = ANSWER_SECONDS) -> httpx.Response:
        self.check_processes()
        try:
            timeout = httpx.Timeout(seconds, connect=min(seconds, 5))
            response = self._client.request(method, path, json=body, timeout=timeout)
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
