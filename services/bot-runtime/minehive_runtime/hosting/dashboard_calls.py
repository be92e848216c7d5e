"""What this runtime does for the dashboard: it shows its map and its bots' modes, and stops them all."""

from minehive_proto import subjects
from minehive_proto.agents.messages import ALL_STOPPED, AgentRef, Empty
from minehive_proto.agents.overview import Chart, ChartQuery, ModeList, ModeView
from minehive_proto.basics import Outcome
from minehive_proto.skills.looking import DrawChart
from minehive_runtime.hosting.host import Host
from minehive_runtime.prompting.own_goal import end_pursuit
from minehive_service.bus import Bus


async def serve(bus: Bus, host: Host) -> None:
    async def chart(query: ChartQuery) -> Chart:
        """The bodies share one map, so any of them can tell."""
        body = next((agent.body for agent in host.agents.values() if agent.body.online), None)
        if body is None:
            return Chart(revision=query.after)
        return await body.ask(DrawChart(after=query.after))

    async def list_modes(agent: AgentRef) -> ModeList:
        parts = host.agent_for_work(agent).parts
        switches, records, holder = parts.reflexes.switches(), parts.reflexes.records, parts.arbiter.holder
        modes = (
            ModeView(
                name=mode.name,
                description=mode.description,
                on=switches[mode.name],
                active=holder is not None and holder.label == mode.name,
                runs=records[mode.name].runs,
                last=records[mode.name].last,
            )
            for mode in parts.reflexes.modes
        )
        return ModeList(modes=list(modes))

    async def halt(_: Empty) -> Empty:
        """No blocked command and no lapsed lease stands in its way."""
        everyone = [agent.parts for agent in host.agents.values()]
        for parts in everyone:
            parts.arbiter.halts += 1
            parts.arbiter.stop(ALL_STOPPED)
            parts.session.partners.clear()
        for parts in everyone:
            if pursuit := parts.session.notebook.notes.pursuit:
                await end_pursuit(parts, pursuit, Outcome(status="interrupted", text=ALL_STOPPED))
        return Empty()

    await bus.serve(subjects.CHART.at(host.id), chart)
    await bus.serve(subjects.LIST_MODES.at(host.id), list_modes)
    await bus.serve(subjects.HALT_BOTS.at(host.id), halt)
