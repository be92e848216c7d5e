"""Plays trials one after another on one swarm, each from a fresh start."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext, suppress
from dataclasses import replace

from minehive._errors import Problem
from minehive._inputs.team import Bot, team
from minehive._launcher.swarm import LaunchedSwarm
from minehive._parsing.arguments import TaskMode
from minehive._remote.spawning import wait_until_online
from minehive._servers.rcon import Rcon, RconLogin
from minehive._tasks import attempts, kitchen
from minehive._tasks.arena import Arena
from minehive._tasks.console import Console, SetUpFailed, wait_for
from minehive._tasks.judges import judge_of
from minehive._tasks.task import Task, Trial
from minehive_game.buildings.cells import cells_of
from minehive_game.buildings.formats.minecollab import read_minecollab
from minehive_game.spots import Spot, position_of, spot_of
from minehive_proto.agents.listings import Agent
from minehive_proto.basics import Position
from minehive_proto.brain.usage import Usage

ARRIVED_BLOCKS = 2
KITCHEN_AREA = "task kitchen"
# A bot that waits for its partner must not add to a task's items, eat into its animals or be under the ground.
NO_CAMPING = dict.fromkeys(("sheltering", "weapon_making", "food_gathering"), False)


def needs_flat_world(task: Task) -> bool:
    return task.kind != "techtree"


class Referee:
    """The swarm must be new, and its practice world, if it has one, fit for the first trial."""

    def __init__(
        self,
        swarm: LaunchedSwarm,
        login: RconLogin,
        profiles: Sequence[Bot],
        mode: TaskMode,
        watching: Callable[[], AbstractContextManager[None]] = nullcontext,
    ) -> None:
        self._swarm = swarm
        self._api = swarm.api
        self._login = login
        self._profiles = profiles
        self._mode = mode
        self._watching = watching  # is entered for each attempt, after its set-up
        self._is_used = False
        self._centre: Spot | None = None

    def play(self, task: Task, blank: Trial) -> Trial:
        """Fills in `blank`, which names the trial and its seed."""
        bots = team(self._profiles, len(task.inventories))
        names = [bot.name for bot in bots]
        try:
            if self._is_used:
                self._start_afresh(task, blank.seed)
            self._is_used = True
            with closing(Rcon(self._login)) as rcon, ExitStack() as chunks:
                console = Console(rcon)
                if self._swarm.world:
                    # Before anyone joins, since monsters spawn around players, and on flat ground even by day.
                    console.run("gamerule doMobSpawning false")
                self._field(bots, task)
                self._set_up(task, names, console, f"{blank.seed} {task.id} {blank.trial}", chunks)
                return self._attempt(task, names, console, blank)
        except SetUpFailed as failure:
            return replace(blank, reason=str(failure))

    def _start_afresh(self, task: Task, seed: int | None) -> None:
        from minehive._tasks import clean_slate  # SQLAlchemy would slow the start of every command

        self._dismiss_team()
        if self._swarm.world:
            self._swarm.renew_world(seed, flat=needs_flat_world(task))
            self._centre = None
        clean_slate.wipe(self._swarm.database_url)

    def _dismiss_team(self) -> None:
        """A bot that is removed takes its goal, its places and its switches with it."""
        names = {agent.name for agent in self._api.agents()}
        for name in names:
            self._api.remove_agent(name)
        with closing(Rcon(self._login)) as rcon:
            wait_for("the last team to leave", lambda: not names & Console(rcon).players())

    def _field(self, bots: Sequence[Bot], task: Task) -> None:
        alone = self._mode is TaskMode.INDIVIDUAL
        for index, bot in enumerate(bots):
            own = bot.profile or {}
            profile = own | {"modes": NO_CAMPING | (own.get("modes") or {})} | ({"use_planner": False} if alone else {})
            self._api.add_agent(replace(bot, profile=profile))
            blocked = [*task.blocked_actions.get(index, []), *(attempts.withheld(task) if alone else [])]
            rules = {"blocked_actions": blocked, "blueprint": task.blueprint and task.blueprint.model_dump()}
            self._api.send("PUT", f"/v1/agents/{bot.name}/task", rules)
        wait_until_online(self._api, [bot.name for bot in bots])
        wait_for("the bots to see where they are", lambda: all(agent.position for agent in self._api.agents()))

    def _set_up(self, task: Task, names: list[str], console: Console, seed: str, chunks: ExitStack) -> None:
        arena = Arena(console)
        # Always the same place on a server, or the team would drift into its own mines.
        first = next(agent.position for agent in self._api.agents() if agent.name == names[0])
        assert first
        centre = self._centre = self._centre or spot_of(first)
        spots: dict[str, Position]
        if task.blueprint:
            chunks.enter_context(arena.loaded(list(cells_of(read_minecollab(task.blueprint)))))
            spots = arena.open_site(names, task.blueprint)
        else:
            chunks.enter_context(arena.loaded(kitchen.corners(centre) if task.kind == "cooking" else [centre]))
            if task.kind == "cooking":
                kitchen.build(console, centre, seed)
                chunks.enter_context(self._sharing(*kitchen.house(centre, seed)))
            spots = arena.scatter(names, centre, seed)
            arena.remove_dropped_items([centre])
        arena.start_day()
        inventories = dict(zip(names, task.inventories, strict=True))
        for name, inventory in inventories.items():
            arena.hand_out(name, inventory)

        def is_set_up(agent: Agent) -> bool:
            spot = spots.get(agent.name)
            has_arrived = not spot or (agent.position and agent.position.distance_to(spot) < ARRIVED_BLOCKS)
            return bool(has_arrived) and agent.inventory == inventories[agent.name]

        ready: set[str] = set()  # once is enough: a bot soon steps aside from the others, or puts armour on

        def all_set_up() -> bool:
            ready.update(agent.name for agent in self._api.agents() if is_set_up(agent))
            return len(ready) == len(names)

        wait_for("the bots to see their places and items", all_set_up)

    @contextmanager
    def _sharing(self, low: Spot, high: Spot) -> Iterator[None]:
        """What the set-up put into the furnaces is meant for the bots, until the trial is over."""
        self._api.put_area(KITCHEN_AREA, "shared", position_of(low), position_of(high))
        try:
            yield
        finally:
            with suppress(Problem):
                self._api.remove_area(KITCHEN_AREA)

    def _attempt(self, task: Task, names: list[str], console: Console, blank: Trial) -> Trial:
        attempt = attempts.as_hive if self._mode is TaskMode.HIVE else attempts.as_individuals
        judge = judge_of(task, names, console)
        with self._watching():
            before, began = self._api.usage(None), time.monotonic()
            account = attempt(self._api, task, names, judge)
            seconds = time.monotonic() - began
            verdict = judge.verdict()
        agents = self._api.agents()
        self._dismiss_team()
        if not self._swarm.world:
            arena = Arena(console)
            for station in account.stations:
                arena.remove_station(spot_of(station))
            arena.remove_dropped_items(map(spot_of, [*account.stations, *(a.position for a in agents if a.position)]))
        return replace(
            _with_spending(blank, before, self._api.usage(None)),
            success=verdict.success,
            score=verdict.score,
            reason=verdict.reason if verdict.success else f"{verdict.reason} {account.excuse}",
            seconds=seconds,
            coop_levels=sorted({agent.coop_level for agent in agents}),
        )


def _with_spending(trial: Trial, before: Usage, after: Usage) -> Trial:
    was, now = before.total, after.total
    return replace(
        trial,
        model_calls=now.calls - was.calls,
        tokens=now.prompt_tokens + now.reply_tokens - was.prompt_tokens - was.reply_tokens,
        models=sorted(model for model, spend in after.models.items() if spend != before.models.get(model)),
    )
