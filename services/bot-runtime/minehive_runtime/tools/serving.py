"""What the tool registry can ask of this runtime."""

from functools import partial

from minehive_proto.agents.messages import Empty, Names, Said
from minehive_proto.basics import Outcome
from minehive_proto.tools import calls
from minehive_proto.tools.calls import Announcement, CommandAsBot, Printed
from minehive_runtime.commands.catalogue import command_names
from minehive_runtime.hosting.host import Host
from minehive_runtime.tools.as_bot import run_as_bot
from minehive_runtime.tools.watchers import CallAnnouncer, whisper_to_admins


async def serve(host: Host) -> None:
    announcer = CallAnnouncer(host.tasks)

    async def run(asked: CommandAsBot) -> Printed:
        return await run_as_bot(host.agent_for_work(asked.agent).parts, asked.command)

    async def tell_watchers(news: Announcement) -> Empty:
        announcer.add(news.call, partial(whisper_to_admins, host.agent_for_work(news.agent).parts))
        return Empty()

    async def act_for_tool(said: Said) -> Outcome:
        return await host.agent_for_work(said.agent).messages.command_for_tool(said.caller, said.text)

    async def name_commands(_: Empty) -> Names:
        return Names(names=command_names())

    await host.bus.serve(calls.COMMAND_NAMES, name_commands)
    await host.bus.serve(calls.RUN_AS_BOT.at(host.id), run)
    await host.bus.serve(calls.TELL_WATCHERS.at(host.id), tell_watchers)
    await host.bus.serve(calls.ACT_FOR_TOOL.at(host.id), act_for_tool)
