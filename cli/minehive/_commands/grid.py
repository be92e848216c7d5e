"""`minehive grid`: play a task file with several models, modes and cooperation levels."""

import hashlib
import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from minehive._commands.tasks import check_models, play_tasks
from minehive._console import show, show_table, tell, warn
from minehive._errors import BadInput, Problem
from minehive._export.folder import Export
from minehive._export.redaction import without_secret_settings
from minehive._grid import table
from minehive._grid.cells import GridCell, cells_of
from minehive._grid.journal import Journal, journal_in
from minehive._grid.plot import plot
from minehive._inputs.settings_file import load_settings
from minehive._inputs.team import Bot, team
from minehive._launcher.swarm import Options
from minehive._parsing.arguments import Plugins, Policies, Profiles, Settings, TaskMode
from minehive._preflight import checks
from minehive._tasks import summary
from minehive._tasks.task import Task
from minehive._tasks.task_file import read_task_file


def grid(
    context: typer.Context,
    task: Annotated[Path, typer.Option(metavar="FILE", help="A MineCollab task file.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new folder, or that of a grid to go on with.")],
    models: Annotated[list[str] | None, typer.Option("--model", metavar="NAME", help="Repeatable.")] = None,
    modes: Annotated[
        list[TaskMode] | None,
        typer.Option(
            "--mode", metavar="hive|individual", case_sensitive=False, help="Repeatable. Both, if a model is named."
        ),
    ] = None,
    levels: Annotated[
        list[int] | None, typer.Option("--level", metavar="N", min=1, max=5, help="Of cooperation. Repeatable.")
    ] = None,
    ids: Annotated[list[str] | None, typer.Option("--id", metavar="ID", help="Only this task. Repeatable.")] = None,
    repeat: Annotated[int, typer.Option(metavar="N", min=1, max=1000, help="Play each task N times in each cell.")] = 1,
    seed: Annotated[int, typer.Option(metavar="N", help="The practice world's seed in each first trial.")] = 1,
    profile: Profiles = None,
    plugin: Plugins = None,
    policy: Policies = None,
    settings: Settings = None,
) -> None:
    """Compare models, modes and cooperation levels on a file of tasks.

    It plays in the practice world, and gives a table with intervals and a plot. After an interruption, the same
    command plays only the trials that are missing. It exits with 0 once all have been played, whatever their scores.
    """
    file = load_settings(settings)
    options = checks.swarm_options(checks.Seeded(seed), None, [], plugin or [], policy or [], file, context.obj)
    tasks, identity = read_task_file(task, ids or [])
    bots = checks.profiles(profile or file.profiles)
    names = [name.strip() for name in models or []]
    if not all(names):
        raise BadInput("--model needs a name, such as ollama/qwen3.")
    if names and modes and TaskMode.INDIVIDUAL not in modes:
        raise BadInput("The hive plays tasks without a model. Add --mode individual, or leave out --model.")
    cells = cells_of(modes or (list(TaskMode) if names else [TaskMode.HIVE]), names, levels or [])
    whole_team = team(bots, max(len(each.inventories) for each in tasks))
    for cell in cells:
        if cell.mode is TaskMode.INDIVIDUAL:
            check_models(cell.applied_to(whole_team), options)
    plan = {
        "task_file": task.name,
        "task_sha256": identity["sha256"],
        "seed": seed,
        "setup_sha256": _setup(bots, options),
    }
    with journal_in(out, plan) as journal:
        try:
            is_whole = [_play(journal, cell, identity, tasks, whole_team, options, repeat) for cell in cells]
        finally:
            _sum_up(journal, cells, tasks, repeat)
    raise typer.Exit(0 if all(is_whole) else 1)


def _play(
    journal: Journal,
    cell: GridCell,
    file: dict[str, str],
    tasks: list[Task],
    bots: list[Bot],
    options: Options,
    repeat: int,
) -> bool:
    """False if it was cut short. One model's refused key or used-up budget does not hold up the other cells."""
    played = {(trial.id, trial.trial) for trial in journal.played.get(cell, ())}
    missing = sum((task.id, number) not in played for task in tasks for number in range(1, repeat + 1))
    tell(f"{cell}: {missing} of {len(tasks) * repeat} trials to play.", "bold")
    if not missing:
        return True
    export = Export(journal.new_export(cell), file)
    take = partial(journal.add, cell, export=export.folder)
    try:
        play_tasks(tasks, cell.applied_to(bots), options, cell.mode, repeat, export, take, played)
    except Problem as problem:
        warn(cell, str(problem))
        return False
    return True


def _sum_up(journal: Journal, cells: Sequence[GridCell], tasks: Sequence[Task], repeat: int) -> None:
    """Of what this command asks for, though the folder may hold more."""
    ids = {task.id for task in tasks}
    asked = {cell: [t for t in journal.played.get(cell, ()) if t.id in ids and t.trial <= repeat] for cell in cells}
    if rows := table.rows_of(asked):
        table.write_csv(rows, journal.folder / "table.csv")
        (journal.folder / "plot.svg").write_text(plot(rows), encoding="utf-8")
        show_table(table.HEADINGS, [row.for_people() for row in rows])
        show(summary.METHOD, "dim")
        tell(f"The table and the plot are table.csv and plot.svg in {journal.folder}")
    if missing := len(cells) * len(ids) * repeat - sum(map(len, asked.values())):
        tell(f"Trials still to play: {missing}. The same command goes on with them.", "yellow")


def _setup(bots: Sequence[Bot], options: Options) -> str:
    """Without secrets, so that a key can be renewed."""
    profiles = without_secret_settings([options.swarm_profile, *(bot.profile for bot in bots)])
    code = [path.read_bytes().hex() for path in (*options.plugins, *options.policies)]
    return hashlib.sha256(json.dumps([profiles, code], sort_keys=True, default=str).encode()).hexdigest()
