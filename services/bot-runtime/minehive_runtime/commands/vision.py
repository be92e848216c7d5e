from typing import Annotated, Literal

from pydantic import BeforeValidator

from minehive_proto import subjects
from minehive_proto.basics import MAX_TEXT_CHARACTERS, Outcome, Position
from minehive_proto.brain.sight import Glance, Snapshot
from minehive_proto.faults import Fault
from minehive_proto.skills.looking import DrawView, Face, Picture
from minehive_proto.skills.walking import Stay
from minehive_runtime.body_link.remote_body import RemoteBody
from minehive_runtime.commands.catalogue import action
from minehive_runtime.order import Coordinate, Order, Refusal
from minehive_runtime.prompting.asking_the_model import consult

# Drawing gives way to all other work of the process, so on a busy machine it takes many times its second.
DRAWING_SECONDS = 60

Direction = Annotated[Literal["at", "with"], BeforeValidator(lambda word: str(word).strip().lower())]


@action
async def look_at_player(order: Order, player_name: str, direction: Direction = "at") -> Outcome:
    """Look "at" a player, or "with" them the way that they look, and describe the view."""
    return await _look(order, Face(player=order.player(player_name), alike=direction == "with", turn=True))


@action
async def look_at_position(order: Order, x: Coordinate, y: Coordinate, z: Coordinate) -> Outcome:
    """Look at a block and describe the view."""
    return await _look(order, Face(position=_middle(x, y, z), turn=True))


async def draw_view(body: RemoteBody, glance: Glance) -> Snapshot:
    """For an onlooker: the bot neither turns nor stops, and no model is asked."""
    if not body.online:
        raise Fault("unavailable", f"{body.name} is not in the game. Try again once it is online.")
    face = None
    if glance.direction.x is not None:
        face = Face(position=_middle(**glance.direction.model_dump(exclude={"player"})))
    elif player := glance.direction.player:
        others = {name.lower(): name for name in body.senses.players if name != body.name}
        if player.lower() not in others:
            raise Fault("not_found", f"No other player named {player} is on the server.")
        face = Face(player=others[player.lower()])
    gaze = await body.ask(face) if face else None
    view = await body.ask(DrawView(yaw=gaze.yaw, pitch=gaze.pitch) if gaze else DrawView(), DRAWING_SECONDS)
    return Snapshot(png=view.png, facts=_facts(view))


def _middle(x: float, y: float, z: float) -> Position:
    return Position(x=x // 1 + 0.5, y=y // 1 + 0.5, z=z // 1 + 0.5)


async def _look(order: Order, face: Face) -> Outcome:
    if not order.profile.allow_vision:
        raise Refusal("Vision is off for this bot. Set allow_vision to true in its profile, or use !nearbyBlocks.")
    with order.limbs:  # the bot is free again while the model thinks
        halted = await order.limbs.perform(Stay(seconds=0))
        if halted.status != "done":
            return halted
        gaze = await order.body.ask(face)
        view = await order.body.ask(DrawView(yaw=gaze.yaw, pitch=gaze.pitch), DRAWING_SECONDS)
    facts = view.model_dump(exclude={"png"}, exclude_unset=True)
    described = await consult(order, order.caller, subjects.DESCRIBE_VIEW, png=view.png, facts=_facts(view))
    return Outcome(status="done", text=f"{gaze.text} {described.text}"[:MAX_TEXT_CHARACTERS], data=facts)


def _facts(view: Picture) -> str:
    middle = "nothing near"
    if met := view.middle:
        place = f" at {met.position}" if met.position else ""
        middle = f"{met.name}{place}, {met.distance:.0f} blocks away"
    blocks, creatures = (", ".join(names) or "none" for names in (view.blocks, view.creatures))
    return f"In the middle: {middle}. Commonest blocks: {blocks}. Players and mobs, drawn as boxes: {creatures}."
