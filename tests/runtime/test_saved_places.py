"""With made-up senses, since the practice world has only the overworld."""

from types import SimpleNamespace

import pytest

from minehive_proto.basics import Place, Position
from minehive_proto.profiles.profile import Notes
from minehive_runtime.body_link.frames import Senses
from minehive_runtime.commands.places import go_to_remembered_place
from minehive_runtime.order import Order, Refusal

# The first is as releases without dimensions stored it.
NOTES = Notes.model_validate(
    {"places": {"home": {"x": 1, "y": 2, "z": 3}, "hub": {"x": 1, "y": 2, "z": 3, "dimension": "the_nether"}}}
)


@pytest.mark.parametrize(
    ("dimension", "here", "elsewhere"), [("overworld", "home", "hub"), ("the_nether", "hub", "home")]
)
async def test_a_bot_walks_only_to_a_place_of_its_own_dimension(dimension, here, elsewhere):
    walks = []

    async def perform(go):
        walks.append(go.position)

    body = SimpleNamespace(senses=Senses(position=Place(x=0, y=0, z=0, dimension=dimension)))
    session = SimpleNamespace(notebook=SimpleNamespace(notes=NOTES))
    unused = dict.fromkeys(["arbiter", "reflexes", "voice", "bus", "tasks", "caller", "game", "goes_on"])
    order = Order(session=session, body=body, limbs=SimpleNamespace(perform=perform), **unused)
    with pytest.raises(Refusal, match=f"The place {elsewhere} is in .*, and the bot is in {dimension}"):
        await go_to_remembered_place(order, elsewhere)
    await go_to_remembered_place(order, here)
    assert walks == [Position(x=1, y=2, z=3)]
