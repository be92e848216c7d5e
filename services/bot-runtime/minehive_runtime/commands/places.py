"""Places that a bot remembers by name."""

from typing import Annotated

from pydantic import StringConstraints

from minehive_proto.basics import Outcome, Position, storable
from minehive_proto.profiles.profile import MAX_PLACES
from minehive_proto.skills.walking import Go
from minehive_runtime.commands.catalogue import action, query
from minehive_runtime.order import Order, Refusal

PlaceName = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=64)]


@query
async def saved_places(order: Order) -> Outcome:
    """The names of the places that the bot remembers."""
    places = order.notebook.notes.places
    data = {"places": {name: place.model_dump() for name, place in places.items()}}
    return Outcome(status="done", text=f"Saved places: {', '.join(places) or 'none'}.", data=data)


@action
async def remember_here(order: Order, name: PlaceName) -> Outcome:
    """Save the bot's position under a name."""
    here = order.senses.position
    assert here, "a bot that is online has a position"
    others = {known: at for known, at in order.notebook.notes.places.items() if _key(known) != _key(name)}
    if len(others) >= MAX_PLACES:
        raise Refusal(f"A bot remembers at most {MAX_PLACES} places. Use the name of one that it can forget.")
    order.notebook.update(places=others | {name: here})
    return Outcome(status="done", text=f"Saved {here} as {name}.", data={"position": here.model_dump()})


@action
async def go_to_remembered_place(order: Order, name: PlaceName) -> Outcome:
    """Walk to a place saved with !rememberHere."""
    if place := saved_place(order, name):
        return await order.limbs.perform(Go(position=place))
    raise Refusal(f"No place is saved as {name!r}. Saved places: {', '.join(order.notebook.notes.places) or 'none'}.")


@action
async def go_to_place(order: Order, name: PlaceName) -> Outcome:
    """The same as !goToRememberedPlace."""
    return await go_to_remembered_place(order, name)


def saved_place(order: Order, name: str) -> Position | None:
    """Refuses one in another dimension."""
    for known, place in order.notebook.notes.places.items():
        if _key(known) == _key(name):
            return order.here(place, f"The place {known}")
    return None


def _key(name: str) -> list[str]:
    return storable(name).casefold().replace("_", " ").split()
