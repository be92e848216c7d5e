"""The commands that talk to a running swarm."""

from collections.abc import Sequence

from minehive._console import out, show, show_json, show_table, tell
from minehive._inputs.team import Bot
from minehive._remote.api import Api
from minehive._remote.spawning import add_default_bot, wait_until_online
from minehive_proto.agents.listings import Agent
from minehive_proto.basics import describe_items


def spawn(api: Api, bots: Sequence[Bot], *, as_json: bool) -> None:
    failed = {agent.name.lower() for agent in api.agents() if agent.state == "failed"}
    for bot in bots:
        if bot.name.lower() not in failed:
            api.add_agent(bot)
        elif bot.profile:
            api.replace_profile(bot)
        else:
            api.retry_agent(bot.name)
    names = [bot.name for bot in bots] or [add_default_bot(api)]
    wait_until_online(api, names)
    if as_json:
        show_json(api.get(f"/v1/agents/{name}") for name in names)
    else:
        show(f"Online: {', '.join(names)}", "green")


def stop(api: Api, bots: Sequence[Bot]) -> None:
    for bot in bots:
        api.remove_agent(bot.name)
        show(f"{bot.name} has been removed from the swarm.")


def ps(api: Api, *, as_json: bool) -> None:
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


def say(api: Api, bot: Bot, text: str, *, as_json: bool) -> bool:
    if text.lstrip().startswith("!"):
        outcome = api.command(bot.name, text)
        if as_json:
            show_json([outcome])
        else:
            show(outcome.text if outcome.status == "done" else f"{outcome.status}: {outcome.text}")
        return outcome.status == "done"
    answer = api.message(bot.name, text)
    if as_json:
        show_json([answer])
    else:
        for outcome in answer.outcomes:
            tell(f"{outcome.status}: {outcome.text}", "dim")
        show(answer.text)
    return answer.status == "done"


def roles(api: Api, player: str | None, role: str | None, *, as_json: bool) -> None:
    if player and role == "default":
        api.remove_role(player)
    elif player and role:
        api.set_role(player, role)
    listed = [entry for entry in api.roles() if player is None or entry.name.lower() == player.lower()]
    if as_json:
        show_json(listed)
    elif not listed:
        show(f"{player or 'Every player'} has the default role.")
    elif out.is_terminal:
        show_table(["PLAYER", "ROLE"], ([entry.name, entry.role] for entry in listed))
    else:
        show("\n".join(f"{entry.name} {entry.role}" for entry in listed))
