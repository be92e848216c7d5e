"""Questions to a bot's model, by way of the brain."""

from typing import Any, TypeVar

from minehive_proto.basics import describe_items
from minehive_proto.consultations import Consultation, Situation
from minehive_proto.patience import call_patiently
from minehive_proto.subjects import Call, Reply
from minehive_runtime.commands.order import Order

Question = TypeVar("Question", bound=Consultation)


async def consult(order: Order, call: Call[Question, Reply], **fields: Any) -> Reply:
    """Ask on behalf of the order's caller. Waits out rate limits, which the agent's status shows meanwhile."""
    situation = Situation(
        stats=f"Position: {order.senses.position}.", inventory=f"Inventory: {describe_items(order.senses.inventory)}."
    )
    question = call.request(agent=order.agent.name, caller=order.caller, goal=None, situation=situation, **fields)
    return await call_patiently(order.bus, call, question, order.session.wait_for_model)
