from minehive_proto.agents.messages import Caller
from minehive_proto.basics import Outcome, Text
from minehive_proto.profiles.personas import Line
from minehive_runtime.commands.catalogue import action
from minehive_runtime.order import Order
from minehive_runtime.prompting import remarks
from minehive_runtime.prompting.asking_the_model import note


@action
async def start_conversation(order: Order, player_name: str, message: Text) -> Outcome:
    """Send a message to another bot of the swarm, whose model answers."""
    other = await remarks.send(order, order.caller.role, player_name, message, "start")
    opening = Line(role="system", content=f"You told {other}: {message}")
    await note(order, Caller(name=other, role=order.caller.role), opening)
    return Outcome(status="done", text=f"Sent to {other}. The answer comes later.")


@action
async def end_conversation(order: Order, player_name: str) -> Outcome:
    """End the talk with another bot, on both sides."""
    other = await remarks.send(order, order.caller.role, player_name, "", "end")
    return Outcome(status="done", text=f"The conversation with {other} is over.")
