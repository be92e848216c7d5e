from minehive_proto import subjects
from minehive_proto.basics import Outcome
from minehive_proto.faults import Fault
from minehive_proto.hive.goals import Withdrawal
from minehive_runtime.commands.catalogue import action, query, usable_by
from minehive_runtime.commands.tools import finding
from minehive_runtime.order import Order


@action
async def stop(order: Order) -> Outcome:
    """End the bot's action, jobs, deals and !task. The swarm's other goals go on without it, if they can."""
    order.arbiter.stop(f"Stopped by {order.caller.name}.")
    try:
        return await order.bus.call(
            subjects.CANCEL_GOALS_OF, Withdrawal(agent=order.agent.name, keep=order.notebook.notes.goal)
        )
    except Fault as fault:
        return Outcome(status="failed", text=f"Stopped for now, but a hive goal may go on. {fault.detail}")


@action
async def restart(order: Order) -> Outcome:
    """Log out and in again, keeping memory and places."""
    await order.session.rejoin()
    return Outcome(status="done", text="Logged in again.")


@query
async def help(order: Order, command: str = "") -> Outcome:
    """The commands that you may use, or what one of them does."""
    if command.strip():
        found = await finding.command_or_tool(order, order.caller.role, command)
        return Outcome(status="done", text=found.explain(order))
    commands = usable_by(order.caller.role, order.profile)
    text = " ".join(f"!{each.name}" for each in commands)
    return Outcome(status="done", text=text, data={"commands": {each.form: each.summary for each in commands}})
