"""Adding, steering and removing agents."""

from fastapi import APIRouter
from pydantic import ConfigDict, Field

from minehive_game.buildings.formats.minecollab import read_minecollab
from minehive_game.words.goals import BadGoal
from minehive_gateway.agents.name_check import refuse_if_playing
from minehive_gateway.api.parts import Gateway
from minehive_proto import subjects
from minehive_proto.agents.listings import Agent, Runtime
from minehive_proto.agents.messages import API_CALLER, Answer, Said
from minehive_proto.basics import BotName, Message, Outcome, Text
from minehive_proto.calls import Call, Reply
from minehive_proto.faults import Fault
from minehive_proto.profiles.whole_profile import WholeProfile
from minehive_proto.world.blueprints import MineCollabBlueprint

router = APIRouter(prefix="/v1", tags=["agents"])


class CheckedAgent(Agent):
    warnings: list[str] = Field(description="Keys of the profile that look misspelt or are unused.")


class NewAgent(Message):
    model_config = ConfigDict(extra="forbid")

    name: BotName
    profile: WholeProfile | None = None


class TaskRules(Message):
    blocked_actions: list[Text] = Field(max_length=500)
    blueprint: MineCollabBlueprint | None = Field(None, description="What the blueprint queries work on.")


class Words(Message):
    text: Text = Field(min_length=1)


@router.post("/agents", status_code=201)
async def spawn_agent(new: NewAgent, gateway: Gateway) -> CheckedAgent:
    """Add an agent. It joins in the background, and again after every restart, until it is stopped."""
    profile = new.profile or WholeProfile.model_validate({})
    if gateway.roles.is_owner(new.name):
        raise Fault("conflict", f"{new.name} is an owner, and a bot would get their inventory. Choose another name.")
    await refuse_if_playing(new.name, gateway.directory, gateway.bus)
    await gateway.directory.add(new.name, profile.written())
    await gateway.leasing.place()
    return CheckedAgent(**dict(await gateway.directory.one(new.name)), warnings=profile.warnings)


@router.get("/agents")
async def list_agents(gateway: Gateway) -> list[Agent]:
    return await gateway.directory.all()


@router.get("/agents/{name}")
async def get_agent(name: str, gateway: Gateway) -> Agent:
    return await gateway.directory.one(name)


@router.delete("/agents/{name}", status_code=204)
async def stop_agent(name: str, gateway: Gateway) -> None:
    await gateway.directory.remove(name)


@router.post("/agents/{name}/retry")
async def retry_agent(name: str, gateway: Gateway) -> Agent:
    """Let an agent that has failed try to join again, with its profile, places and memory. Any other is left alone."""
    await gateway.directory.try_again(name)
    await gateway.leasing.place()
    return await gateway.directory.one(name)


@router.post("/agents/{name}/commands")
async def run_command(name: str, words: Words, gateway: Gateway) -> Outcome:
    """Run one `!command` and wait for its end."""
    return await _tell(gateway, name, subjects.COMMAND, words)


@router.post("/agents/{name}/messages")
async def send_message(name: str, words: Words, gateway: Gateway) -> Answer:
    """Let the agent's model take one turn, and wait for its answer."""
    return await _tell(gateway, name, subjects.MESSAGE, words)


@router.put("/agents/{name}/profile")
async def replace_profile(name: str, profile: WholeProfile, gateway: Gateway) -> CheckedAgent:
    """The new profile holds at once. The agent keeps its places and memory, and tries again if it had failed."""
    await gateway.directory.try_again(name)
    await gateway.directory.amend(name, profile=profile.written())
    return CheckedAgent(**dict(await gateway.directory.one(name)), warnings=profile.warnings)


@router.put("/agents/{name}/task", response_model_exclude_none=True)
async def set_task_rules(name: str, rules: TaskRules, gateway: Gateway) -> TaskRules:
    """For a task: withhold commands on top of those that are blocked anyway, and give the agent a blueprint."""
    try:
        blueprint = read_minecollab(rules.blueprint) if rules.blueprint else None
    except BadGoal as bad:
        raise Fault("invalid", str(bad)) from None
    await gateway.directory.set_task_blueprint(name, blueprint)
    await gateway.directory.amend(name, task_blocked=rules.blocked_actions)
    return rules


@router.get("/runtimes")
async def list_runtimes(gateway: Gateway) -> list[Runtime]:
    return await gateway.directory.runtimes()


async def _tell(gateway: Gateway, name: str, call: Call[Said, Reply], words: Words) -> Reply:
    member = await gateway.directory.member(name)
    said = Said(agent=member.ref, caller=API_CALLER, text=words.text)
    return await gateway.directory.while_leased(member, gateway.bus.call(call.at(member.runtime), said))
