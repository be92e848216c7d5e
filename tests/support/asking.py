"""Requests as an operator and as a player make them."""

import json
import re
from contextlib import contextmanager

from tests.cli.user import eventually
from tests.support.game import GROUND
from tests.support.player import Player


def post(game, sender, target, action, params=None):
    body = {"sender": sender, "target": target, "action": action, "params": params or {}}
    answer = game.api.post("/v1/requests", json=body)
    assert answer.status_code == 202, answer.text
    return answer.json()


def shown(game, request):
    return game.api.get(f"/v1/requests/{request['id']}").json()


def answered(game, request):
    return eventually(lambda: (now := shown(game, request)).get("status") not in ("pending", 503, 504) and now)


def ask(game, *request):
    return answered(game, post(game, *request))


def job_ending(game, request):
    def ended():
        job = shown(game, request).get("job")
        return job and job["status"] not in ("queued", "preparing", "running") and job

    return eventually(ended)


def cell(game, x, y, z):
    return [game.x + x, GROUND + y, game.z + z]


def standing(game, name):
    """The score and the count of events."""
    known = {each["name"].lower(): each for each in game.api.get("/v1/reputation").json()}
    return (found["score"], found["events"]) if (found := known.get(name.lower())) else (0.5, 0)


@contextmanager
def visitor(game, name, bot, x=-3, z=0):
    """A guest who stands near the bot."""
    player = Player(game.stack, f"{name}{game.site}")
    try:
        game.rcon(f"tp {player.name} {game.x + x + 0.5} {GROUND} {game.z + z + 0.5}")
        eventually(lambda: player.name in game.command(bot, "!entities")["text"])
        yield player
    finally:
        player.leave()


def answers(player, bot, head):
    """The JSON of every line that the bot began with `@player head`."""
    start = f"@{player.name} {head} "
    return [json.loads(r["text"].removeprefix(start)) for r in player.heard(bot) if r["text"].startswith(start)]


def ask_in_chat(player, bot, ref, words):
    player.say(f"@{bot} REQ:{ref} {words}")
    return eventually(lambda: answers(player, bot, f"RES:{ref}"), 60)[0]


def request_heard(player, bot, request):
    return re.fullmatch(rf"@{player.name} REQ:\w{{6}} (.*)", player.hears(bot, f"REQ:{request['id']}")["text"])[1]
