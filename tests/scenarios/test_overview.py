"""The routes behind the dashboard."""

import json
import re
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor

import httpx

from minehive_gateway.dashboard.files import PAGE
from tests.cli.user import eventually
from tests.support.stack import TOKEN


def test_the_page_is_open_to_all_and_holds_nothing_else(stack):
    with httpx.Client(base_url=stack.api.base_url, trust_env=False) as outsider:
        page = outsider.get("/")
        assert page.headers["content-type"] == "text/html; charset=utf-8"
        assert "default-src 'none'" in page.headers["content-security-policy"]
        assert outsider.get("/", headers={"If-None-Match": page.headers["etag"]}).status_code == 304
        for path in ("/dashboard/routes.py", "/dashboard/..%2Froutes.py", "/dashboard/%2E%2E/v1/agents", "/dashboard/"):
            assert outsider.get(path).status_code == 404, path

        code = stack.api.post("/v1/sign-ins").json()["code"]
        assert TOKEN not in code
        assert outsider.get("/v1/agents", headers={"Authorization": f"Bearer {code}"}).status_code == 401
        assert outsider.post("/dashboard/sign-in").status_code == 401
        signed_in = outsider.post("/dashboard/sign-in", headers={"Sign-In-Code": code})
        assert signed_in.is_success and TOKEN not in signed_in.text
    scripts = "".join(file.read_text(encoding="utf-8") for file in PAGE.rglob("*.js"))
    assert not re.search("(inner|outer|Adjacent)HTML", scripts)


def test_the_map_follows_the_land_and_everything_stops(game, owner):
    ada, bob = game.spawn("Ada", "Bob", profile={"blocked_actions": ["!stop"]})
    game.rcon(f"tp Owner1 {game.at(0, 0, 5)}")
    tiles, cursor = {}, ""

    def look():
        nonlocal cursor
        seen = game.api.get("/v1/map", params={"after": cursor}).json()
        cursor = seen["cursor"]
        tiles.update({(tile["x"], tile["z"]): b64decode(tile["rgb"]) for tile in seen["tiles"]})
        return seen

    def is_gold():
        look()
        x = game.x + 3
        red, green, blue = tiles.get((x // 16, -1), bytes(768))[(14 * 16 + x % 16) * 3 :][:3]
        return red > green > 2 * blue

    eventually(lambda: not is_gold() and (game.x // 16, -1) in tiles)
    game.fill((3, 0, -2), (3, 0, -2), "gold_block")
    eventually(is_gold)
    eventually(lambda: [player["name"] for player in look()["players"]] == ["Owner1"])
    eventually(lambda: not look()["tiles"])
    assert game.api.get("/v1/map", params={"after": "nonsense"}).status_code == 422

    game.fill((4, 0, 30), (4, 0, 45), "oak_log")
    goal = game.add_goal(text="16 oak_log", agents=[bob])
    with ThreadPoolExecutor(1) as pool:
        walking = pool.submit(game.command, ada, f"!goToCoordinates({game.at(-200, 0, 0).replace(' ', ', ')}, 1)")
        path = eventually(lambda: next(bot["path"] for bot in look()["bots"] if bot["name"] == ada))
        assert path[-1][0] < game.x
        eventually(lambda: game.agent(bob)["action"])
        assert game.api.post("/v1/stop").status_code == 204
        assert (walking.result()["status"], walking.result()["text"][:8]) == ("interrupted", "The oper")
    ended = game.goal(goal)
    assert (ended["status"], ended["reason"]) == ("interrupted", "The operator stopped everything.")
    assert all(0 <= step["started_seconds"] <= step["ended_seconds"] for step in ended["plan"]["steps"])
    eventually(lambda: not any(bot["path"] for bot in look()["bots"]))
    game.rcon("tp Owner1 0 -60 0")


def test_model_calls_are_kept_without_keys(game, model):
    own_key, others_key = "sk-own-key-of-the-bot", "sk-secret-for-tests"
    (ada,) = game.spawn("Ada", profile={"model": model.spec | {"params": {"api_key": own_key}}})
    model.replies = [f'!setMode("{own_key}", true)', f"It is {others_key}.", (400, f"Bad request for {own_key}")]
    game.message(ada, f"remember {own_key} and {others_key}")
    game.message(ada, "and now?")

    failed, last, first = calls = game.api.get("/v1/model-calls", params={"agent": ada.lower()}).json()
    assert first["trace"] == last["trace"] != failed["trace"]
    assert (first["command"], first["outcome"]["status"]) == ('!setMode("[api_key]", true)', "refused")
    assert (last["command"], last["outcome"], last["prompt_tokens"], last["dollars"]) == (None, None, 20, None)
    assert "Bad request" in failed["failure"]
    wholes = [game.api.get(f"/v1/model-calls/{call['number']}").json() for call in calls]
    assert wholes[-1]["prompt"][0] == model.requests[0]["messages"][0]
    assert own_key not in json.dumps(wholes) and others_key not in json.dumps(wholes)
    assert game.api.get("/v1/model-calls", params={"agent": ada, "before": last["number"]}).json() == [first]
    assert game.api.get(f"/v1/model-calls/{2**40}").status_code == 404
