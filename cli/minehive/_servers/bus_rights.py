"""What each service may do on the bus, besides serving the subjects that begin with its own name.

tests/proto/test_bus_users.py fails when a service's code uses more than stands here, or less.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rights:
    sends: frozenset[str]
    """Calls, signals and events. A * stands for one copy of a service."""
    hears: frozenset[str] = frozenset()
    """Signals."""
    keeps_events: bool = False
    """It makes the event stream if there is none."""
    reads_events: bool = False


def _subjects(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


RIGHTS = {
    "gateway": Rights(
        sends=_subjects("""
            brain.abandoned brain.forget brain.get_call brain.get_memory brain.list_calls brain.ready brain.set_memory
            brain.usage
            coop.add_deal coop.add_goal coop.add_request coop.call_vote coop.cancel_deal coop.cancel_goal
            coop.cancel_vote coop.claim_site coop.forget_sightings coop.get_deal coop.get_goal coop.get_hive
            coop.get_request coop.get_vote coop.halt coop.list_claims coop.list_deals coop.list_goals
            coop.list_belongings coop.list_requests coop.list_sightings coop.list_votes coop.preview coop.ready
            coop.release_claim coop.set_hive coop.vocabulary
            events.agent.added events.agent.removed events.agent.state
            gateway.leases_changed gateway.measure
            reputation.explain reputation.list reputation.ready
            runtime.*.act_for_tool runtime.*.chart runtime.*.command runtime.*.halt runtime.*.list_commands
            runtime.*.list_modes runtime.*.message runtime.*.players runtime.*.refresh runtime.*.report
            runtime.*.view
            tools.add_command tools.add_token tools.call tools.calls tools.close tools.list tools.open tools.providers
            tools.ready tools.register tools.remove tools.renew tools.revoke tools.unregister
        """),
        hears=_subjects("gateway.leases_changed"),
        keeps_events=True,
        reads_events=True,
    ),
    "coop": Rights(
        sends=_subjects("""
            brain.abandoned brain.interpret
            coop.claims_changed coop.goals_changed
            events.claim.made events.codebook.grew events.coop.said events.deal.ended events.deal.proposed
            events.deal.struck events.goal.accepted events.goal.ended events.goal.planned events.hive.switched
            events.job.ended events.request.ended events.request.made events.step.ended events.step.started
            events.trust.observed events.vote.called events.vote.ended
            gateway.roster
            reputation.trust
            runtime.*.find_site runtime.*.read_site
            runtime.*.ask_model runtime.*.observe runtime.*.report runtime.*.situation
            runtime.*.speak runtime.*.start_job runtime.*.start_step runtime.*.stop_steps runtime.*.vitals
        """),
        hears=_subjects("coop.claims_changed coop.goals_changed gateway.leases_changed"),
        keeps_events=True,
    ),
    "reputation": Rights(
        sends=_subjects("gateway.roster"),
        keeps_events=True,
        reads_events=True,
    ),
    "brain": Rights(
        sends=_subjects("brain.abandoned events.model.failed gateway.persona tools.call tools.list"),
    ),
    "runtime": Rights(
        sends=_subjects("""
            brain.abandoned brain.choose brain.describe_images brain.describe_view brain.forget brain.has_model
            brain.keep_code brain.learn brain.note brain.think brain.write_code
            coop.add_deal coop.add_goal coop.add_request coop.call_vote coop.cancel_goal coop.cancel_goals_of
            coop.cast_ballot coop.crafting_plan coop.get_deal coop.get_goal coop.get_hive coop.get_request
            coop.goal_blueprint coop.goal_of coop.heard_form coop.hive_holds coop.job_ended coop.list_claims
            coop.list_deals coop.list_goals coop.list_votes coop.release_claim coop.set_hive coop.step_ended
            coop.sync_belongings coop.sync_claims
            events.agent.acted events.agent.answered events.agent.died events.agent.goal_ended events.agent.heard
            events.agent.remarked events.agent.said
            gateway.admins gateway.hand_over gateway.heartbeat gateway.identify gateway.login gateway.pulse
            gateway.roster gateway.save_account gateway.save_notes gateway.task_blueprint gateway.whereabouts
            reputation.explain reputation.list
            gateway.add_area gateway.list_areas gateway.remove_area
            runtime.*.find_player runtime.*.hear_remark runtime.*.vitals
            tools.call tools.list
        """),
        hears=_subjects("coop.claims_changed gateway.leases_changed"),
    ),
    "tools": Rights(
        sends=_subjects("""
            brain.abandoned
            events.tool.added events.tool.called events.tool.removed
            gateway.*.run_tool gateway.roster
            runtime.*.run_as_bot runtime.*.tell_watchers runtime.command_names
        """),
        keeps_events=True,
    ),
}
