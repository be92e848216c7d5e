"""`minehive run`: start a throw-away swarm, reach a goal, report and stop."""

import time
from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

from pydantic import ValidationError

from minehive._commands.throw_away import throw_away_swarm
from minehive._console import tell
from minehive._errors import BadInput
from minehive._export.folder import Export
from minehive._inputs.team import Bot
from minehive._launcher.swarm import Options
from minehive._preflight.checks import game_for, has_model
from minehive._preflight.names_in_use import fit_team
from minehive._remote.progress import follow
from minehive._remote.results import RunResult
from minehive._remote.spawning import wait_until_online
from minehive._remote.tidying import tidy_up
from minehive_game.buildings.drawings import read_drawing
from minehive_game.buildings.formats.words import parse_building, without_force
from minehive_game.data import GameData
from minehive_game.words.destinations import ANYWHERE, parse_errand
from minehive_game.words.goals import BadGoal, NotItems, parse_goal
from minehive_game.words.named_containers import split_sources
from minehive_proto.faults import explain
from minehive_proto.hive.goals import NewGoal


def run_goal(
    body: dict[str, Any], bots: Sequence[Bot], options: Options, export: Export | None, *, as_json: bool
) -> bool:
    began = time.monotonic()
    game = game_for(options)
    if "text" in body:
        _check_goal(body["text"], bots, options, game, force=body["force"])
    else:
        _check_drawing(body, game)
    bots = fit_team(bots, options)
    names = [bot.name for bot in bots]
    with throw_away_swarm(options, export, bots, game.version) as swarm:
        for bot in bots:
            swarm.api.add_agent(bot)
        wait_until_online(swarm.api, names)
        tell(f"Online at {swarm.server} after {time.monotonic() - began:.1f} s: {', '.join(names)}")
        goal = swarm.api.post_goal(body | {"agents": names})
        tell(f"Goal: {goal.describe()}", "bold")
        for departure in goal.departures:
            tell(departure, "yellow")
        with export.sampling() if export else nullcontext():
            result = RunResult.of_goal(follow(swarm.api, goal))
        result.report(as_json=as_json)
        if export:
            export.add_result(result)
        if options.server:  # the practice world is thrown away
            tidy_up(swarm.api, names)
    return result.success


def _check_drawing(body: dict[str, Any], game: GameData) -> None:
    try:
        read_drawing(NewGoal.model_validate(body), game)
    except BadGoal as error:
        raise BadInput(str(error)) from None
    except ValidationError as error:
        raise BadInput(f"{explain(error)}.") from None


def _check_goal(text: str, bots: Sequence[Bot], options: Options, game: GameData, *, force: bool) -> None:
    """What the broker would refuse is refused before anything starts."""
    try:
        text = split_sources(text)[0]
        errand = parse_errand(text)
        if not parse_building(parse_errand(without_force(text)).what, ANYWHERE, game):
            if force:
                raise BadInput("--force lets a building replace what stands on its site. Leave it out.")
            parse_goal(errand.what, game, for_hive=True)
    except NotItems as error:
        if not has_model(options, bots):
            raise BadInput(
                f"{error}\nA goal in free words needs a model: set one with --model NAME or MINEHIVE_MODEL."
            ) from None
    except BadGoal as error:
        raise BadInput(str(error)) from None
    if errand.keep and errand.chest:
        raise BadInput("A standing goal never ends. Start a swarm with `minehive up`, and use `minehive goal --keep`.")
