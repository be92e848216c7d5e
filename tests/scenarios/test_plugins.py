"""The swarm of these scenarios has examples/plugin.py loaded."""

from tests.cli.user import User, eventually
from tests.support.stack import TOKEN


def test_a_users_own_command_and_mode_work_like_any_other(game):
    (ada,) = game.spawn("Ada")
    assert "less than or equal to 64" in game.command(ada, "!goEast(65)")["text"]
    assert game.command(ada, "!goEast(6)")["status"] == "done"
    assert 5 <= game.position(ada)[0] <= 8
    game.give(ada, dirt=1, poppy=1)
    eventually(lambda: "poppy" in game.rcon(f"data get entity {ada} SelectedItem"), 30)


def test_areas_are_set_listed_and_removed_from_the_command_line(stack, tmp_path):
    def areas(*arguments):
        return User(tmp_path).run("areas", *arguments, MINEHIVE_URL=stack.api.base_url, MINEHIVE_TOKEN=TOKEN)

    assert (
        areas("house", "keep_out", "-5,-50,9", -9, -60, 2).stdout == "house: keep_out from -9, -60, 2 to -5, -50, 9\n"
    )
    assert [area["low"] for area in stack.api.get("/v1/areas").json()] == [{"x": -9, "y": -60, "z": 2}]
    assert areas("house", "remove").returncode == 0
    assert stack.api.get("/v1/areas").json() == []
    short = areas("house", "work", 1, 2, 3)
    assert short.returncode == 2 and "six whole numbers" in short.stderr
