"""Turns and self-prompting, with a made-up model and senses on a virtual clock."""

import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minehive_game.words.hiding import without_coordinates
from minehive_proto.agents.command_text import find_command
from minehive_proto.basics import Outcome, Position
from minehive_proto.brain.thoughts import Thought
from minehive_proto.faults import Fault
from minehive_proto.profiles.personas import Line
from minehive_proto.profiles.profile import Pursuit
from minehive_runtime.body_link.frames import Senses
from minehive_runtime.prompting.own_goal import OwnGoalRunner
from minehive_runtime.prompting.turn_lock import CalledOff, TurnLock
from minehive_runtime.turns.own_turns import GOAL, SAME_WISH_SECONDS, OwnTurns
from minehive_runtime.turns.turn import USUAL_MODEL_CALLS, Turn
from tests.support.virtual_time import run_virtually

HELLO = Line(role="user", content="Sam: hello")


class Bot:
    """`script` gives the model's reply for a call's number. !make gains a stick, !fail fails, the rest do nothing."""

    def __init__(self, script):
        self.script = script
        self.told, self.noted, self.ran = [], [], []
        self.sticks = 0

    async def think(self, news):
        self.told.append(news.content)
        reply = self.script(len(self.told))
        if isinstance(reply, Exception):
            raise reply
        command = find_command(reply)
        return Thought(text="" if command else reply, command=command)

    async def note(self, news):
        self.noted.append(news.content)

    async def run(self, command):
        self.ran.append(str(command))
        self.sticks += command.name == "make"
        if command.name == "fail":
            return Outcome(status="failed", text=f"Needs 3 cobblestone{command.words or ''}.")
        if command.name == "toss":
            return Outcome(status="failed", text="Kicked.", data={"unknown": {"diamond": 10}})
        if command.name in ("disconnected", "unavailable", "timeout"):
            return Outcome(status="failed", text="Away.", data={"code": command.name})
        return Outcome(status="done", text="Fine.")

    def turn(self, **options):
        return Turn(self.think, self.note, self.run, lambda _: None, **options)

    def pursue(self, is_expecting=lambda: False, **items):
        pursuit = Pursuit(id="1", text="do it", caller="Sam", items=items)
        pursuer = OwnGoalRunner(
            pursuit,
            lambda: Senses(inventory={"stick": self.sticks}),
            lambda: True,
            lambda news, failures: self.turn(failures=failures).take(news),
            is_expecting=is_expecting,
        )
        return run_virtually(pursuer.pursue())


def test_a_hand_over_that_may_have_arrived_is_not_run_again():
    bot = Bot(lambda call: "!look" if call == 2 else "!toss(10)")
    answer = run_virtually(bot.turn().take(HELLO))
    assert (answer.status, answer.text, bot.ran) == ("failed", "Kicked.", ["!toss(10)", "!look"])


def test_the_same_failure_draws_advice_and_then_ends_the_turn_with_what_is_missing():
    bot = Bot(lambda _: "!fail")
    answer = run_virtually(bot.turn().take(HELLO))
    assert (answer.status, len(bot.told)) == ("failed", 3)
    assert "Do something else" in bot.told[2] and "Do something else" not in bot.told[1]
    assert "3 cobblestone" in answer.text


@pytest.mark.parametrize(
    ("commands", "status"),
    [
        (["!fail"], "failed"),
        (["!fail", "!inventory"], "failed"),
        (["!fail", '!goToPlayer("Sam")', "!stats", "!stats"], "failed"),
        (["!make", "!fail"], "failed"),
        (["!fail", "!make"], "done"),
        (["!fail", '!task("1 stick")'], "done"),
    ],
)
def test_a_failure_shows_whatever_the_model_says_until_another_deed_makes_up_for_it(commands, status):
    bot = Bot(lambda call: [*commands, "All finished!"][call - 1])
    answer = run_virtually(bot.turn().take(HELLO))
    assert (answer.status, "Needs 3 cobblestone" in answer.text) == (status, status == "failed")


def test_a_command_that_just_worked_is_not_run_again():
    bot = Bot(lambda _: '!give("Sam", "bread", 2)')
    answer = run_virtually(bot.turn().take(HELLO))
    assert (bot.ran, answer.text) == (['!give("Sam", "bread", 2)'], "Fine.")


def test_a_command_without_a_count_runs_again_if_the_model_insists():
    bot = Bot(lambda call: '!attack("cow")' if call <= 4 else "Three cows.")
    assert run_virtually(bot.turn().take(HELLO)).text == "Three cows."
    assert len(bot.ran) == 3 and "only if more" in bot.told[2]


def test_a_turn_that_runs_out_of_time_tells_what_it_did():
    bot = Bot(lambda call: f"!make({call})")

    async def slowly(command):
        await asyncio.sleep(600)
        return await bot.run(command)

    answer = run_virtually(Turn(bot.think, bot.note, slowly, lambda _: None).take(HELLO))
    assert (answer.status, len(answer.outcomes), answer.text) == ("timed_out", 1, "I stopped after 15 minutes. Fine.")


REPLIES = st.sampled_from(
    ["!make", "!look", "!fail", "!fail(1)", "!fail(2)", "Done.", Fault("model_failed", "Down."), CalledOff("Stopped.")]
)


