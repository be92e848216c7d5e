"""Whose things a command may use. What a person orders is done; what a bot thinks of by itself needs a permit."""

from contextlib import suppress

from minehive_game.words.goals import BadGoal
from minehive_game.words.named_containers import places_in, split_sources, targets_in
from minehive_proto.agents.messages import Caller
from minehive_proto.basics import Position
from minehive_proto.world.belongings import Permit
from minehive_runtime.order import Order, Refusal
from minehive_runtime.parts import AgentParts
from minehive_runtime.prompting.asking_the_model import goal_in_hand, topic_in_hand

PROFILE_CALLER = Caller(name="the profile", role="operator")


def permit_for(parts: AgentParts, caller: Caller) -> Permit | None:
    """None for a direct order, also one in plain words."""
    pursuit = parts.notebook.notes.pursuit
    if not goal_in_hand.get() and not _is_a_bot(parts, caller):
        return None
    with suppress(BadGoal):
        if pursuit:
            return Permit(sources=split_sources(pursuit.text)[1], targets=targets_in(pursuit.text))
    return Permit()


def require_sources_from_a_person(order: Order, goal: str) -> None:
    """A model must not allow itself a chest by naming it in a goal."""
    if not (topic := topic_in_hand.get()):
        return
    with suppress(BadGoal):  # the broker says what is wrong with the words
        permit = permit_for(order, order.caller)
        allowed: list[Position] = permit.sources if permit else places_in(topic)
        if unnamed := [place for place in split_sources(goal)[1] if place not in allowed]:
            raise Refusal(f"Nobody has offered what is at {unnamed[0]}. Ask an operator to share it with !shareChest.")


def _is_a_bot(parts: AgentParts, caller: Caller) -> bool:
    return caller == PROFILE_CALLER or parts.session.roster.latest.named(caller.name) is not None
