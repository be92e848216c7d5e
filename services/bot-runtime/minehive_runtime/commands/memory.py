from typing import Annotated

from pydantic import StringConstraints

from minehive_proto import subjects
from minehive_proto.basics import Outcome
from minehive_proto.brain.memories import Fact
from minehive_runtime.commands.catalogue import action
from minehive_runtime.order import Order

Sentence = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=400)]


@action
async def remember(order: Order, fact: Sentence) -> Outcome:
    """Keep a fact for good. The bot recalls it when the talk comes near it."""
    await order.bus.call(subjects.LEARN, Fact(agent=order.agent.name, text=fact))
    return Outcome(status="done", text="Noted.")


@action
async def clear_chat(order: Order) -> Outcome:
    """Forget all conversations, the summary and the facts. Saved places stay."""
    await order.bus.call(subjects.FORGET, order.agent)
    return Outcome(status="done", text="Conversations forgotten.")
