"""The commands that talk to a running swarm."""

from typing import Annotated

import typer

from minehive._console import out, show, show_json, show_table, tell
from minehive._inputs.team import distinct, named_bot
from minehive._parsing.arguments import BotName, JsonLines, Profiles, Role
from minehive._parsing.completing import bot_names
from minehive._preflight import checks
from minehive._remote.api import WORK_SECONDS, connect
from minehive._remote.spawning import add_default_bot, wait_until_online
from minehive_proto.agents.listings import Agent
from minehive_proto.agents.messages import Answer, Caller
from minehive_proto.basics import describe_items


def spawn(
    names: Annotated[list[str] | None, typer.Argument(metavar="NAME", help="If none, the next default name.")] = None,
    profile: Profiles = None,
    as_json: JsonLines = False,
) -> None:
    """Add bots to the running swarm."""
    bots = distinct([*map(named_bot, names or []), *checks.profiles(profile or [])])
    api = connect()
    failed = {agent.name.lower() for agent in api.agents() if agent.state == "failed"}
    for bot in bots:
        if bot.name.lower() not in failed:
            api.add_agent(bot)
        elif bot.profile:
            api.replace_profile(bot)
        else:
            api.send("POST", f"/v1/agents/{bot.name}/retry")
    names = [bot.name for bot in bots] or [add_default_bot(api)]
    wait_until_online(api, names)
    if as_json:
        show_json(api.get(f"/v1/agents/{name}") for name in names)
    else:
        show(f"Online: {', '.join(names)}", "green")


def stop(
    names: Annotated[list[str], typer.Argument(metavar="NAME", autocompletion=bot_names, help="A bot to remove.")],
) -> None:
    """Remove bots from the running swarm, with their memories.

    To end only what a bot is doing, use `minehive say NAME '!stop'`. To stop the swarm, press Ctrl-C where `up` runs.
    """
    bots, api = [named_bot(name) for name in names], connect()
    for bot in bots:
        api.remove_agent(bot.name)
        show(f"{bot.name} has been removed from the swarm.")


def ps(as_json: JsonLines = False) -> None:
    """List the bots of the running swarm."""
    api = connect()
    if as_json:
        show_json(api.get("/v1/agents"))
        return
    agents = api.agents()
    if not agents:
        tell("The swarm has no bots. Add one with `minehive spawn`.")
        return
    show_table(["NAME", "STATE", "POSITION", "HEALTH", "FOOD", "DOING", "INVENTORY"], map(_row, agents))


def _row(agent: Agent) -> list[str]:
    levels = ["" if level is None else f"{level:.0f}" for level in (agent.health, agent.food)]
    doing = "; ".join(filter(None, (agent.action or agent.reason, agent.waiting)))
    return [agent.name, agent.state, str(agent.position or ""), *levels, doing, describe_items(agent.inventory)]


def say(
    name: BotName,
    words: Annotated[list[str], typer.Argument(metavar="TEXT", help="A !command, or plain words.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON. It goes before the name.")] = False,
) -> None:
    """Send one bot a !command or a message.

    Everyday orders, such as "get 20 wood", need no model. Single quotes keep the shell away from a command:

    \b
      minehive say Andy '!collectBlocks("oak_log", 3)'
      minehive say Andy '!help'
    """
    bot, text, api = named_bot(name), " ".join(words), connect()
    if text.lstrip().startswith("!"):
        outcome = api.command(bot.name, text)
        if as_json:
            show_json([outcome])
        else:
            show(outcome.text if outcome.status == "done" else f"{outcome.status}: {outcome.text}")
        raise typer.Exit(0 if outcome.status == "done" else 1)
    answer = api.ask(Answer, "POST", f"/v1/agents/{bot.name}/messages", {"text": text}, WORK_SECONDS)
    if as_json:
        show_json([answer])
    else:
        for outcome in answer.outcomes:
            tell(f"{outcome.status}: {outcome.text}", "dim")
        show(answer.text)
    raise typer.Exit(0 if answer.status == "done" else 1)


def roles(
    player: Annotated[str | None, typer.Argument(help="If none, list all.")] = None,
    role: Annotated[
        Role | None, typer.Argument(case_sensitive=False, help="admin, operator, guest or default.")
    ] = None,
    as_json: JsonLines = False,
) -> None:
    """List the players' roles, or set one.

    Guests talk and ask, operators give orders, and admins also use console tools and raw code. `default` takes a
    player's own role away.
    """
    player = None if player is None else checks.player_name(player)
    api = connect()
    if player and role == "default":
        api.send("DELETE", f"/v1/roles/{player}")
    elif player and role:
        api.send("PUT", f"/v1/roles/{player}", {"role": role})
    known = api.ask(list[Caller], "GET", "/v1/roles")
    listed = [entry for entry in known if player is None or entry.name.lower() == player.lower()]
    if as_json:
        show_json(listed)
    elif not listed:
        show(f"{player or 'Every player'} has the default role.")
    elif out.is_terminal:
        show_table(["PLAYER", "ROLE"], ([entry.name, entry.role] for entry in listed))
    else:
        show("\n".join(f"{entry.name} {entry.role}" for entry in listed))
