import httpx
import pytest

from tests.cli.user import eventually


def assert_problem(answer, status, words):
    assert (answer.status_code, answer.headers["content-type"]) == (status, "application/problem+json")
    assert answer.json()["status"] == status
    assert words in answer.json()["detail"]


def test_every_route_but_the_health_checks_wants_the_token(stack):
    paths = stack.api.get("/openapi.json").json()["paths"]
    assert {"/v1/agents", "/v1/goals/{id}", "/v1/hive", "/v1/events", "/metrics"} <= paths.keys()
    for headers in ({}, {"Authorization": "Bearer wrong"}, {"Authorization": "Bearer é".encode()}):
        with httpx.Client(base_url=stack.api.base_url, headers=headers, trust_env=False) as outsider:
            for path, methods in paths.items():
                for method in methods:
                    expected = 200 if path in ("/healthz", "/readyz") else 401
                    assert outsider.request(method, path).status_code == expected, (method, path)


def test_an_agent_is_spawned_listed_and_stopped(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, bread=3)
    (listed,) = game.api.get("/v1/agents").json()
    assert (listed["name"], listed["health"], listed["food"], listed["inventory"]) == (ada, 20, 20, {"bread": 3})
    (runtime,) = game.api.get("/v1/runtimes").json()
    expected = {"id": listed["runtime"], "pid": game.stack.process("runtime").pid, "agents": [ada]}
    assert runtime == expected | {"capacity": 100, "draining": False}
    assert 'minehive_agents{state="online"} 1.0' in game.api.get("/metrics").text
    assert ada in game.players()
    assert_problem(game.api.post("/v1/agents", json={"name": ada.upper()}), 409, "taken")

    assert game.api.delete(f"/v1/agents/{ada}").status_code == 204
    eventually(lambda: ada not in game.players())
    assert_problem(game.api.get(f"/v1/agents/{ada}"), 404, "no agent")
    events = game.events(until=lambda event: event["type"] == "agent.removed" and event["data"]["agent"] == ada)
    states = [e["data"]["state"] for e in events if e["type"] == "agent.state" and e["data"]["agent"] == ada]
    assert states == ["joining", "online"]


@pytest.mark.parametrize(
    ("path", "body", "status", "words"),
    [
        ("/v1/agents", '{"name": "a.b >"}', 422, "3 to 16 letters"),
        ("/v1/agents", '{"name": "Ada\\n"}', 422, "3 to 16 letters"),
        ("/v1/agents", '{"name": "Ada", "profile": {"chat_ingame": "maybe"}}', 422, "profile.chat_ingame"),
        ("/v1/agents", '{"name": "Ada",}', 422, "line 1 column"),
        ("/v1/agents", '{"name": "\\ud800"}', 422, "not valid JSON"),
        ("/v1/agents", '{"name": "Ada", "profile": {"x": ' + "[" * 50 + "]" * 50 + "}}", 422, "nested"),
        ("/v1/agents", "[" * 100_000, 422, "not valid JSON"),
        pytest.param("/v1/agents", " " * (2**24 + 1), 413, "larger", id="too large"),
        ("/v1/agents/%00/commands", '{"text": "!stats"}', 404, "no agent"),
        ("/v1/goals", "{}", 422, "either"),
        ("/v1/goals", '{"text": "3 stone_pikaxe"}', 422, "stone_pickaxe"),
        ("/v1/goals", '\ufeff{"items": {"torhc": 1}}', 422, "torch"),
        ("/v1/goals", '{"items": {"torch": 0}}', 422, "1 or more"),
        ("/v1/goals", '{"items": {"torch": 1' + "0" * 30 + "}}", 422, "slots"),
        ("/v1/goals", '{"text": "make me something nice"}', 422, "MINEHIVE_MODEL"),
        ("/v1/goals", '{"text": "torch", "agents": ["Nobody"]}', 422, "Nobody"),
        ("/v1/goals", '{"text": "torch", "shares": {"Ada": {"torch": 1}}}', 422, "only one"),
        ("/v1/goals", '{"text": "256 bread", "keep": true}', 422, "needs a chest"),
        ("/v1/goals", '{"text": "torch for Steve", "chest": {"x": 1, "y": 2, "z": 3}}', 422, "chest and player"),
        ("/v1/goals", '{"text": "keep 1 torch in the chest at 1 2 3", "timeout_seconds": 9}', 422, "time limit"),
        ("/v1/goals", '{"text": "keep 3457 dirt in the chest at 1 2 3"}', 422, "54 slots"),
        ("/v1/goals", '{"text": "torch into the chest at 1 2000 3"}', 422, "y is the height"),
        ("/v1/goals", '{"text": "a hut at 1 2 3", "player": "Steve"}', 422, "A building goes to no"),
        ("/v1/goals", '{"text": "a 500 by 500 hut"}', 422, "smaller"),
        ("/v1/plans", '{"blueprint": {"levels": [{"coordinates": [0,0,0], "placement": [["ston"]]}]}}', 422, "stone"),
        ("/v1/plans", '{"shares": {"Nobody": {"torch": 1}}}', 422, "Nobody"),
        ("/v1/nothing", "{}", 404, "openapi"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_gets_its_cause(stack, path, body, status, words):
    assert_problem(stack.api.post(path, content=body), status, words)


def test_roles_are_kept_and_an_owner_stays_admin(stack):
    for role in stack.api.get("/v1/roles").json():  # which other scenarios have given to their visitors
        stack.api.delete(f"/v1/roles/{role['name']}")
    assert stack.api.put("/v1/roles/Friend", json={"role": "operator"}).is_success
    assert stack.api.get("/v1/roles").json() == [
        {"name": "Friend", "role": "operator"},
        {"name": "Owner1", "role": "admin"},
    ]
    assert_problem(stack.api.put("/v1/roles/owner1", json={"role": "guest"}), 409, "--owner")
    assert stack.api.delete("/v1/roles/FRIEND").status_code == 204
    assert_problem(stack.api.delete("/v1/roles/Friend"), 404, "no role")
