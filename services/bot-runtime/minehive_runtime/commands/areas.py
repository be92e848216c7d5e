"""An operator protects the place where they stand and shares the chest that they look at, and takes both back."""

import math
import re

from minehive_proto import subjects
from minehive_proto.agents.areas import AREA_NAME_PATTERN, Aim, Area, AreaRef, NewArea
from minehive_proto.agents.messages import Empty
from minehive_proto.basics import OVERWORLD, Outcome, Place, Position, Text
from minehive_runtime.commands.catalogue import action
from minehive_runtime.finding_players import ask_swarm
from minehive_runtime.order import Order, Refusal

USUAL_RADIUS = 16
MAX_RADIUS = 256
# Up and down, so that it makes no difference whether the player stands in the cellar or on the roof.
LEAST_HEIGHT = 32
MAX_AREAS_TOLD = 12

_HOW_TO_PROTECT = f'Write !protect, !protect(24) or !protect(24, "farm"), with a radius from 1 to {MAX_RADIUS}.'


@action
async def protect(order: Order, radius: Text = "", name: Text = "") -> Outcome:
    """Protect the place where you stand, 16 blocks around or the radius: bots enter, but change and take nothing."""
    blocks, name = read_radius_and_name(radius, name)
    area = box_around((await _find_caller(order))[0], blocks)
    name = await _add(order, name, "place", area)
    text = (
        f'Protected "{name}", {area}: {blocks} blocks to each side of you, and {max(blocks, LEAST_HEIGHT)} up '
        "and down. Bots may walk in, but dig, build and take nothing there, except from a chest that you share with "
        "!shareChest. !unprotect takes this back."
    )
    return _told(text, {name: area})


@action
async def unprotect(order: Order, name: Text = "") -> Outcome:
    """Lift the protection of the place where you stand, or of the one with this name. Only a player can."""
    _require_typed(order, "!unprotect")
    known = await _areas(order)
    if name.strip():
        name = _named(known, name, "protected")
    else:
        here = holding(known, (await _find_caller(order))[0], "protected")
        if len(here) != 1:
            where = f"several protected places: {', '.join(here)}" if here else "no protected place"
            raise Refusal(f'You stand in {where}. Write !unprotect("NAME"); !areas lists the names.')
        name = here[0]
    await order.bus.call(subjects.REMOVE_AREA, AreaRef(name=name))
    return _told(f'"{name}", {known[name]}, is no longer protected.', {name: known[name]})


@action
async def share_chest(order: Order, name: Text = "") -> Outcome:
    """Let bots use what is in the chest, barrel or furnace that you look at. Only a player can."""
    _require_typed(order, "!shareChest")
    aim = await _container_in_sight(order, "!shareChest")
    if barring := holding(await _areas(order), aim.low, "keep_out"):
        raise Refusal(
            f'That {aim.block} lies in the keep-out area "{barring[0]}", which no bot enters. '
            "Remove that with `minehive areas`, and use !protect instead."
        )
    area = Area(kind="shared", low=aim.low.bare, high=aim.high.bare, dimension=aim.low.dimension)
    name = await _add(order, name, "chest", area)
    what = aim.block if aim.low == aim.high else f"double {aim.block}"
    text = (
        f'Shared the {what} {area} as "{name}". Bots may take what is in it, and put things in. '
        "!unshareChest takes this back."
    )
    return _told(text, {name: area})


@action
async def unshare_chest(order: Order, name: Text = "") -> Outcome:
    """Stop sharing the chest that you look at, or the one with this name."""
    known = await _areas(order)
    if name.strip():
        names = [_named(known, name, "shared")]
        cells = [known[names[0]].low.as_place(known[names[0]].dimension or OVERWORLD)]
    else:
        aim = await _container_in_sight(order, "!unshareChest")
        cells = [aim.low, aim.high]
        names = sorted({each for cell in cells for each in holding(known, cell, "shared")})
    for each in names:
        await order.bus.call(subjects.REMOVE_AREA, AreaRef(name=each))
    ended = {each: known.pop(each) for each in names}
    told = [f'"{each}", {area}, is no longer shared.' for each, area in ended.items()]
    granting = sorted({each for cell in cells for each in holding(known, cell, "shared", "chests")})
    rest = [f'Bots may still use it, as it lies in the area "{each}".' for each in granting]
    if not ended:
        raise Refusal(" ".join(["That was not shared. !areas lists what is.", *rest]))
    return _told(" ".join(told + rest), ended)