@given(st.lists(REPLIES, min_size=1, max_size=12))
def test_a_turn_ends_within_its_calls_and_tells_every_command_that_ran(replies):
    bot = Bot(lambda call: replies[(call - 1) % len(replies)])
    try:
        answer = run_virtually(bot.turn().take(HELLO))
    except Fault:
        assert not bot.ran
    else:
        assert len(answer.outcomes) == len(bot.ran) <= len(bot.told) <= USUAL_MODEL_CALLS


@given(st.lists(REPLIES, min_size=1, max_size=6))
def test_a_goal_always_ends_and_is_done_exactly_when_the_inventory_shows_it(replies):
    script = [reply for reply in replies if not isinstance(reply, CalledOff)] or ["Done."]
    bot = Bot(lambda call: script[(call - 1) % len(script)])
    assert (bot.pursue(stick=3).status == "done") == (bot.sticks >= 3)
    assert len(bot.told) < 150


@pytest.mark.parametrize("outage", ["!disconnected", "!unavailable", "!timeout", Fault("unavailable", "No bus.")])
def test_no_outage_ends_a_goal_or_counts_against_the_model(outage):
    replies = [*[outage] * 60, Fault("model_failed", "Down."), "!make"]
    bot = Bot(lambda call: replies[min(call, len(replies)) - 1])
    assert bot.pursue(stick=1).status == "done"


def test_a_model_that_only_claims_success_is_told_of_the_gap():
    bot = Bot(lambda _: "I have made them!")
    ending = bot.pursue(stick=2)
    assert (ending.status, len(bot.told)) == ("failed", 3)
    assert all("lacks 2 stick" in told for told in [*bot.told, ending.text])


def test_a_goal_ends_at_the_budget_and_backs_off_from_a_failing_model():
    assert "Spent." in Bot(lambda call: "!make" if call < 4 else Fault("over_budget", "Spent.")).pursue().text
    empty = Bot(lambda _: Fault("bad_account", "No credit."))
    assert "No credit." in empty.pursue().text and len(empty.told) == 1

    times = []

    def failing(_):
        times.append(asyncio.get_running_loop().time())
        return Fault("model_failed", "Down.")

    assert "Down." in Bot(failing).pursue().text
    assert [round(at - times[0]) for at in times] == [0, 4, 12, 28, 60]


@pytest.mark.parametrize("reply", ["!fail", "I am waiting.", "!look"])
def test_a_goal_is_not_given_up_while_help_is_on_its_way(reply):
    bot = Bot(lambda _: reply)
    first_asked = []

    def is_expecting():
        first_asked.append(asyncio.get_running_loop().time())
        bot.sticks = int(first_asked[-1] - first_asked[0] > 300)
        return not bot.sticks

    assert bot.pursue(is_expecting, stick=1).status == "done"
    assert len(bot.told) < 30


def test_a_goal_is_not_given_up_in_the_round_in_which_a_hand_over_arrives():
    def script(call):
        bot.sticks += call == 3
        return "!fail" if call <= 3 else "!make"

    bot = Bot(script)
    assert bot.pursue(stick=2).status == "done"


async def test_a_goal_and_a_talk_know_of_each_other_and_send_a_request_once():
    now = 0
    bot, turns = Bot(None), OwnTurns(lambda: now)
    await turns.run(GOAL, bot.run, find_command('!request("Andy", "give", "1 oak_log")'))
    await turns.run(GOAL, bot.run, find_command("!inventory"))
    assert turns.news_for("Andy").content == 'Meanwhile you ran request("Andy", "give", "1 oak_log") (done): Fine.'
    assert turns.news_for("Andy") is turns.news_for(GOAL) is None
    again = find_command('!request("andy", "give 1 oak_log")')
    assert "Not run again" in (await turns.run("Andy", bot.run, again)).text and len(bot.ran) == 2
    now += SAME_WISH_SECONDS + 1
    assert (await turns.run("Andy", bot.run, again)).text == "Fine."


def test_an_outage_of_the_brain_ends_no_goal():
    assert Bot(lambda call: Fault("unavailable", "Away.") if call < 30 else "!make").pursue(stick=1).status == "done"


async def test_calling_off_stops_the_other_turns_work_and_spares_ones_own():
    turn_lock, stopped = TurnLock(), asyncio.Event()

    async def ponder():
        try:
            await asyncio.Event().wait()
        finally:
            stopped.set()

    async def earlier_turn():
        with turn_lock.ticket() as ticket:
            await ticket.unless_called_off(ponder())

    earlier = asyncio.create_task(earlier_turn())
    await asyncio.sleep(0.01)
    with turn_lock.ticket() as own:
        turn_lock.call_off("New order.")
        own.check()
    with pytest.raises(CalledOff, match="New order"):
        await earlier
    await stopped.wait()
    assert turn_lock.is_empty


@given(st.tuples(*[st.floats(-3e7, 3e7)] * 3))
def test_no_position_survives_in_a_guests_text(at):
    text = f"Saved {Position(x=at[0], y=at[1], z=at[2])} as base."
    assert without_coordinates(text) == "Saved (hidden) as base."


@pytest.mark.parametrize("text", ["x=10 y=64 z=-3", "10.5 64 -3", "X: 10, Y: 64, Z: -3"])
def test_other_spellings_of_a_position_are_hidden_but_counts_are_not(text):
    assert without_coordinates(f"{text}; 3 dirt, 12 stone, 4 torch") == "(hidden); 3 dirt, 12 stone, 4 torch"
