"""The command line: arguments in, exit code out."""

from dataclasses import replace
from importlib import metadata
from pathlib import Path
from typing import Annotated

import typer

from minehive._commands import goals, remote, serve, tools
from minehive._commands.areas import areas
from minehive._commands.backups import backup, restore
from minehive._commands.dashboard import dashboard
from minehive._commands.doctor import doctor
from minehive._commands.events import events
from minehive._commands.export import export as export_swarm
from minehive._commands.grid import grid
from minehive._commands.importing import import_folder
from minehive._commands.items import items
from minehive._commands.login import login
from minehive._commands.mcp import mcp
from minehive._commands.run import run_goal
from minehive._commands.scale import scale
from minehive._commands.tasks import TASKS_OVERWRITE, run_tasks
from minehive._commands.usage import usage
from minehive._console import show
from minehive._errors import BadInput
from minehive._export.folder import Export
from minehive._home.home import Home
from minehive._inputs.building_options import BuildingOptions
from minehive._inputs.keys import adopt_env_files
from minehive._inputs.origin import origin_of
from minehive._inputs.settings_file import load_settings
from minehive._inputs.team import MAX_BOTS, roster
from minehive._parsing.arguments import (
    ApiPort,
    At,
    BlueprintFile,
    Force,
    From,
    Model,
    Owners,
    Plugins,
    Policies,
    Profiles,
    Replace,
    Rotate,
    Seed,
    Server,
    Settings,
    Spawn,
    StandIns,
    TaskMode,
    Timeout,
)
from minehive._parsing.coordinates import TakesCoordinates
from minehive._parsing.help import App
from minehive._preflight import checks
from minehive_service.secret_files import adopt_secret_files

app = App(
    help="Run a swarm of Minecraft bots that gets shared work done.",
    epilog='Try `minehive run "3 stone_pickaxe"` first. If something fails, run `minehive doctor`.',
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)


def _show_version(is_wanted: bool) -> None:
    if is_wanted:
        show(f"minehive {metadata.version('minehive')}")
        raise typer.Exit


@app.callback()
def _before_each_command(
    context: typer.Context,
    _version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    adopt_secret_files()
    context.obj = adopt_env_files()


@app.command(cls=TakesCoordinates)
def run(
    context: typer.Context,
    goal: Annotated[list[str] | None, typer.Argument(help='Such as "16 torch" or "a 5 by 5 hut".')] = None,
    task: Annotated[Path | None, typer.Option(metavar="FILE", help="A MineCollab task file, in place of GOAL.")] = None,
    blueprint: BlueprintFile = None,
    at: At = None,
    rotate: Rotate = 0,
    swaps: Replace = None,
    stand_ins: StandIns = False,
    ids: Annotated[list[str] | None, typer.Option("--id", metavar="ID", help="Only this task. Repeatable.")] = None,
    mode: Annotated[
        TaskMode, typer.Option(metavar="hive|individual", case_sensitive=False, help="How a task's bots cooperate.")
    ] = TaskMode.HIVE,
    repeat: Annotated[int, typer.Option(metavar="N", min=1, max=1000, help="Play each task N times.")] = 1,
    bots: Annotated[int | None, typer.Option(metavar="N", min=1, max=MAX_BOTS, help="Team size; 3 if unset.")] = None,
    timeout: Timeout = None,
    force: Force = False,
    seed: Seed = None,
    server: Server = None,
    overwrite_world: Annotated[
        bool, typer.Option("--overwrite-world", help="Let --task replace blocks and kill animals on --server.")
    ] = False,
    save: From = None,
    spawn: Spawn = None,
    profile: Profiles = None,
    model: Model = None,
    owner: Owners = None,
    plugin: Plugins = None,
    policy: Policies = None,
    settings: Settings = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON per goal or task.")] = False,
    export: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save settings, versions, seeds, events and prompts there.")
    ] = None,
) -> None:
    """Start what is needed, reach a goal, report and stop.

    Counts and item names, as in `minehive run "3 stone_pickaxe, 16 torch"`, need no model and no Minecraft. It exits
    with 0 only if every goal was verified, with 1 if one was not, and with 2 for bad input.
    """
    file = load_settings(settings)
    origin = origin_of(save, spawn, {"--server": server, "--seed": seed, "--task": task})
    mistakes = (
        (
            not (goal or task or blueprint),
            'Give a goal, such as `minehive run "3 stone_pickaxe"`, or a file with --task.',
        ),
        (goal and task, "Give either a goal or --task, not both."),
        (blueprint and (goal or task), "--blueprint stands in place of a goal or --task. Give one of them."),
        (ids and not (task or blueprint), "--id picks tasks from a file. Add --task FILE."),
        (task and timeout, "Each task sets its own time limit. Leave out --timeout."),
        (task and force, "A task's set-up clears its own site. Leave out --force."),
        (task and stand_ins, "A task is judged by its own blocks. Leave out --stand-ins."),
        (task and bots, "Each task sets its own number of bots. Leave out --bots."),
        (repeat > 1 and not task, "--repeat plays the tasks of a file several times. Add --task FILE."),
        (mode is TaskMode.INDIVIDUAL and not task, "--mode individual plays the tasks of a file. Add --task FILE."),
        (server and seed is not None, "--seed shapes the practice world. Leave out --seed or the server."),
        (overwrite_world and not (task and server), "--overwrite-world goes with --task FILE and --server HOST:PORT."),
        (task and server and not overwrite_world, f"{TASKS_OVERWRITE} If you can spare it, add --overwrite-world."),
        (
            task and not server and seed is None and checks.usual_server(file),
            f"Your settings name a server. {TASKS_OVERWRITE} If you can spare it, add --server HOST:PORT "
            "--overwrite-world. For the practice world, add --seed 1.",
        ),
    )
    for is_made, advice in mistakes:
        if is_made:
            raise BadInput(advice)
    building = BuildingOptions(blueprint, ids[0] if ids and blueprint else None, at, rotate, swaps or []).fields()
    place = origin or server if seed is None else checks.Seeded(seed)
    options = checks.swarm_options(place, model, owner or [], plugin or [], policy or [], file, context.obj)
    profiles = checks.profiles(profile or file.profiles[:bots])
    record = Export(export) if export else None
    if task:
        success = run_tasks(task, ids or [], profiles, options, mode, repeat, record, as_json=as_json)
    else:
        wish = (building or {"text": " ".join(goal or [])}) | {"timeout_seconds": timeout, "force": force}
        wish["stand_ins"] = stand_ins
        success = run_goal(wish, roster(profiles, bots), options, record, as_json=as_json)
    raise typer.Exit(0 if success else 1)


