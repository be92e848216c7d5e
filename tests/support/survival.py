"""Puts bots in danger and reads how they fare, through the server's console."""

import re

from tests.cli.user import eventually
from tests.support.game import GROUND


def number(game, target, path):
    return float(re.search(r": (-?[\d.]+(?:[Ee]-?\d+)?)\w?$", game.rcon(f"data get entity {target} {path}").strip())[1])


def health(game, name):
    return number(game, name, "Health")


def food(game, name):
    return number(game, name, "foodLevel")


def make_hungry(game, name):
    """Takes a fresh bot's food down to about 12 within two seconds."""
    assert "Applied" in game.rcon(f"effect give {name} minecraft:hunger 2 255")


def summon(game, kind, x, z, nbt="", y=0):
    answer = game.rcon(f"summon minecraft:{kind} {game.x + x + 0.5} {GROUND + y} {game.z + z + 0.5} {nbt}".strip())
    assert "Summoned" in answer, answer


def near(game, kind, x=0, z=0, radius=100, one=False):
    """A selector."""
    limit = ",limit=1,sort=nearest" if one else ""
    return f"@e[type=minecraft:{kind},x={game.x + x},y={GROUND},z={game.z + z},distance=..{radius}{limit}]"


def exists(game, kind, x=0, z=0, radius=100):
    return "entity data" in game.rcon(f"data get entity {near(game, kind, x, z, radius, one=True)} Pos")


def drop(game, item, x, z):
    summon(game, "item", x, z, f'{{Item:{{id:"minecraft:{item}",count:1}}}}')


def toss_to(game, player, bot, item):
    """The player stands 6 blocks off, so that the bot has to go for the item."""
    x, y, z = game.position(bot)
    game.rcon(f"tp {player.name} {game.x + x} {GROUND + y} {game.z + z - 6}")
    game.rcon(f"give {player.name} minecraft:{item} 1")
    wait_to_see(game, bot, player.name)
    player.toss(item, 1, bot)


def wait_to_see(game, name, kind):
    eventually(lambda: kind in game.command(name, "!entities")["text"], 60)


def modes(game, name):
    return game.command(name, "!modes")["data"]["modes"]


def has_run(game, name, mode):
    """Waits for a run of the mode to end, and returns its outcome."""
    return eventually(lambda: modes(game, name)[mode]["last"], 60)


def walk_to(game, x, z):
    return f"!goToCoordinates({game.x + x}, {GROUND}, {game.z + z}, 1)"
