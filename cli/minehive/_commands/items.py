"""`minehive items`: every item, and how the hive gets it or why it cannot."""

from typing import Annotated

import typer

from minehive._console import show_json, show_table, tell
from minehive._errors import BadInput
from minehive._preflight.checks import provide_game_data
from minehive._servers import world
from minehive_game import data
from minehive_game.versions import UnsupportedVersion
from minehive_planner.availability import Availability, availability, describe, name_of


def items(
    version: Annotated[str, typer.Option("--version", metavar="VERSION", help="Of Minecraft.")] = world.VERSION,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON per item.")] = False,
) -> None:
    """List every item, and how the hive gets it or why it cannot.

    A way starts from empty hands in the overworld, on land that has what it takes. No swarm has to be running.
    """
    provide_game_data()
    try:
        game = data.load(version)
    except UnsupportedVersion as problem:
        raise BadInput(str(problem)) from None
    entries = [entry for _, entry in sorted(availability(game).items())]
    if as_json:
        show_json(map(_as_json, entries))
        return
    rows = ([e.item, name_of(e.way), describe(e.way)] if e.way else [e.item, "none", e.reason] for e in entries)
    show_table(["ITEM", "WAY", "FROM WHAT, OR WHY NOT"], rows)
    count = sum(entry.way is not None for entry in entries)
    tell(f"The hive has a way to get {count} of the {len(entries)} items of Minecraft {game.version}.")


def _as_json(entry: Availability) -> dict[str, object]:
    return {
        "item": entry.item,
        "way": entry.way and name_of(entry.way),
        "from": entry.way and describe(entry.way),
        "reason": entry.reason or None,
        "lacking": entry.lacking,
    }
