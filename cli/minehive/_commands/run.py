"""`minehive run`: start a throw-away swarm, reach a goal or play a task file, report and stop."""

import random
import statistics
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from minehive import _settings
from minehive._agents import wait_until_online
from minehive._commands.checks import game_for, has_model
from minehive._console import show, tell
from minehive._errors import BadInput
from minehive._home import Home
from minehive._launcher.ports import LOOPBACK
from minehive._launcher.private_files import new_secret
from minehive._launcher.swarm import Options, State, Swarm, running_swarm
from minehive._launcher.world import USUAL_RCON_PORT
from minehive._progress import follow
from minehive._results import Result
from minehive._roster import Bot
from minehive._tasks.arena import Arena
from minehive._tasks.rcon import Rcon, RconLogin
from minehive._tasks.referee import Referee
from minehive._tasks.task_file import for_game, read_tasks
from minehive_game.goals import BadGoal, NotItems, parse_goal
from minehive_proto.basics import Address, describe_items


def run_goal(text: str, bots: Sequence[Bot], options: Options, *, as_json: bool) -> bool:
    began = time.monotonic()
    body = _goal_body(text, bots, options)
    names = [bot.name for bot in bots]
    with _throw_away_swarm(options) as swarm:
        for bot in bots:
            swarm.api.add_agent(bot)
        wait_until_online(swarm.api, names)
        tell(f"Online at {swarm.server} after {time.monotonic() - began:.1f} s: {', '.join(names)}")
        goal = swarm.api.post_goal(body | {"agents": names})
        tell(f"Goal: {describe_items(goal.items) if goal.items else text}", "bold")
        result = Result.of_goal(follow(swarm.api, goal))
        result.report(as_json=as_json)
    return result.success


def run_tasks(path: Path, ids: Sequence[str], profiles: Sequence[Bot], options: Options, *, as_json: bool) -> bool:
    written = read_tasks(path, ids)
    login = _console_of_server() if options.server else None
    game = game_for(options)
    tasks = [for_game(task, game) for task in written]
    results: list[Result] = []
    with ExitStack() as stack:
        referee = None
        for number, task in enumerate(tasks, 1):
            if not task.obstacle:
                referee = referee or stack.enter_context(_referee(options, login, profiles))
                tell(f"Task {number} of {len(tasks)}, {task.id}: {describe_items(task.targets)}", "bold")
            for note in task.notes:
                tell(f"Note on {task.id}: {note}", "yellow")
            if referee and not task.obstacle:
                results.append(referee.play(task))
            else:
                results.append(Result(task.id, False, task.obstacle, agents=len(task.inventories)))
            results[-1].report(as_json=as_json, title=f"{task.id}: ")
    (tell if as_json else show)(_summary(results), "bold")
    return all(result.success for result in results)


def _goal_body(text: str, bots: Sequence[Bot], options: Options) -> dict[str, Any]:
    try:
        return {"items": parse_goal(text, game_for(options))}
    except NotItems as error:
        if has_model(options, bots):
            return {"text": text}
        raise BadInput(
            f"{error}\nA goal in free words needs a model: set one with --model NAME or MINEHIVE_MODEL."
        ) from None
    except BadGoal as error:
        raise BadInput(str(error)) from None


def _console_of_server() -> RconLogin:
    address, password = _settings.text("MINEHIVE_RCON"), _settings.text("MINEHIVE_RCON_PASSWORD")
    if not address or not password:
        raise BadInput(
            "Tasks are set up through the server's console. Set MINEHIVE_RCON (HOST:PORT) and "
            "MINEHIVE_RCON_PASSWORD, or leave out --server to use the practice world."
        )
    return RconLogin(_settings.address(address, "MINEHIVE_RCON", USUAL_RCON_PORT), password)


@contextmanager
def _referee(options: Options, login: RconLogin | None, profiles: Sequence[Bot]) -> Iterator[Referee]:
    if login:
        Rcon(login).close()  # a wrong address or password shows before anything starts
    with _throw_away_swarm(options) as swarm:
        if swarm.world:
            login = RconLogin(Address(host=LOOPBACK, port=swarm.world.rcon_port), swarm.world.rcon_password)
        assert login
        with closing(Rcon(login)) as console:
            yield Referee(swarm.api, Arena(console), profiles)


@contextmanager
def _throw_away_swarm(options: Options) -> Iterator[Swarm]:
    if options.server is None and options.seed is None:
        options = replace(options, seed=random.randrange(1_000_000))
        tell(f"The practice world has --seed {options.seed}.")
    token = _settings.token() or new_secret()
    rcon_password = _settings.text("MINEHIVE_RCON_PASSWORD") or new_secret()
    with (
        Home().throw_away_state() as (folder, logs),
        running_swarm(options, State(folder, logs, lasting=False, token=token, rcon_password=rcon_password)) as swarm,
    ):
        yield swarm


def _summary(results: Sequence[Result]) -> str:
    seconds = [result.seconds for result in results if result.success]
    median = f", in a median of {statistics.median(seconds):.1f} s" if seconds else ""
    calls = sum(result.model_calls for result in results)
    return f"Solved {len(seconds)} of {len(results)} tasks{median}, with {calls} model calls."
