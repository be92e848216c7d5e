from tests.cli.user import eventually
from tests.support.scripted_model import scripted_model
from tests.support.stories import Stories, done

story = Stories()
played, test_story = story.as_tests()


def is_quiet(game, bots, *models):
    """No call comes while each bot is asked something else several times."""
    before = [len(model.requests) for model in models]
    for bot in bots * 10:
        game.command(bot, "!stats")
    return before == [len(model.requests) for model in models]


@story
def two_bots_that_thank_each_other_stop_even_if_they_start_anew(game):
    with scripted_model() as model:
        ada, bob = game.spawn("Ada", "Bob", profile={"model": model.spec})

        def thank(request):
            last = request["messages"][-1]["content"]
            return f'!startConversation("{ada}", "Thanks!")' if f"{ada}: (FROM" in last else "Thanks!"

        model.replies = [thank] * 100
        done(game, ada, f'!startConversation("{bob}", "Thank you")')
        eventually(
            lambda: (
                any("is over" in request["messages"][-1]["content"] for request in model.requests)
                or len(model.requests) >= 9
            )
        )
        eventually(lambda: is_quiet(game, [ada, bob], model))
        assert len(model.requests) <= 12


@story
def a_bot_gets_another_to_act_and_either_can_end_the_talk(game):
    with scripted_model() as hers, scripted_model() as his:
        (ada,) = game.spawn("Ada", profile={"model": hers.spec})
        (bob,) = game.spawn("Bob", profile={"model": his.spec})
        game.give(bob, oak_log=1)
        his.replies = ['!craftRecipe("oak_planks")', "Planks are ready."]
        hers.replies = [f'!endConversation("{bob}")', "Bye."]
        done(game, ada, f'!startConversation("{bob.lower()}", "Please make planks")')
        eventually(lambda: len(hers.requests) == 2)
        assert game.count(bob, "oak_planks") == 4
        heard = hers.requests[0]["messages"][-1]["content"]
        assert "Please make planks" in heard and "Planks are ready." in heard
        assert is_quiet(game, [ada, bob], hers, his) and len(his.requests) == 2
        assert game.command(ada, '!startConversation("Owner1", "hi")')["status"] == "refused"


@story
def a_busy_bot_may_ignore_another(game):
    with scripted_model() as model:
        ada, bob = game.spawn("Ada", "Bob", profile={"model": model.spec})
        model.replies = ["!stay(-1)", "Staying.", "ignore"]
        game.message(bob, "stay")
        done(game, ada, f'!startConversation("{bob}", "Nice weather")')
        eventually(lambda: "Nice weather" in str(game.api.get(f"/v1/agents/{bob}/memory").json()["turns"]))
        assert (len(model.requests), game.agent(bob)["action"]) == (3, "!stay")
