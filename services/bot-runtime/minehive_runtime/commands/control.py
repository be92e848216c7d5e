from minehive_proto import subjects
from minehive_proto.basics import Outcome
from minehive_proto.faults import Fault
from minehive_proto.goals import Withdrawal
from minehive_runtime.commands.catalogue import action, query, usable_by
from minehive_runtime.commands.order import Order


@action
async def stop(order: Order) -> Outcome:
    """End the bot's action, and the swarm's goals that it is part of. Its own goal goes on."""
    order.arbiter.stop(f"Stopped by {order.caller.name}.")
    try:
        await order.bus.call(
            subjects.CANCEL_GOALS_OF, Withdrawal(agent=order.agent.name, keep=order.notebook.notes.goal)
        )
    except Fault as fault:
        return Outcome(status="failed", text=f"Stopped for now, but a hive goal may go on. {fault.detail}")
    return Outcome(status="done", text="Stopped.")


@action
async def restart(order: Order) -> Outcome:
    """Log out and in again, keeping memory and places."""
    await order.session.rejoin()
    return Outcome(status="done", text="Logged in again.")


@action
async def clear_chat(order: Order) -> Outcome:
    """Forget all conversations."""
    await order.bus.call(subjects.FORGET, order.agent)
    return Outcome(status="done", text="Conversations forgotten.")


@query
async def help(order: Order) -> Outcome:
    """The commands that you may use."""
    commands = usable_by(order.caller.role, order.profile)
    text = " ".join(f"!{command.name}" for command in commands)
    return Outcome(status="done", text=text, data={"commands": {command.form: command.summary for command in commands}})
