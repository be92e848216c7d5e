from tests.cli.user import eventually


def test_a_bot_explores_for_wood_and_the_pool_says_who_saw_it(game):
    (ada,) = game.spawn("Ada")
    for x, z in [(52, 0), (-52, 0), (0, 52), (0, -52), (37, 37), (37, -37), (-37, 37), (-37, -37)]:
        game.plant_tree(x, z, "mangrove")
    goal = game.add_goal(items={"mangrove_log": 1}, agents=[ada])

    def trees():
        return game.api.get("/v1/observations", params={"kind": "resource", "name": "mangrove_log"}).json()

    assert {tree["seen_by"] for tree in eventually(trees)} == {ada}
    eventually(lambda: "collect" in [step["kind"] for step in game.goal(goal)["plan"]["steps"]])
    game.api.delete(f"/v1/goals/{goal['id']}").raise_for_status()
    game.stop_all()

    assert game.api.delete("/v1/observations").status_code == 204
    assert trees() == []
    assert game.api.get("/v1/observations", params={"kind": "rumour"}).is_client_error
