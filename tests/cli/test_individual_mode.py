"""`run --task --mode individual`, played by a scripted model."""

import json
import re
import signal

import pytest

from tests.cli.user import lines_of
from tests.support.scripted_model import TOKENS_PER_CALL, scripted_model

GOAL = "Get planks, \"quickly\", please.\nRecipe: ['Step 1: ask (nicely)', 'Step 2: craft']"
TASK = {
    "type": "techtree",
    "target": "oak_planks",
    "initial_inventory": {"0": {"oak_log": 1}, "1": {}},
    "goal": {"0": "Guard the log", "1": GOAL},
    "conversation": "Let us make planks.",
    "blocked_actions": {"1": ["!nearbyBlocks"]},
}
JILL = [
    '!remember("the password is swordfish")',
    '!task("4 oak_planks")',
    "!endGoal",
    '!endConversation("Andy")',
    "!nearbyBlocks",
    '!request("Andy", "craft", "4 oak_planks")',
    '!request("Andy", "give", "1 oak_log")',
]


class Players:
    """Andy only talks. Jill goes through her list, waits until Andy's help has raised her trust, and crafts."""

    def __init__(self):
        self.prompts = {"Andy": [], "Jill": []}
        self.todo = []
        self.first_trust = []
        self.first_prompts = []

    def __call__(self, request):
        prompt = "\n".join(str(message["content"]) for message in request["messages"])
        if not (name := re.search(r"Your name is (\w+)", prompt)):
            return "Nothing worth noting."
        self.prompts[name[1]].append(prompt)
        news = request["messages"][-1]["content"]
        print(f"{name[1]} hears: {news}")
        if name[1] == "Andy":
            return "!nearbyBlocks" if "Your goal" in news else "Fine."
        if not self.todo:
            if "Your goal" not in news or "craftRecipe (done)" in prompt:
                return "Fine."
            self.todo = [*JILL, "craft"]
            self.first_prompts.append(prompt)
        if len(self.first_trust) < len(self.first_prompts):
            # Andy's talk may cut in before the answer, or take the place of the turn that asked.
            if not (told := re.search("Result of trust.*", prompt, re.DOTALL)):
                return '!trust("Andy")'
            self.first_trust.append(told[0])
        if self.todo == ["craft"]:
            if "Result of trust" not in news or "0.50" in news:
                return '!trust("Andy")'
            self.todo.clear()
            return '!craftRecipe("oak_planks", 1)'
        return self.todo.pop(0)


@pytest.mark.timeout(600)
@pytest.mark.long
def test_each_bot_follows_its_own_model_from_a_fresh_start_and_ctrl_c_keeps_the_results(user):
    players = Players()
    with scripted_model() as model:
        model.replies = [players] * 5000
        (user.folder / "tasks.json").write_text(json.dumps({"planks": TASK}))
        profile = json.dumps({"model": model.spec, "max_messages": 200, "max_commands": 20})
        flags = ["--mode", "individual", "--repeat", 50, "--seed", 7, "--json", "--export", "record"]
        run = user.start("run", "--task", "tasks.json", *flags, MINEHIVE_SWARM_PROFILE=profile, COOP_LEVEL=2)
        for number in (1, 2, 3):
            run.wait_for(f"planks, trial {number}")
        run.process.send_signal(signal.SIGINT)
        assert run.process.wait() == 130

    first, second = [json.loads(line) for line in run.output.splitlines() if line.startswith("{")]
    for number, trial in enumerate((first, second), 1):
        assert trial["reason"] == "Jill holds 1 oak_planks."
        assert (trial["trial"], trial["seed"], trial["mode"]) == (number, 6 + number, "individual")
        assert (len(trial["models"]), trial["coop_levels"]) == (1, [2])
        # Each bot may have a call under way when the trial ends, whose tokens are not known yet.
        answered = trial["tokens"] / TOKENS_PER_CALL
        assert answered > len(JILL) and trial["model_calls"] - answered in (0, 1, 2)
    # Such a call may not even have been sent.
    assert (first["tokens"] + second["tokens"]) / TOKENS_PER_CALL <= len(model.requests)
    assert re.search(r"planks +2/2 +34% to 100%", run.output)

    calls = lines_of(user.folder / "record/model-calls.jsonl")
    assert [call["number"] for call in calls] == list(range(1, len(calls) + 1))
    assert {call["trial"] for call in calls if "craftRecipe" in call["reply"]} >= {1, 2}
    assert "model calls are missing" not in run.output
    events, talk, commands = (lines_of(user.folder / f"record/{name}.jsonl") for name in ("events", "talk", "commands"))
    assert {(line["task"], line["trial"]) for line in events + talk + commands} <= {("planks", n) for n in (1, 2, 3)}
    openings = [line for line in talk if line["text"] == TASK["conversation"] and line["channel"] == "conversation"]
    assert [(line["trial"], line["from"], line["to"]) for line in openings][:2] == [(n, "Andy", "Jill") for n in (1, 2)]
    assert {line["trial"] for line in commands if line["line"] == '!craftRecipe("oak_planks", 1)'} >= {1, 2}

    andy, jill = ("\n".join(prompts) for prompts in players.prompts.values())
    assert "Guard the log" in andy
    assert "Result of nearbyBlocks (done)" in andy
    assert GOAL.replace('"', "'") in jill
    assert "Let us make planks." in jill
    for command in ("task", "endGoal", "endConversation", "nearbyBlocks"):
        assert f"!{command} is blocked" in jill
    assert "Andy works without the planner" in jill
    assert not re.search("!task|!endGoal", players.first_prompts[0])
    assert "swordfish" not in players.first_prompts[1]
    assert ["0.50" in told for told in players.first_trust[:2]] == [True, True]