@app.command(cls=TakesCoordinates)
def up(
    context: typer.Context,
    bots: Annotated[int | None, typer.Option(metavar="N", min=0, max=MAX_BOTS, help="Team size; 3 if unset.")] = None,
    runtimes: Annotated[int, typer.Option(metavar="N", min=1, max=64, help="Processes that host the bots.")] = 1,
    port: ApiPort = None,
    server: Server = None,
    save: From = None,
    spawn: Spawn = None,
    profile: Profiles = None,
    model: Model = None,
    owner: Owners = None,
    plugin: Plugins = None,
    policy: Policies = None,
    settings: Settings = None,
) -> None:
    """Keep a swarm running until Ctrl-C or SIGTERM.

    It prints a link to the dashboard. Steer it from there, from the game's chat, or with `goal`, `say` and `ps` in a
    second terminal. Its bots and its practice world come back after a restart.
    """
    file = load_settings(settings, Home().folder)
    origin = origin_of(save, spawn, {"--server": server})
    options = checks.swarm_options(origin or server, model, owner or [], plugin or [], policy or [], file, context.obj)
    profiles = checks.profiles(profile or file.profiles[:bots])
    options = replace(options, port=port, runtimes=runtimes)
    serve.up(roster(profiles, bots), options, only_if_empty=bots is None and not profiles)


app.command()(grid)
app.command("import")(import_folder)
app.command(cls=TakesCoordinates)(serve.world)
app.command()(remote.spawn)
app.command()(remote.stop)
app.command()(remote.ps)
app.command(context_settings={"allow_interspersed_args": False})(remote.say)
app.command(cls=TakesCoordinates)(goals.goal)
app.command()(goals.hive)
app.command()(items)
app.command()(dashboard)
app.command()(doctor)
app.command()(events)
app.command("export")(export_swarm)
app.add_typer(tools.app, name="tools")
app.command()(mcp)
app.command()(scale)
app.command()(backup)
app.command()(restore)
app.command()(usage)
app.command()(remote.roles)
app.command(cls=TakesCoordinates)(areas)
app.command()(login)
