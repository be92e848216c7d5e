from contextlib import suppress

from minehive_proto import subjects
from minehive_proto.agents.messages import Caller
from minehive_proto.basics import Outcome, Text
from minehive_proto.brain.thoughts import Aside
from minehive_proto.faults import Fault
from minehive_proto.profiles.personas import Line
from minehive_runtime.commands.catalogue import action
from minehive_runtime.order import Order
from minehive_runtime.prompting import remarks


@action
async def start_conversation(order: Order, player_name: str, message: Text) -> Outcome:
    """Send a message to another bot of the swarm, whose model answers."""
    other = await remarks.send(order.parts, order.caller.role, player_name, message, "start")
    opening = Line(role="system", content=f"You told {other}: {message}")
    with suppress(Fault):
        aside = Aside(agent=order.agent.name, caller=Caller(name=other, role=order.caller.role), news=opening)
        await order.bus.call(subjects.NOTE, aside)
    return Outcome(status="done", text=f"Sent to {other}. The answer comes later.")


@action
async def end_conversation(order: Order, player_name: str) -> Outcome:
    """End the talk with another bot, on both sides."""
    other = await remarks.send(order.parts, order.caller.role, player_name, "", "end")
    return Outcome(status="done", text=f"The conversation with {other} is over.")
