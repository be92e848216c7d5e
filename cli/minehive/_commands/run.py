"""`minehive run`: start a throw-away swarm, reach a goal, report and stop."""

import time
from collections.abc import Sequence
from typing import Any

from minehive._agents import wait_until_online
from minehive._commands.checks import game_for, has_model
from minehive._commands.throw_away import throw_away_swarm
from minehive._console import tell
from minehive._errors import BadInput
from minehive._launcher.swarm import Options
from minehive._progress import follow
from minehive._results import Result
from minehive._roster import Bot
from minehive_game.goals import BadGoal, NotItems, parse_goal
from minehive_proto.basics import describe_items


def run_goal(text: str, bots: Sequence[Bot], options: Options, *, as_json: bool) -> bool:
    began = time.monotonic()
    body = _goal_body(text, bots, options)
    names = [bot.name for bot in bots]
    with throw_away_swarm(options) as swarm:
        for bot in bots:
            swarm.api.add_agent(bot)
        wait_until_online(swarm.api, names)
        tell(f"Online at {swarm.server} after {time.monotonic() - began:.1f} s: {', '.join(names)}")
        goal = swarm.api.post_goal(body | {"agents": names})
        tell(f"Goal: {describe_items(goal.items) if goal.items else text}", "bold")
        result = Result.of_goal(follow(swarm.api, goal))
        result.report(as_json=as_json)
    return result.success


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
