from pathlib import Path

import pytest

from tests.support.engine import has_engine
from tests.support.game import Game
from tests.support.player import Player
from tests.support.scripted_model import scripted_model
from tests.support.stack import Stack


@pytest.fixture(scope="package")
def stack(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("swarm")) as stack:
        plugin = Path(__file__).parents[2] / "examples" / "plugin.py"
        stack.start_all(
            in_containers=has_engine(),
            MINEHIVE_GUEST_CREDIT="32",
            MINEHIVE_OWNERS="Owner1",
            MINEHIVE_PLUGINS=str(plugin),
            SOME_PROVIDER_API_KEY="sk-secret-for-tests",
        )
        yield stack


@pytest.fixture
def game(stack):
    game = Game(stack)
    yield game
    stack.api.put("/v1/hive", json={"enabled": False})
    game.stop_all()


@pytest.fixture
def model():
    with scripted_model() as model:
        yield model


@pytest.fixture(scope="package")
def _people(stack):
    people = Player(stack, "Owner1"), Player(stack, "Stranger")
    yield people
    for person in people:
        person.leave()


@pytest.fixture
def owner(_people):
    return _people[0]


@pytest.fixture
def stranger(_people):
    return _people[1]
