"""What is set for the Nether means nothing in the overworld."""

from tests.cli.user import User
from tests.support.stack import TOKEN
from tests.support.stories import build, done


def test_what_is_set_for_the_nether_does_not_hold_in_the_overworld(game, stack, tmp_path):
    def minehive(*arguments):
        return User(tmp_path).run(*arguments, MINEHIVE_URL=stack.api.base_url, MINEHIVE_TOKEN=TOKEN)

    (ada,) = game.spawn("Ada")
    build(game, ada, ((2, 0, 0), (2, 0, 0), "clay"))
    name, corners = f"hub{game.site}", [*game.at(-4, -4, -4).split(), *game.at(4, 4, 4).split()]
    slip = minehive("areas", name, "protected", *corners, "--dimension", "nether")
    assert slip.returncode == 2 and "the_nether" in slip.stderr
    assert minehive("areas", name, "protected", *corners, "--dimension", "the_nether").stdout.endswith("the_nether\n")
    area = next(area for area in game.api.get("/v1/areas").json() if area["name"] == name)
    site = game.api.post("/v1/claims", json={key: area[key] for key in ("low", "high", "dimension")}).json()
    try:
        assert site["target"]["dimension"] == "the_nether"
        goal = game.ending(game.add_goal(items={"clay_ball": 1}, agents=[ada]))
        assert (goal["status"], goal["dimension"]) == ("done", "overworld")
        assert not game.has_block(2, 0, 0, "clay")
    finally:
        game.api.delete(f"/v1/areas/{name}")
        game.api.delete(f"/v1/claims/{site['id']}")

    assert done(game, ada, '!rememberHere("home")')["data"]["position"].keys() == {"x", "y", "z"}
    rejected = minehive("goal", "1 stick", "--agents", ada, "--dimension", "the_nether")
    assert rejected.returncode != 0 and f"{ada} is in overworld" in " ".join(rejected.stderr.split())
