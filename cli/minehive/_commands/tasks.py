"""`minehive run --task`: play a MineCollab task file on a throw-away swarm."""

import itertools
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path

from minehive._commands.throw_away import seeded, throw_away_swarm
from minehive._console import err, out, show, show_table, tell
from minehive._errors import BadInput
from minehive._export.folder import Export
from minehive._inputs.team import Bot, team
from minehive._launcher.swarm import Options
from minehive._parsing.arguments import TaskMode
from minehive._preflight.checks import game_for, has_model
from minehive._preflight.names_in_use import fit_team
from minehive._servers.rcon import Rcon
from minehive._tasks import summary
from minehive._tasks.referee import Referee, needs_flat_world
from minehive._tasks.task import Task, Trial, for_game
from minehive._tasks.task_file import read_task_file

TASKS_OVERWRITE = "Setting a task up replaces blocks, kills animals and empties the bots' inventories in that world."


def run_tasks(
    path: Path,
    ids: Sequence[str],
    profiles: Sequence[Bot],
    options: Options,
    mode: TaskMode,
    repeat: int,
    export: Export | None,
    *,
    as_json: bool,
) -> bool:
    written, identity = read_task_file(path, ids)
    if options.server and not (options.console and options.console.password):
        raise BadInput(
            "Tasks are set up through the server's console. Set MINEHIVE_RCON (HOST:PORT) and "
            "MINEHIVE_RCON_PASSWORD, or leave out --server to use the practice world."
        )
    if mode is TaskMode.INDIVIDUAL:
        check_models(team(profiles, max(len(task.inventories) for task in written)), options)
    if export:
        export.task_file = identity
    trials: list[Trial] = []
    try:
        play_tasks(written, profiles, options, mode, repeat, export, trials.append, as_json=as_json)
    finally:
        if trials:
            _sum_up(trials, as_json=as_json)
    return all(trial.success for trial in trials)


def play_tasks(
    written: Sequence[Task],
    profiles: Sequence[Bot],
    options: Options,
    mode: TaskMode,
    repeat: int,
    export: Export | None,
    take: Callable[[Trial], None],
    played: Collection[tuple[str, int]] = (),
    *,
    as_json: bool = False,
) -> None:
    """Each trial goes to `take` as it ends. Those that are `played`, by task and number, are left out."""
    game = game_for(options)
    tasks = [for_game(task, game) for task in written]
    if options.server:
        profiles = fit_team(team(profiles, max(len(task.inventories) for task in tasks)), options)
    options = seeded(options)
    with ExitStack() as stack:
        referee = None
        # Round by round, so that a run that is cut short has played every task about equally often.
        for number, (place, task) in itertools.product(range(1, repeat + 1), enumerate(tasks, 1)):
            if (task.id, number) in played:
                continue
            seed = None if options.seed is None else options.seed + number - 1
            trial = _unplayed(task, number, seed, mode)
            title = f"{task.id}, trial {number}" if repeat > 1 else task.id
            for note in task.notes if number == 1 else []:
                tell(f"Note on {task.id}: {note}", "yellow")
            if not task.obstacle:
                first = replace(options, seed=seed, flat=needs_flat_world(task))
                referee = referee or stack.enter_context(_referee(first, profiles, mode, export, game.version))
                tell(f"Task {place} of {len(tasks)}, {title}: {task.aim}", "bold")
                with export.trial(task.id, number) if export else nullcontext():
                    trial = referee.play(task, trial)
            if export:
                export.add_result(trial)
            take(trial)
            trial.report(as_json=as_json, title=f"{title}: ")


def _unplayed(task: Task, number: int, seed: int | None, mode: TaskMode) -> Trial:
    agents = len(task.inventories)
    return Trial(task.id, False, task.obstacle, agents=agents, type=task.kind, trial=number, seed=seed, mode=mode)


def _sum_up(trials: Sequence[Trial], *, as_json: bool) -> None:
    say = tell if as_json else show
    show_table(summary.HEADINGS, summary.rows(trials), err if as_json else out)
    if len(trials) > 1:
        say(summary.METHOD, "dim")
    say(summary.conclusion(trials), "bold")


def check_models(bots: Sequence[Bot], options: Options) -> None:
    if lacking := [bot.name for bot in bots if not has_model(options, [bot])]:
        raise BadInput(
            f"With --mode individual every bot needs a model, and there is none for {', '.join(lacking)}. "
            'Set one with --model NAME, MINEHIVE_MODEL or "model" in a --profile. --mode hive needs none.'
        )


@contextmanager
def _referee(
    options: Options, profiles: Sequence[Bot], mode: TaskMode, export: Export | None, minecraft: str
) -> Iterator[Referee]:
    if options.console:
        Rcon(options.console).close()  # a wrong address or password shows before anything starts
    with throw_away_swarm(options, export, profiles, minecraft) as swarm:
        login = swarm.world.console if swarm.world else options.console
        assert login
        yield Referee(swarm, login, profiles, mode, export.sampling if export else nullcontext)
