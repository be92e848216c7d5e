from tests.support.scripted_model import TOKENS_PER_CALL


def test_a_message_becomes_a_command_and_the_answer_rests_on_its_outcome(game, model):
    (ada,) = game.spawn("Ada", profile={"model": model.spec, "personality": "You are terse."})
    game.give(ada, oak_log=1)
    model.replies = [
        '<think>maybe !craftRecipe("oak_wood")</think>On it. `!craftRecipe("oak_planks", 1)`',
        lambda request: f"I was told: {request['messages'][-1]['content']}",
        "You asked for planks.",
        "No idea.",
    ]
    answer = game.message(ada, "make planks").json()
    assert answer["text"] == "I was told: Result (done): Crafted 4 oak_planks."
    assert [outcome["status"] for outcome in answer["outcomes"]] == ["done"]
    assert game.count(ada, "oak_planks") == 4
    system = model.requests[0]["messages"][0]["content"]
    assert all(words in system for words in ("You are terse.", "!craftRecipe", "1 oak_log"))

    game.message(ada, "what did I ask?")
    assert "make planks" in model.requests[-1]["messages"][1]["content"]

    game.command(ada, "!clearChat")
    game.message(ada, "and now?")
    assert len(model.requests[-1]["messages"]) == 2


def test_a_model_that_never_stops_is_stopped(game, model):
    (ada,) = game.spawn("Ada", profile={"model": model.spec})
    model.replies = ['!craftRecipe("stone_pickaxe")'] * 20
    answer = game.message(ada, "a pickaxe please").json()
    assert len(model.requests) == len(answer["outcomes"]) == 6
    assert "3 more" in answer["text"]


def test_a_failing_model_is_reported_without_its_key_and_the_bot_carries_on(game, model):
    (ada,) = game.spawn("Ada", profile={"model": model.spec})
    model.replies = [None, (401, "Incorrect API key provided: sk-secret-for-tests"), "Hello."]
    assert "empty" in game.message(ada, "hi").json()["detail"]
    refused = game.message(ada, "hi")
    assert refused.status_code == 502 and "Incorrect API key" in refused.text
    assert "sk-secret-for-tests" not in refused.text + game.stack.log("brain")
    assert game.message(ada, "hi").json()["text"] == "Hello."


def test_free_words_become_a_typed_goal(game, model):
    (ada,) = game.spawn("Ada", profile={"model": model.spec})
    game.give(ada, coal=2, stick=2)
    model.replies = ['{"torchlight": 8}', '```json\n{"torches": 8}\n```']
    goal = game.ending(game.add_goal(text="it is dark, we need eight lights"))
    assert (goal["status"], goal["items"], game.count(ada, "torch")) == ("done", {"torch": 8}, 8)
    assert (goal["model_calls"], goal["tokens"]) == (2, 2 * TOKENS_PER_CALL)
    assert "no item called 'torchlight'" in model.requests[1]["messages"][-1]["content"]

    model.replies = ["{}", "Sorry."]
    assert game.api.post("/v1/goals", json={"text": "tell me a joke"}).status_code == 422


def test_without_a_model_a_message_says_how_to_set_one_and_commands_work(game):
    (ada,) = game.spawn("Ada")
    assert "--model" in game.message(ada, "hello").json()["text"]
    assert game.message(ada, "!inventory").json()["text"].startswith("Inventory: nothing.")


def test_a_mentioned_command_does_not_run_and_one_that_ran_is_told_though_the_model_fails(game, model):
    (ada,) = game.spawn("Ada", profile={"model": model.spec})
    game.give(ada, oak_log=1)
    model.replies = ["Just type !stop at any time.", '!craftRecipe("oak_planks")', (500, "down"), "Hello."]
    assert game.message(ada, "how do I halt you?").json() == {"text": "Just type !stop at any time.", "outcomes": []}
    answer = game.message(ada, "planks").json()
    assert ("Crafted 4 oak_planks" in answer["text"], len(answer["outcomes"])) == (True, 1)

    game.stop_all()
    game.spawn("Ada", profile={"model": model.spec})
    game.message(ada, "who am I?")
    assert len(model.requests[-1]["messages"]) == 2, "a new bot of the same name remembers nothing"
