"""`minehive run --task`: play a MineCollab task file on a throw-away swarm."""

import statistics
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from minehive import _settings
from minehive._commands.checks import game_for
from minehive._commands.throw_away import throw_away_swarm
from minehive._console import show, tell
from minehive._errors import BadInput
from minehive._launcher.ports import LOOPBACK
from minehive._launcher.swarm import Options
from minehive._launcher.world import USUAL_RCON_PORT
from minehive._results import Result
from minehive._roster import Bot
from minehive._tasks.arena import Arena
from minehive._tasks.rcon import Rcon, RconLogin
from minehive._tasks.referee import Referee
from minehive._tasks.task_file import for_game, read_tasks
from minehive_proto.basics import Address, describe_items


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
    with throw_away_swarm(options) as swarm:
        if swarm.world:
            login = RconLogin(Address(host=LOOPBACK, port=swarm.world.rcon_port), swarm.world.rcon_password)
        assert login
        with closing(Rcon(login)) as console:
            yield Referee(swarm.api, Arena(console), profiles)


def _summary(results: Sequence[Result]) -> str:
    seconds = [result.seconds for result in results if result.success]
    median = f", in a median of {statistics.median(seconds):.1f} s" if seconds else ""
    calls = sum(result.model_calls for result in results)
    return f"Solved {len(seconds)} of {len(results)} tasks{median}, with {calls} model calls."