@action
async def areas(order: Order) -> Outcome:
    """List the protected places, the shared chests and the other areas."""
    known = await _areas(order)
    told = [f'"{name}": {area.kind} {area}.' for name, area in known.items()]
    if len(told) > MAX_AREAS_TOLD:
        told[MAX_AREAS_TOLD:] = [f"And {len(told) - MAX_AREAS_TOLD} more, which `minehive areas` lists."]
    return _told(" ".join(told) or "Nothing is protected or shared. !protect and !shareChest change that.", known)


def read_radius_and_name(first: str, second: str) -> tuple[int, str]:
    """In either order, and either may be left out."""
    words = [word.strip() for word in (first, second) if word.strip()]
    numbers = [word for word in words if re.fullmatch(r"[-+]?[0-9.]+", word)][:1]
    names = [word for word in words if word not in numbers]
    radius = numbers[0] if numbers else str(USUAL_RADIUS)
    if len(names) > 1 or not re.fullmatch("[0-9]{1,3}", radius) or not 1 <= int(radius) <= MAX_RADIUS:
        raise Refusal(_HOW_TO_PROTECT)
    return int(radius), names[0] if names else ""


def box_around(feet: Place, radius: int) -> Area:
    x, y, z, height = math.floor(feet.x), math.floor(feet.y), math.floor(feet.z), max(radius, LEAST_HEIGHT)
    low, high = (Position(x=x + way * radius, y=y + way * height, z=z + way * radius) for way in (-1, 1))
    return Area(kind="protected", low=low, high=high, dimension=feet.dimension)


def holding(known: dict[str, Area], point: Place, *kinds: str) -> list[str]:
    """The names of the areas of these kinds that hold the point's block."""
    return [name for name, area in known.items() if area.kind in kinds and area.holds(point)]


def _require_typed(order: Order, command: str) -> None:
    if not order.is_typed:
        raise Refusal(f"I may not decide that. An operator has to type {command} in the chat.")


async def _find_caller(order: Order) -> tuple[Place, Aim | None]:
    if order.caller.name not in order.senses.players:
        raise Refusal("That goes by where you stand, so type it in the game's chat, or use `minehive areas`.")
    seen = await ask_swarm(order, order.caller.name)
    if seen.feet is None:
        raise Refusal(
            "No bot can see you, so nothing has changed. Come within 32 blocks of a bot, or call one with "
            "!goToCoordinates(x, y, z), and try again. `minehive areas` needs no bot."
        )
    return seen.feet, seen.aim


async def _container_in_sight(order: Order, command: str) -> Aim:
    _, aim = await _find_caller(order)
    if aim is None or not aim.is_container:
        seen = aim.block if aim else "nothing within reach"
        raise Refusal(f"You are looking at {seen}. Point at a chest, a barrel or a furnace, and type {command} again.")
    return aim


async def _areas(order: Order) -> dict[str, Area]:
    return dict((await order.bus.call(subjects.LIST_AREAS, Empty())).by_name)


async def _add(order: Order, name: str, noun: str, area: Area) -> str:
    if (name := name.strip()) and not re.fullmatch(AREA_NAME_PATTERN, name):
        raise Refusal("A name is up to 64 letters, digits, spaces, - and _.")
    stem = re.sub(r"[^\w-]", "", f"{order.caller.name[:32]}-{noun}")
    new = NewArea(name=name or stem, is_numbered=not name, area=area)
    return (await order.bus.call(subjects.ADD_AREA, new)).name


def _named(known: dict[str, Area], name: str, kind: str) -> str:
    name = name.strip()
    found = name if name in known else next((each for each in known if each.lower() == name.lower()), None)
    if found is None:
        raise Refusal(f'No area is named "{name[:64]}". !areas lists the names.')
    if known[found].kind != kind:
        raise Refusal(f'"{found}" is a {known[found].kind} area, not a {kind} one. `minehive areas` removes any.')
    return found


def _told(text: str, concerned: dict[str, Area]) -> Outcome:
    data = {"areas": {name: area.model_dump() for name, area in concerned.items()}}
    return Outcome(status="done", text=text, data=data)
