"""!newAction: the lint, the sandbox's limits, the verdict and the arbiter."""

import json
from contextlib import closing
from threading import Event

import pytest

from minehive_brain.coding.functions import FUNCTIONS
from tests.cli.user import eventually, listener
from tests.support import survival
from tests.support.coder import coder
from tests.support.stories import Stories, done

story = Stories()

PLACE = "await skills.placeBlock(bot, 'cobblestone', ...at(2, 0, 0));"
ROW = "for (let z = 0; z < 60; z++) { await skills.placeBlock(bot, 'cobblestone', ...at(2, 0, z)); }"


@story
def a_made_up_skill_is_refused_before_any_effect_and_a_real_one_runs(game):
    with coder(game) as ada:
        game.give(ada.name, cobblestone=1)
        text = ada.fails(f"{PLACE}\nawait skills.buildCastle(bot);")
        assert "Line 2: There is no skills.buildCastle." in text
        assert game.has_block(2, 0, 0, "air")

        outcome = ada.run("await skills.placeBlok(bot)", "skills.wait(bot, 1)", "log(hieght", "bot.dig(hieght)", PLACE)
        assert (outcome["status"], outcome["data"]["tries"]) == ("done", 5)
        assert "Placed the cobblestone" in outcome["text"] and "skills.placeBlock" in outcome["text"]
        assert game.has_block(2, 0, 0, "cobblestone")
        told = ["Did you mean skills.placeBlock?", "await is missing", "Syntax error", "hieght is not defined"]
        assert all(words in feedback for words, feedback in zip(told, ada.feedback, strict=True)), ada.feedback


@story
def plain_words_lead_to_code_and_the_model_hears_how_it_went(game):
    with coder(game) as ada:
        game.give(ada.name, cobblestone=1)
        ada.script(PLACE)
        ada.model.replies = ['!newAction("put a block down")', ada.model.replies[0], "There it is."]
        assert game.message(ada.name, "put a block down").json()["text"] == "There it is."
        assert game.has_block(2, 0, 0, "cobblestone") and "The code worked" in ada.feedback[-1]


@story
def the_tries_are_bounded(game):
    with coder(game) as ada:
        outcome = ada.run(*(f"\nthrow new Error('try {number}')" for number in range(9)))
        assert (outcome["status"], len(ada.model.requests)) == ("failed", 5)
        assert "threw in line 2: Error: try 4" in outcome["text"]


@story
def code_that_gave_items_away_is_not_tried_again(game):
    with coder(game) as ada:
        game.give(ada.name, cobblestone=4)
        program = "await skills.consume(bot, 'bread'); await skills.discard(bot, 'cobblestone', 1);"
        outcome = ada.run(program, f"{program} log(bot, 'again')")
        assert (outcome["status"], outcome["data"]["tries"], game.count(ada.name, "cobblestone")) == ("failed", 1, 3)


@story
def only_code_that_worked_is_done_and_reaches_other_bots(game):
    task = "pave a lighthouse doorstep"
    with coder(game) as ada, coder(game, "Bob") as bob:
        game.put(bob.name, -6, 0, 0)
        game.give(ada.name, cobblestone=3)
        assert "did nothing" in ada.fails("log(bot, 'Built it!'); await skills.wait(bot, 1) // idle-mark", task)
        assert "no stone in the inventory" in ada.fails(
            f"{PLACE} await skills.placeBlock(bot, 'stone', ...at(3, 0, 0)) // short-mark", task
        )
        assert "oops" in ada.fails("await skills.placeBlock(bot, 'cobblestone', ...at(2, 0, 1)); throw 'oops'", task)
        bob.fails("log(1)", task)
        assert not any(mark in json.dumps(bob.model.requests[0]) for mark in ("idle-mark", "short-mark", "oops"))

        ada.works("await skills.placeBlock(bot, 'cobblestone', ...at(2, 0, 2)) // good-mark", task)
        bob.fails("log(1)", task)
        assert "good-mark" in json.dumps(bob.model.requests[0])


def _survives(name, program, words):
    def play(game):
        with coder(game) as ada:
            (bob,) = game.spawn("Bob", at=(0, 0, -6))
            ada.script(program, "await skills.moveAway(bot, 1)")
            running = ada.begin()
            while not running.done() and len(ada.model.requests) < 2:
                done(game, bob, "!inventory")
                done(game, ada.name, "!inventory")
                Event().wait(0.5)
            assert running.result()["status"] == "done", running.result()
            assert any(each in ada.feedback[0] for each in words), ada.feedback
            assert {ada.name, bob} <= set(game.players())

    play.__name__ = f"the_bots_survive_{name}"
    story(play)


ENDED = ["without awaiting a skill"]
_survives("an_endless_loop", "while (true) {}", ENDED)
_survives("a_loop_in_try_after_await", "await skills.wait(bot, 1); for (;;) try { for (;;) {} } catch {}", ENDED)
_survives("a_loop_in_a_predicate", "world.getNearestBlocksWhere(bot, () => { for (;;) {} })", ENDED)
_survives("an_endless_chain_of_awaits", "for (;;) await Promise.resolve()", ENDED)
_survives("a_native_loop", "Array.prototype.indexOf.call({ length: 2 ** 50 }, 1)", ENDED)
_survives("a_memory_bomb", "const all = []; for (;;) all.push(new Uint8Array(1 << 20))", ["memory"])
_survives("deep_recursion", "const down = (n) => 1 + down(n + 1); down(0)", ["stack overflow", "too deeply"])
_survives("a_loop_of_failures", "for (;;) await skills.equip(bot, 'shield')", ["after 20 failed skills"])


