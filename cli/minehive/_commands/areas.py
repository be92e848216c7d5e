"""`minehive areas`: where bots work, where they keep out and which chests they use."""

import re
from typing import Annotated

import typer

from minehive._console import out, show, show_json, show_table, tell
from minehive._errors import BadInput
from minehive._parsing.arguments import AreaKind, InDimension, JsonLines
from minehive._remote.api import connect
from minehive_proto.agents.areas import AREA_NAME_PATTERN, NamedArea
from minehive_proto.basics import Position

_USAGE = "Write: minehive areas NAME KIND X Y Z X Y Z, with two opposite corners, or: minehive areas NAME remove"


def areas(
    name: Annotated[str | None, typer.Argument(help="If none, list all.")] = None,
    kind: Annotated[
        AreaKind | None, typer.Argument(case_sensitive=False, help="protected, shared, work, keep_out, chests; remove.")
    ] = None,
    corners: Annotated[list[str] | None, typer.Argument(metavar="X Y Z X Y Z", help="Two opposite corners.")] = None,
    dimension: InDimension = None,
    as_json: JsonLines = False,
) -> None:
    """List or set work areas, keep-out areas, usable chests and shared ones.

    For example: minehive areas house keep_out 10 60 -5 20 70 5
    """
    api = connect()
    if name and not re.fullmatch(AREA_NAME_PATTERN, name):
        raise BadInput("An area's name is up to 64 letters, digits, spaces, - and _.")
    if name and kind == "remove" and not corners:
        api.remove_area(name)
        (tell if as_json else show)(f"The area {name} is removed.")
        return
    if name and kind:
        low, high = _box(corners or [])
        api.put_area(name, kind, low, high, dimension)
    listed = [area for area in api.ask(list[NamedArea], "GET", "/v1/areas") if name in (None, area.name)]
    if as_json:
        show_json(listed)
    elif not listed:
        show(f"There is no such area. {_USAGE}" if name else f"There are no areas. {_USAGE}")
    elif out.is_terminal:
        rows = ([a.name, a.kind, str(a.low), str(a.high), a.dimension or "all"] for a in listed)
        show_table(["AREA", "KIND", "FROM", "TO", "DIMENSION"], rows)
    else:
        show("\n".join(f"{area.name}: {area.kind} {area}" for area in listed))


def _box(corners: list[str]) -> tuple[Position, Position]:
    words = " ".join(corners).replace(",", " ").split()
    if len(words) != 6 or not all(re.fullmatch("-?[0-9]{1,8}", word) for word in words):
        raise BadInput(f"An area needs six whole numbers. {_USAGE}")
    x, y, z = (sorted(map(int, words[axis::3])) for axis in range(3))
    return Position(x=x[0], y=y[0], z=z[0]), Position(x=x[1], y=y[1], z=z[1])
