"""Plays one order: sets its scene, says it in chat, waits for the answer and asks the server."""

import json
import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from threading import Thread
from typing import Any

import httpx

from benchmarks.orders.scene import PLAYER_START, Order, Scene, player_moves
from benchmarks.swarm import swarm
from minehive._processes.environment import with_model_keys
from minehive_proto.agents.command_text import commands_in
from minehive_runtime.speech import goal_news
from tests.cli.user import eventually
from tests.support.game import Game
from tests.support.player import Player
from tests.support.stack import Stack

PLAYER = "Robin"
TURN_SECONDS = 400
SETTLE_SECONDS = 10
NEWS = (goal_news.ON_IT, goal_news.PLANNED, goal_news.SO_FAR, goal_news.HELD_UP, goal_news.SEARCHING)


@dataclass(frozen=True)
class Result:
    lines: list[str]
    passed: bool
    seconds: float
    """From the first line typed to the last answer."""
    calls: int
    commands: list[str]
    transcript: list[str]


class Stage:
    """A swarm in a flat world, and an operator who is in the game."""

    def __init__(self, stack: Stack, player: Player) -> None:
        self.stack = stack
        self._player = player
        self._events = listen(stack)

    def play(self, order: Order, profile: dict[str, object], cue: Callable[[Scene], None]) -> Result:
        """`cue` is called when the scene is set."""
        scene = self._set_up(order, profile)
        cue(scene)
        lines = scene.fill_in(order.words).splitlines()
        first, began = len(self._events), time.monotonic()
        answered = all(self._ask(line) for line in lines)
        seconds = time.monotonic() - began
        for step in order.after:
            step(scene)
        # A bot that has set itself a goal answers at once, and works on.
        has_goal = any(act["command"] == "goal" for act in self._facts(scene, first, "agent.acted"))
        patience = TURN_SECONDS if has_goal else SETTLE_SECONDS
        is_met = comes_true(lambda: all(check(scene) for check in order.checks), patience)
        usage = self.stack.api.get("/v1/usage", params={"agent": scene.bot}).raise_for_status().json()
        said = [facts["text"] for facts in self._facts(scene, first, "agent.said")]
        result = Result(
            lines=lines,
            # A model that cannot be reached changes nothing either.
            passed=is_met and answered and usage["total"]["calls"] > 0,
            seconds=seconds,
            calls=usage["total"]["calls"],
            commands=[command for text in said if (command := _announced(text))],
            transcript=[line for event in self._events[first:] if (line := _line(event, scene.bot))],
        )
        scene.game.stop_all()
        return result

    def _set_up(self, order: Order, profile: dict[str, object]) -> Scene:
        game = Game(self.stack)
        (bot,) = game.spawn("Andy", profile=profile | {"show_command_syntax": "full", "everyday_words": False})
        scene = Scene(game, bot, self._player)
        game.rcon(f"clear {PLAYER}")
        player_moves(PLAYER_START)(scene)
        eventually(lambda: PLAYER in game.command(bot, "!entities")["text"])
        for step in order.before:
            step(scene)
        return scene

    def _ask(self, line: str) -> bool:
        first = len(self._events)

        def is_answered() -> bool:
            """A command from the set-up may be answered meanwhile, under a trace of its own."""
            events = self._events[first:]
            traces = [event["trace"] for event in events if event["type"] == "agent.heard"]
            said = [event for event in events if event["type"] == "agent.said" and event["trace"] in traces]
            texts = (event["data"]["text"] for event in said)
            return any(not _announced(text) and not text.startswith(NEWS) for text in texts)

        self._player.say(line)
        return comes_true(is_answered, TURN_SECONDS)

    def _facts(self, scene: Scene, first: int, kind: str) -> list[Any]:
        return [e["data"] for e in self._events[first:] if e["type"] == kind and e["data"]["agent"] == scene.bot]


def listen(stack: Stack) -> list[Any]:
    """The swarm's events, in a list that grows."""
    events: list[Any] = []

    def follow() -> None:
        with suppress(httpx.TransportError), stack.api.stream("GET", "/v1/events") as stream:
            for line in stream.iter_lines():
                if line.startswith("data:"):
                    events.append(json.loads(line.removeprefix("data:")))

    Thread(target=follow, daemon=True).start()
    return events


@contextmanager
def stage() -> Iterator[Stage]:
    with swarm([], {}, flat=True) as stack:
        stack.start("coop")
        stack.start("reputation")
        stack.start("tools")
        stack.start("brain", **with_model_keys(os.environ))
        stack.wait_until_ready()
        stack.api.put(f"/v1/roles/{PLAYER}", json={"role": "operator"}).raise_for_status()
        player = Player(stack, PLAYER)
        stack.callback(player.leave)
        yield Stage(stack, player)


def comes_true(condition: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not (holds := condition()) and time.monotonic() < deadline:
        time.sleep(0.2)
    return holds


def _announced(text: str) -> str | None:
    """With show_command_syntax, all that a bot says before its answer ends with the command that it is about to run."""
    for command in commands_in(text):
        if text.endswith(str(command)) or re.fullmatch(r"\w+=.*\)", command.written):
            return text[command.start :]
    return None


def _line(event: Any, bot: str) -> str | None:
    forms = {
        "agent.heard": "{player}: {text}",
        "agent.said": "{agent}: {text}",
        "agent.acted": "!{command} {status}: {text}",
    }
    facts = event["data"]
    is_shown = event["type"] in forms and facts["agent"] == bot and facts.get("caller", PLAYER) == PLAYER
    return " ".join(forms[event["type"]].format(**facts).split()) if is_shown else None
