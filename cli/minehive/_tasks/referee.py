"""Plays tasks one after another on one swarm, and scores each from the server's inventories."""

import time
from collections.abc import Callable, Sequence

from minehive._agents import POLL_SECONDS, wait_until_online
from minehive._api import Agent, Api
from minehive._errors import BadInput
from minehive._progress import follow
from minehive._results import Result, holding, shortfall
from minehive._roster import Bot, team
from minehive._tasks.arena import Arena, SetUpFailed
from minehive._tasks.task_file import Task
from minehive_proto.basics import Position, describe_items

SETTLE_SECONDS = 30
ARRIVED_BLOCKS = 2


class Referee:
    def __init__(self, api: Api, arena: Arena, profiles: Sequence[Bot]) -> None:
        self._api = api
        self._arena = arena
        self._profiles = profiles
        self._centre: Position | None = None

    def play(self, task: Task) -> Result:
        bots = team(self._profiles, len(task.inventories))
        names = [bot.name for bot in bots]
        try:
            self._field(bots)
            self._set_up(task, names)
            return self._attempt(task, names)
        except SetUpFailed as failure:
            return Result(task.id, False, str(failure), agents=len(names))

    def _field(self, bots: Sequence[Bot]) -> None:
        """Have exactly these bots in the world: an idle one could pick up what is tossed to another."""
        present = {agent.name for agent in self._api.agents()}
        names = [bot.name for bot in bots]
        spare = present.difference(names)
        for name in spare:
            self._api.remove_agent(name)
        for bot in bots:
            if bot.name not in present:
                self._api.add_agent(bot)
        wait_until_online(self._api, names)
        _wait_for("the spare bots to leave", lambda: not spare & self._arena.players())

    def _set_up(self, task: Task, names: list[str]) -> None:
        _wait_for("the bots to stand still", lambda: all(a.position and not a.action for a in self._api.agents()))
        # Always the same place, or the team would drift into its own mines.
        self._centre = self._centre or next(agent.position for agent in self._api.agents() if agent.name == names[0])
        assert self._centre
        spots = self._arena.bring_together(names, self._centre, seed=task.id)
        self._arena.remove_dropped_items([self._centre])
        inventories = dict(zip(names, task.inventories, strict=True))
        self._arena.start_day()
        for index, (name, inventory) in enumerate(inventories.items()):
            self._api.block_for_task(name, task.blocked_actions.get(index, []))
            self._arena.hand_out(name, inventory)

        def is_set_up(agent: Agent) -> bool:
            spot = spots.get(agent.name)
            has_arrived = not spot or (agent.position and agent.position.distance_to(spot) < ARRIVED_BLOCKS)
            return bool(has_arrived) and agent.inventory == inventories[agent.name]

        _wait_for("the bots to see their places and items", lambda: all(map(is_set_up, self._api.agents())))

    def _attempt(self, task: Task, names: list[str]) -> Result:
        began = time.monotonic()
        try:
            goal = self._api.post_goal(
                {"items": task.targets, "agents": names, "timeout_seconds": task.timeout_seconds}
            )
        except BadInput as refusal:
            raise SetUpFailed(str(refusal)) from None
        goal = follow(self._api, goal)
        holder = self._arena.holder(names, task.targets)
        seconds = time.monotonic() - began
        for step in goal.steps:
            if step.kind == "place" and step.data and step.data.get("position"):
                self._arena.remove_table(Position.model_validate(step.data["position"]))
        self._arena.remove_dropped_items(agent.position for agent in self._api.agents() if agent.position)
        if holder:
            reason = holding(holder, task.targets)
        elif goal.status == "done":
            reason = f"The swarm reported success, but on the server no bot holds {describe_items(task.targets)}."
        else:
            reason = shortfall(goal)
        return Result(task.id, holder is not None, reason, seconds, len(names), goal.model_calls, goal.tokens)


def _wait_for(what: str, has_happened: Callable[[], bool]) -> None:
    deadline = time.monotonic() + SETTLE_SECONDS
    while not has_happened():
        if time.monotonic() > deadline:
            raise SetUpFailed(f"Set-up waited {SETTLE_SECONDS} s in vain for {what}.")
        time.sleep(POLL_SECONDS / 2)
