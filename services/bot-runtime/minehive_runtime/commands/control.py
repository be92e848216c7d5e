from minehive_proto import subjects
from minehive_proto.basics import Outcome
from minehive_proto.faults import Fault
from minehive_proto.hive.goals import Withdrawal
from minehive_runtime.commands.catalogue import action, query, usable_by
from minehive_runtime.commands.tools import finding
from minehive_runtime.order import Order

_IN_WORDS = (
    'Say "come here", "follow me", "stay", "get me 20 wood", "make a stone pickaxe", "build a hut", "guard me", '
    '"put everything away", "where are you" or "stop". Begin with a name, or "everyone".'
)
_AS_COMMANDS = "Try !goToPlayer, !followPlayer, !task 20 logs for me, !task a hut, !guard, !inventory or !stop."
_FOR_GUESTS = 'Say my name and "where are you", "what do you have" or "what are you doing". Only operators give orders.'
_MORE = "!help all lists the commands, and !help NAME explains one."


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
    """Examples of what to say. With "all", the commands that you may use; with a name, what that one does."""
    commands = sorted(usable_by(order.caller.role, order.profile), key=lambda each: each.name.lower())
    data = {"commands": {each.form: each.summary for each in commands}}
    if command.strip().lower() in ("all", "commands"):
        return Outcome(status="done", text=" ".join(f"!{each.name}" for each in commands), data=data)
    if command.strip():
        found = await finding.command_or_tool(order, order.caller.role, command)
        return Outcome(status="done", text=found.explain(order))
    examples = (
        _FOR_GUESTS if order.caller.role == "guest" else _IN_WORDS if order.profile.everyday_words else _AS_COMMANDS
    )
    return Outcome(status="done", text=f"{examples} {_MORE}", data=data)
