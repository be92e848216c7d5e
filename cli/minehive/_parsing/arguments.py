"""The choices and options that the commands take."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from minehive._parsing.completing import bot_names
from minehive_proto.basics import check_dimension
from minehive_proto.hive.goals import MAX_GOAL_SECONDS


class TaskMode(StrEnum):
    HIVE = "hive"
    INDIVIDUAL = "individual"


Role = StrEnum("Role", "admin operator guest default")
LeastRole = StrEnum("LeastRole", "admin operator guest")
Switch = StrEnum("Switch", "on off")
AreaKind = StrEnum("AreaKind", "work keep_out protected chests shared remove")


def _dimension(name: str) -> str:
    try:
        return check_dimension(name)
    except ValueError as mistake:
        raise typer.BadParameter(str(mistake)) from None


BotName = Annotated[str, typer.Argument(autocompletion=bot_names, help="The bot.")]
InDimension = Annotated[
    str | None, typer.Option(metavar="NAME", parser=_dimension, help="Such as overworld, the_nether or the_end.")
]
Server = Annotated[
    str | None, typer.Option(metavar="HOST:PORT", help="Your server, or `lan` for a LAN game. Else the practice world.")
]
ApiPort = Annotated[int | None, typer.Option(metavar="P", min=0, max=65535, help="The API's port; 8765 if free.")]
BlueprintFile = Annotated[
    Path | None,
    typer.Option("--blueprint", metavar="FILE", help="Build this .schem, .litematic, .schematic, .nbt or .json file."),
]
At = Annotated[
    str | None, typer.Option("--at", metavar="X,Y,Z", help="Put the blueprint's lowest north-west corner here.")
]
Rotate = Annotated[int, typer.Option("--rotate", metavar="90|180|270", help="Turn the blueprint clockwise.")]
Replace = Annotated[
    list[str] | None,
    typer.Option("--replace", metavar="OLD=NEW", help="Swap a block, a wood or a colour in it. Repeatable."),
]
StandIns = Annotated[
    bool, typer.Option("--stand-ins", help="Swap blocks that cannot be got for the nearest that can, and list them.")
]
Force = Annotated[bool, typer.Option("--force", help="Let a building replace what is built on its site.")]
Json = Annotated[bool, typer.Option("--json", help="Print one line of JSON.")]
JsonLines = Annotated[bool, typer.Option("--json", help="Print one line of JSON for each.")]
Profiles = Annotated[list[Path] | None, typer.Option(metavar="FILE", help="A bot's JSON profile. Repeatable.")]
Model = Annotated[str | None, typer.Option(metavar="NAME", help="The model for chat and for goals in free words.")]
Owners = Annotated[list[str] | None, typer.Option(metavar="NAME", help="A player whom the bots obey. Repeatable.")]
Policies = Annotated[list[Path] | None, typer.Option(metavar="FILE", help="Your own rules of cooperation. Repeatable.")]
Plugins = Annotated[list[Path] | None, typer.Option(metavar="FILE", help="Your own commands and modes. Repeatable.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The practice world's seed; random if unset.")]
From = Annotated[
    Path | None, typer.Option("--from", metavar="DIR", help="Practise in a copy of this save. DIR is never changed.")
]
Spawn = Annotated[str | None, typer.Option(metavar="X,Z", help="Where to start in that save; its own spawn if unset.")]
Settings = Annotated[Path | None, typer.Option(metavar="FILE", help="A settings.json, or Mindcraft's settings.js.")]
Timeout = Annotated[
    int | None, typer.Option(metavar="SECONDS", min=1, max=MAX_GOAL_SECONDS, help="The goal's time; an hour if unset.")
]
