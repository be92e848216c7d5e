"""What this runtime does for the dashboard: it shows its map and its bots' modes, and stops them all."""

from minehive_proto import subjects
from minehive_proto.agents.messages import ALL_STOPPED, AgentRef, Empty
from minehive_proto.agents.overview import Chart, ChartQuery, ModeList
from minehive_proto.basics import Outcome
from minehive_proto.skills.looking import DrawChart
from minehive_runtime.hosting.host import Host
from minehive_runtime.prompting.own_goal import end_pursuit


async def serve(host: Host) -> None:
    async def chart(query: ChartQuery) -> Chart:
        """The bodies share one map, so any of them can tell."""
        body = next((agent.body for agent in host.agents.values() if agent.body.online), None)
        if body is None:
            return Chart(revision=query.after)
        return await body.ask(DrawChart(after=query.after))

    async def list_modes(agent: AgentRef) -> ModeList:
        return ModeList(modes=host.agent_for_work(agent).parts.reflexes.overview())

    async def halt(_: Empty) -> Empty:
        """No blocked command and no lapsed lease stands in its way."""
        everyone = [agent.parts for agent in host.agents.values()]
        for parts in everyone:
            parts.arbiter.halts += 1
            parts.arbiter.stop(ALL_STOPPED)
            parts.session.partners.clear()
        for parts in everyone:
            if pursuit := parts.notebook.notes.pursuit:
                await end_pursuit(parts, pursuit, Outcome(status="interrupted", text=ALL_STOPPED))
        return Empty()

    await host.bus.serve(subjects.CHART.at(host.id), chart)
    await host.bus.serve(subjects.LIST_MODES.at(host.id), list_modes)
    await host.bus.serve(subjects.HALT_BOTS.at(host.id), halt)
