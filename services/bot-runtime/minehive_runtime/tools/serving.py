"""What the tool registry can ask of this runtime."""

from functools import partial

from minehive_proto import tools
from minehive_proto.agents import Empty, Said
from minehive_proto.basics import Outcome
from minehive_proto.bus import Bus
from minehive_proto.tools import Announcement, Printed, ServerCommand
from minehive_runtime.commands.catalogue import command_names
from minehive_runtime.host import Host
from minehive_runtime.tools.as_bot import run_as_bot
from minehive_runtime.tools.watchers import Crier, whisper_to_admins


async def serve(bus: Bus, host: Host) -> None:
    crier = Crier(host.tasks)

    async def run(asked: ServerCommand) -> Printed:
        return await run_as_bot(host.agent_for_work(asked.agent).parts, asked.command)

    async def tell_watchers(news: Announcement) -> Empty:
        crier.add(news.call, partial(whisper_to_admins, host.agent_for_work(news.agent).parts))
        return Empty()

    async def act_for_tool(said: Said) -> Outcome:
        return await host.agent_for_work(said.agent).mind.command_for_tool(said.caller, said.text)

    async def name_commands(_: Empty) -> tools.CommandNames:
        return tools.CommandNames(names=command_names())

    await bus.serve(tools.COMMAND_NAMES, name_commands)
    await bus.serve(tools.RUN_AS_BOT.at(host.id), run)
    await bus.serve(tools.TELL_WATCHERS.at(host.id), tell_watchers)
    await bus.serve(tools.ACT_FOR_TOOL.at(host.id), act_for_tool)
