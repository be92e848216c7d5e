"""A bot's name is nobody else's, and what it knows is told to nobody else."""

import pytest

from minehive._commands import remote
from tests.cli.user import eventually
from tests.support.player import Player
from tests.support.stack import TOKEN


@pytest.fixture
def named_swarm(game, monkeypatch):
    monkeypatch.setenv("MINEHIVE_URL", str(game.api.base_url))
    monkeypatch.setenv("MINEHIVE_TOKEN", TOKEN)


def test_a_new_bot_takes_neither_a_players_name_nor_an_owners(game, named_swarm):
    andy = Player(game.stack, "Andy")
    try:
        for name, why in (("ANDY", "is playing"), ("owner1", "is an owner")):
            refusal = game.api.post("/v1/agents", json={"name": name})
            assert refusal.status_code == 409 and why in refusal.json()["detail"]
        game.spawn("Ada")
        remote.spawn()
        assert {"Andy", "Jill"} <= set(game.players())
        assert game.api.get("/v1/agents/Andy").status_code == 404
    finally:
        andy.leave()


def test_spawning_a_bot_that_has_failed_keeps_what_it_knew(game, named_swarm):
    (ada,) = game.spawn("Ada")
    game.command(ada, '!rememberHere("home")')
    Player(game.stack, ada).leave()
    eventually(lambda: game.agent(ada)["state"] == "failed")
    remote.spawn([ada])
    assert ada in game.players()
    assert "home" in game.command(ada, "!savedPlaces")["text"]


def test_an_answer_that_names_a_place_is_whispered_while_others_are_online(game, owner, stranger):
    (ada,) = game.spawn("Ada")
    owner.say(f"{ada} !positions")
    owner.hears(ada, str(game.x))
    owner.say(f"{ada} !weather")
    stranger.hears(ada, "clear")
    assert not [line for line in stranger.heard(ada) if str(game.x) in line["text"]]