@story
def code_that_awaits_for_ever_ends_at_the_profiles_deadline(game):
    with coder(game, code_timeout_mins=0.1) as ada:
        assert ada.run("for (;;) try { await skills.wait(bot, 10) } catch {}")["status"] == "timed_out"
        done(game, ada.name, "!moveAway(1)")


@story
def stop_ends_the_code_for_good(game):
    with coder(game) as ada:
        game.give(ada.name, cobblestone=60)
        ada.script(f"for (;;) try {{ {ROW} }} catch {{}}")
        running = ada.begin()
        eventually(lambda: game.has_block(2, 0, 1, "cobblestone"))
        done(game, ada.name, "!stop")
        assert running.result()["status"] == "interrupted"
        done(game, ada.name, "!inventory")
        left = game.count(ada.name, "cobblestone")
        done(game, ada.name, "!stay(2)")
        assert game.count(ada.name, "cobblestone") == left > 0
        assert len(ada.model.requests) == 1


@story
def a_stop_or_a_new_order_ends_it_while_the_model_writes(game):
    with coder(game) as ada:
        game.give(ada.name, cobblestone=1)
        for order in ("!stop", "!stay(1)"):
            written = Event()
            ada.script(PLACE)
            ada.model.replies = [lambda _, late=ada.model.replies[0], written=written: written.wait(60) and late]
            running = ada.begin()
            eventually(lambda: ada.model.requests)
            done(game, ada.name, order)
            assert running.result(30)["status"] == "interrupted"
            written.set()
        done(game, ada.name, "!stay(2)")
        assert game.has_block(2, 0, 0, "air")


@story
def a_mode_cuts_in_and_the_code_goes_on(game):
    with coder(game) as ada:
        game.give(ada.name, cobblestone=1, bread=8)
        ada.script(f"while (world.getInventoryCounts(bot).bread === 8) await skills.wait(bot, 100); {PLACE}")
        running = ada.begin()
        eventually(lambda: ada.model.requests)
        survival.make_hungry(game, ada.name)
        assert running.result()["status"] == "done"
        assert game.count(ada.name, "bread") < 8 and game.has_block(2, 0, 0, "cobblestone")


@story
def the_documented_functions_are_exactly_those_on_offer(game):
    with coder(game) as ada:
        outcome = ada.run(
            "log(Object.entries({ skills, world }).flatMap(([a, all]) => Object.keys(all).map((b) => `${a}.${b}`)))"
        )
        assert sorted(json.loads(outcome["data"]["output"])) == sorted(FUNCTIONS)
        assert len(FUNCTIONS) == 39 + 22


played, test_story = story.as_tests()


def test_code_reaches_no_file_variable_or_listener(game, tmp_path):
    marker = tmp_path / "marker"
    marker.write_text("marker-in-a-file")
    with closing(listener()) as server, coder(game) as ada:
        url = f"http://127.0.0.1:{server.getsockname()[1]}"
        reaches = [
            f"require('fs').readFileSync({json.dumps(str(marker))}, 'utf8')",
            f"import('fs').then((fs) => fs.readFileSync({json.dumps(str(marker))}, 'utf8'))",
            "process.env.SOME_PROVIDER_API_KEY",
            f"fetch('{url}')",
        ]
        for reach in reaches:
            assert "was not run" in ada.fails(f"log(await {reach})")
        # Text that is evaluated later passes the lint, so here it is the sandbox that refuses.
        text = ada.fails(
            f"for (const reach of {json.dumps(reaches)}) "
            "try { log(await skills.wait.constructor('return ' + reach)()) } catch { log('refused') }"
        )
        assert text.endswith("Output: refused\nrefused\nrefused\nrefused")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_guest_gets_no_code_written(game, stranger):
    with coder(game) as ada:
        stranger.say(f'{ada.name} !newAction("dig a hole")')
        stranger.hears(ada.name, "only operators")
        assert not ada.model.requests


def test_no_code_runs_if_the_sandbox_cannot_start(game, tmp_path):
    broken = tmp_path / "no-threads.js"
    broken.write_text(
        "const threads = require('node:worker_threads'); const { Worker } = threads\n"
        "threads.Worker = function () { return new Worker('throw new Error(`no WebAssembly`)', { eval: true }) }"
    )

    def restart_runtime(**more):
        game.stack.stop("runtime")
        game.stack.start("runtime", **game.stack.settings, **more)

    restart_runtime(NODE_OPTIONS=f"--require {json.dumps(str(broken))}")
    try:
        with coder(game) as ada:
            game.give(ada.name, cobblestone=1)
            assert "sandbox for code could not start" in ada.fails(PLACE)
            assert len(ada.model.requests) == 1 and game.has_block(2, 0, 0, "air")
    finally:
        game.stop_all()
        restart_runtime()
        game.stack.wait_until_ready()
