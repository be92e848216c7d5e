"""A server's remote console, whose failures the command reports as its own."""

from minehive._errors import Problem
from minehive_game.servers import rcon

RconLogin = rcon.RconLogin


class Rcon(rcon.Rcon):
    failure = Problem
