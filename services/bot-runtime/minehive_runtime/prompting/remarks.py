"""What one bot says to another. Each remark counts those that led to it, so that no chain of them is endless."""

from contextvars import ContextVar
from dataclasses import dataclass
from typing import Literal

from minehive_proto.agents.messages import Caller, Role
from minehive_proto.cooperation.talk import HEAR_REMARK, Remark, RemarkFor
from minehive_proto.events import Event
from minehive_proto.faults import Fault
from minehive_runtime.body_link.frames import Senses
from minehive_runtime.parts import AgentParts
from minehive_runtime.prompting.own_goal import has_changed

MAX_IDLE_REMARKS = 6
MAX_REMARKS = 30


@dataclass
class RemarkChain:
    """The remark that the turn in hand answers."""

    remark: Remark
    senses: Senses
    is_answered: bool = False


cause_in_hand: ContextVar[RemarkChain | None] = ContextVar("cause_in_hand", default=None)


async def send(parts: AgentParts, role: Role, to: str, text: str, kind: Literal["start", "reply", "end"]) -> str:
    """Returns the other bot's name as it is spelt."""
    me = parts.body.name
    other = (await parts.session.roster.fresh()).named(to.strip())
    if other is None or other.name == me:
        raise Fault("invalid", f"{to[:40]} is not another bot of the swarm. To talk to a player, just reply.")
    number, idle = (1, 1) if kind == "end" else _next_in_chain(parts.body.senses)
    remark = Remark(sender=Caller(name=me, role=role), text=text, kind=kind, number=number, idle=idle)
    if kind == "end":
        parts.session.partners.discard(other.name)
    else:
        parts.session.partners.add(other.name)
    await parts.bus.call(HEAR_REMARK.at(other.runtime), RemarkFor(agent=other.ref, remark=remark))
    facts = {"agent": me, "to": other.name, "kind": kind, "text": remark.text}
    await parts.bus.announce(Event(type="agent.remarked", data=facts))
    if text and parts.profile.chat_bot_messages:
        parts.voice.announce(f"(To {other.name}) {text}")
    return other.name


def _next_in_chain(senses: Senses) -> tuple[int, int]:
    if (cause := cause_in_hand.get()) is None:
        return 1, 1
    if cause.is_answered:
        raise Fault("invalid", "You have sent your message. Wait for the answer.")
    number, idle = cause.remark.number + 1, 1 if has_changed(cause.senses, senses) else cause.remark.idle + 1
    if number > MAX_REMARKS or idle > MAX_IDLE_REMARKS:
        raise Fault("invalid", "This talk has gone on without getting anywhere, and is over.")
    cause.is_answered = True
    return number, idle
