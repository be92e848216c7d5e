"""What other services can ask of this runtime."""

from minehive_proto import subjects
from minehive_proto.agents import messages
from minehive_proto.agents.areas import SoughtPlayer, Whereabout
from minehive_proto.agents.messages import Empty
from minehive_proto.basics import Outcome
from minehive_proto.brain.sight import Glance, Snapshot
from minehive_proto.brain.thoughts import CommandList
from minehive_proto.events import Event
from minehive_proto.faults import Fault
from minehive_proto.hive.goals import StepIds, StepOrder
from minehive_proto.skills.looking import FindSite, Observe, ReadSite
from minehive_proto.skills.sites import FreeSite, SiteContents, SiteQuery, SiteSearch
from minehive_runtime.commands.catalogue import usable_by
from minehive_runtime.commands.vision import draw_view
from minehive_runtime.finding_players import ask_bodies
from minehive_runtime.hosting.host import Host

SURVEY_RADIUS = 48
# A large site takes longer to look over than other things do.
SITE_SECONDS = 40


async def serve(host: Host) -> None:
    async def report(_: Empty) -> messages.Heartbeat:
        return host.report()

    async def vitals(ref: messages.AgentRef) -> messages.Vitals:
        agent = host.agent_for_work(ref)
        if not agent.body.online:
            raise Fault("unavailable", agent.body.absent().text)
        return agent.vitals()

    async def players(_: Empty) -> messages.Names:
        return messages.Names(names=await host.players())

    async def refresh(_: Empty) -> Empty:
        await host.heartbeat()
        return Empty()

    async def command(said: messages.Said) -> Outcome:
        return await host.agent_for_work(said.agent).messages.command(said.caller, said.text)

    async def message(said: messages.Said) -> messages.Answer:
        async def log(status: str, text: str) -> None:
            """Without the message itself: it may hold a key, which only the brain could hide."""
            facts = {"agent": said.agent.name, "caller": said.caller.name, "message_bytes": len(said.text.encode())}
            await host.bus.announce(Event(type="agent.answered", data=facts | {"status": status, "text": text}))

        agent = host.agent_for_work(said.agent)
        try:
            answer = await agent.messages.respond(said.caller, said.text)
        except Fault as fault:
            if fault.code != "no_model":
                await log("failed", fault.detail)
                raise
            answer = messages.Answer(text=fault.detail, outcomes=[], status="refused")
        await log(answer.status, answer.text)
        return answer

    async def observe(survey: messages.SurveyOrder) -> messages.Observation:
        agent = host.agent_for_work(survey.agent)
        look = Observe(blocks=survey.blocks, radius=SURVEY_RADIUS, checks_way_out=survey.checks_way_out)
        seen = await agent.body.ask(look, survey.seconds)
        modes = [name for name, is_on in agent.parts.reflexes.switches().items() if is_on]
        return seen.model_copy(update={"busy": agent.parts.arbiter.order is not None, "modes": modes})

    async def read_site(query: SiteQuery) -> SiteContents:
        body = host.agent_for_work(query.agent).body
        return await body.ask(ReadSite.model_validate(query, from_attributes=True), SITE_SECONDS)

    async def find_site(search: SiteSearch) -> FreeSite:
        body = host.agent_for_work(search.agent).body
        return await body.ask(FindSite.model_validate(search, from_attributes=True), SITE_SECONDS)

    async def view(glance: Glance) -> Snapshot:
        return await draw_view(host.agent_for_work(glance.agent).body, glance)

    async def find_player(sought: SoughtPlayer) -> Whereabout:
        return await ask_bodies([agent.body for agent in host.agents.values()], sought.name)

    async def list_commands(agent: messages.AgentRef) -> CommandList:
        profile = host.agent_for_work(agent).session.lease.profile
        return CommandList(commands=[each.doc for each in usable_by("admin", profile)])

    async def start_step(order: StepOrder) -> Empty:
        host.agent_for_work(order.agent).hive.start(order)
        return Empty()

    async def stop_steps(steps: StepIds) -> Empty:
        for agent in host.agents.values():
            agent.hive.stop(steps.ids)
        return Empty()

    await host.bus.serve(subjects.REPORT.at(host.id), report)
    await host.bus.serve(subjects.VITALS.at(host.id), vitals)
    await host.bus.serve(subjects.PLAYERS.at(host.id), players)
    await host.bus.serve(subjects.REFRESH.at(host.id), refresh)
    await host.bus.serve(subjects.COMMAND.at(host.id), command)
    await host.bus.serve(subjects.MESSAGE.at(host.id), message)
    await host.bus.serve(subjects.OBSERVE.at(host.id), observe)
    await host.bus.serve(subjects.READ_SITE.at(host.id), read_site)
    await host.bus.serve(subjects.FIND_SITE.at(host.id), find_site)
    await host.bus.serve(subjects.VIEW.at(host.id), view)
    await host.bus.serve(subjects.FIND_PLAYER.at(host.id), find_player)
    await host.bus.serve(subjects.LIST_COMMANDS.at(host.id), list_commands)
    await host.bus.serve(subjects.START_STEP.at(host.id), start_step)
    await host.bus.serve(subjects.STOP_STEPS.at(host.id), stop_steps)
    await host.bus.listen(subjects.LEASES_CHANGED, host.has_news.ring)
