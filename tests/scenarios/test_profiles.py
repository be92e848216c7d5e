"""Profiles over REST."""


def test_a_profile_is_merged_and_its_slips_are_answered_with_warnings(game):
    name = f"Ada{game.site}"
    model = {"model": "m", "params": {"api_key": "sk-in-a-profile"}}
    added = game.api.post("/v1/agents", json={"name": name, "profile": {"model": model, "personalty": "calm"}})
    assert added.status_code == 201
    assert 'Did you mean "personality"' in added.json()["warnings"][0]

    refused = game.api.put(f"/v1/agents/{name}/profile", json={"model": model | {"url": 5}})
    assert refused.status_code == 422
    assert "sk-in-a-profile" not in added.text + refused.text + game.stack.log("gateway")

    [bot] = game.spawn("Bea", profile={"base_profile": "creative", "modes": {"hunting": True}})
    switches = {name: mode["on"] for name, mode in game.command(bot, "!modes")["data"]["modes"].items()}
    assert (switches["hunting"], switches["self_defense"], switches["idle_staring"]) == (True, False, True)
    assert game.api.put(f"/v1/agents/{bot}/profile", json={"speak": True}).json()["warnings"] == [
        '"speak" is unused: bots do not speak aloud.'
    ]
