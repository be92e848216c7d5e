from minehive_proto.basics import Outcome, Position
from minehive_runtime.commands.catalogue import action
from minehive_runtime.commands.places import PlaceName, saved_place
from minehive_runtime.commands.walking import ENDLESS_SECONDS
from minehive_runtime.modes.guarding import keep_safe
from minehive_runtime.order import Order, Refusal


@action(seconds=ENDLESS_SECONDS)
async def guard(order: Order, name: PlaceName | None = None) -> Outcome:
    """Keep monsters from a player, a saved place or else this spot, until stopped or given another order."""
    ward = _ward(order, name)
    order.goes_on(f"Guarding {name or 'this spot'} until the next order.")
    return await keep_safe(order.body, order.limbs, ward, waits=True)


def _ward(order: Order, name: str | None) -> str | Position:
    if name is None:
        assert order.body.senses.position, "a bot that is online has a position"
        return order.body.senses.position.bare
    try:
        return order.player(name)
    except Refusal as no_player:
        if place := saved_place(order, name):
            return place
        raise Refusal(f"{no_player} Nor is a place saved under that name; !savedPlaces lists them.") from None
