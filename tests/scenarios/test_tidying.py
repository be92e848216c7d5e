"""What a goal leaves behind is put right."""

from minehive._remote.api import Api
from minehive._remote.tidying import tidy_up
from tests.cli.user import eventually
from tests.support.stack import TOKEN
from tests.support.stories import done


def test_a_cut_tree_is_felled_right_after_a_goal_and_at_the_end_of_a_run_despite_a_new_login(game):
    (ada,) = game.spawn("Ada", profile={"modes": {"tidying": True}})
    game.give(ada, iron_axe=1)

    def plant(x):
        game.fill((x, 0, 0), (x, 1, 0), "birch_log")
        game.fill((x, 2, 0), (x, 2, 0), "birch_leaves")

    plant(2)
    assert game.ending(game.add_goal(agents=[ada], text="1 birch_log"))["status"] == "done"
    eventually(lambda: game.count(ada, "birch_log") == 2, 50)

    done(game, ada, '!setMode("tidying", false)')
    plant(-3)
    done(game, ada, '!collectBlocks("birch_log", 1)')
    done(game, ada, "!restart")
    api = Api(str(game.api.base_url), TOKEN)
    tidy_up(api, [ada])
    assert game.count(ada, "birch_log") == 3
    done(game, ada, '!setMode("tidying", true)')
    tidy_up(api, [ada])
    api.close()
    assert game.count(ada, "birch_log") == 4
