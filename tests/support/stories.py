"""Scenarios that change nothing but their own site, and so can be played side by side."""

from concurrent.futures import ThreadPoolExecutor
from string import ascii_letters

import pytest

from tests.cli.user import eventually
from tests.support.game import Game
from tests.support.outcomes import note_play

AT_ONCE = 8


class Stories(list):
    def __call__(self, story):
        self.append(story)
        return story

    def as_tests(self):
        """A fixture that starts the selected stories, and a test that waits for each."""

        @pytest.fixture(scope="module", name="played")
        def played(request, stack):
            chosen = [item.callspec.params["story"] for item in request.session.items if item.function is test]
            with ThreadPoolExecutor(AT_ONCE) as pool:
                yield {story: pool.submit(play, story, Game(stack)) for story in chosen}

        @pytest.mark.parametrize("story", self, ids=lambda story: story.__name__)
        def test(story, played):
            note_play()  # it may have been played before this test began
            played[story].result()

        return played, test


def play(story, game):
    try:
        story(game)
    finally:
        for agent in game.api.get("/v1/agents").json():
            if agent["name"].lstrip(ascii_letters) == str(game.site):
                game.api.delete(f"/v1/agents/{agent['name']}")


def done(game, bot, text):
    outcome = game.command(bot, text)
    assert outcome["status"] == "done", (text, outcome)
    return outcome


def failed(game, bot, text, code):
    outcome = game.command(bot, text)
    assert (outcome["status"], outcome["data"].get("code")) == ("failed", code), (text, outcome)
    return outcome


def build(game, bot, *boxes):
    """Fills each (start, end, block), and waits until the bot has heard of it."""
    for start, end, block in boxes:
        game.fill(start, end, block)
    # The server's packets come in order, so the blocks have arrived when this has.
    game.rcon(f"give {bot} minecraft:feather 1")
    feathers = game.count(bot, "feather")
    eventually(lambda: game.agent(bot)["inventory"].get("feather") == feathers)
