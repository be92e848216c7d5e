"""The work that goes on during the faults. Each lane has two bots, and is judged by the server's inventories."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event
from typing import Any

from benchmarks.faults.record import Round, Row, Transfer
from benchmarks.faults.rig import Rig
from minehive_proto.basics import Items
from tests.cli.user import eventually
from tests.support import survival
from tests.support.game import Game
from tests.support.scripted_model import scripted_model
from tests.support.stories import done

STOCK = 128
OPEN = ("pending", "queued", "preparing", "running", "negotiating", "struck")
ROUND_SECONDS = 400
REFLEX_SECONDS = 20


class Lane:
    path: str
    goods: tuple[str, ...]

    def __init__(self, rig: Rig) -> None:
        self.name = type(self).__name__.lower()
        self._rig = rig
        self._game = Game(rig)
        self._known: set[str] = set()
        self._pair: list[str] = []
        self._held: dict[str, Items] = {}

    def prepare(self) -> None:
        self._pair = self._game.spawn(f"{self.name.title()}A", f"{self.name.title()}B")
        for bot in self._pair:
            self._game.give(bot, **dict.fromkeys(self.goods, STOCK))

    def keep_working(self, may_begin: Event, is_over: Event) -> None:
        self._held = self._take_stock()
        while may_begin.wait() and not is_over.is_set():
            self._pair.reverse()
            self._play(*self._pair)

    def order(self, giver: str, receiver: str) -> tuple[dict[str, Any], list[tuple[str, str, int]]]:
        """The body to post, and who is to give how many of what."""
        raise NotImplementedError

    def ending(self, shown: Row) -> str:
        return shown["status"]

    def is_ours(self, shown: Row) -> bool:
        return shown["sender"] in self._pair

    def has_extra(self, receiver: str) -> bool:
        return True

    def _play(self, giver: str, receiver: str) -> None:
        began, before = time.time(), self._held
        body, dues = self.order(giver, receiver)
        if self._rig.post(self.path, **body) is None:  # it may have been taken on all the same
            self._rig.is_whole.wait()
            time.sleep(1)
        endings = eventually(self._endings, ROUND_SECONDS)[0]
        self._known.update(endings)
        after = self._held = self._take_stock()
        transfers = []
        for party, item, count in dues:
            other = receiver if party == giver else giver
            left, reached = before[party][item] - after[party][item], after[other][item] - before[other][item]
            transfers.append(Transfer(item, count * len(endings), left, reached))
        is_met = all(each.reached_receiver >= each.agreed for each in transfers) and self.has_extra(receiver)
        self._rig.record.rounds.append(Round(self.name, began, time.time(), endings, transfers, is_met))

    def _endings(self) -> list[dict[str, str]]:
        """Empty while any of the round's is open."""
        if (listed := self._rig.get(self.path, limit=4)) is None:
            return []
        endings = {row["id"]: self.ending(row) for row in listed if row["id"] not in self._known and self.is_ours(row)}
        return [] if set(endings.values()) & set(OPEN) else [endings]

    def _take_stock(self) -> dict[str, Items]:
        """What lies on the ground by now is lost, and must not turn up in the next round."""
        self._rig.rcon(f"kill {survival.near(self._game, 'item')}")
        return {bot: {item: self._count(bot, item) for item in self.goods} for bot in self._pair}

    def _count(self, bot: str, item: str) -> int:
        """Waits for a bot that is away."""
        found = eventually(lambda: re.match(r"Found (\d+)|No items", self._rig.rcon(f"clear {bot} minecraft:{item} 0")))
        return int(found[1] or 0)


class Gifts(Lane):
    path, goods = "/v1/requests", ("iron_ingot",)

    def order(self, giver: str, receiver: str) -> tuple[dict[str, Any], list[tuple[str, str, int]]]:
        self._rig.post(self.path, sender=giver, target=receiver, action="status")
        return {"sender": receiver, "target": giver, "action": "give", "params": "3 iron_ingot"}, [
            (giver, "iron_ingot", 3)
        ]

    def ending(self, shown: Row) -> str:
        return shown["job"]["status"] if shown["job"] and shown["job"]["status"] in OPEN else shown["status"]

    def is_ours(self, shown: Row) -> bool:
        return shown["action"] == "give"


class Deals(Lane):
    path, goods = "/v1/deals", ("emerald", "diamond")

    def order(self, giver: str, receiver: str) -> tuple[dict[str, Any], list[tuple[str, str, int]]]:
        body = {"sender": giver, "target": receiver, "give": "2 emerald", "want": "1 diamond"}
        return body, [(giver, "emerald", 2), (receiver, "diamond", 1)]


class Goals(Lane):
    """Each goal takes a hand-over, a tree and some crafting."""

    path, goods = "/v1/goals", ("gold_ingot",)
    planks = 8

    def order(self, giver: str, receiver: str) -> tuple[dict[str, Any], list[tuple[str, str, int]]]:
        for number, bot in enumerate(self._pair):
            self._count(bot, "gold_ingot")
            self._rig.rcon(f"tp {bot} {self._game.at(4 * number, 0, 0)}")
            for item in ("oak_planks", "oak_log"):
                self._rig.rcon(f"clear {bot} minecraft:{item}")
        self._rig.rcon(f"fill {self._game.at(1, 3, 4)} {self._game.at(3, 4, 6)} minecraft:oak_leaves")
        self._rig.rcon(f"fill {self._game.at(2, 0, 5)} {self._game.at(2, 3, 5)} minecraft:oak_log")
        eventually(
            lambda: (
                "oak_planks"
                not in (self._rig.get(f"/v1/agents/{receiver}") or {"inventory": ["oak_planks"]})["inventory"]
            )
        )
        items = {"gold_ingot": self._held[receiver]["gold_ingot"] + 5, "oak_planks": self.planks}
        return {"items": items, "agents": self._pair, "holder": receiver}, [(giver, "gold_ingot", 5)]

    def is_ours(self, shown: Row) -> bool:
        return shown["holder"] in self._pair

    def has_extra(self, receiver: str) -> bool:
        return self._count(receiver, "oak_planks") >= self.planks


class Sentry:
    """A bot with nothing to do but defend itself."""

    def __init__(self, rig: Rig) -> None:
        self._game = Game(rig)

    def prepare(self) -> None:
        (self._name,) = self._game.spawn("Sentry")
        self._game.give(self._name, diamond_sword=1)

    def try_reflex(self) -> bool:
        game = self._game
        game.rcon(f"tp {self._name} {game.at(0, 0, 0)}")
        survival.summon(game, "zombie", 2, 0, "{NoAI:1b,Health:4f}")
        deadline = time.monotonic() + REFLEX_SECONDS
        eventually(lambda: not survival.exists(game, "zombie") or time.monotonic() > deadline)
        has_won = not survival.exists(game, "zombie")
        game.rcon(f"kill {survival.near(game, 'zombie')}")
        return has_won


class Warden:
    """A bot with a goal of its own, a saved place and something that it was told. Its model walks it up and down."""

    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._game = Game(rig)
        self._known = {
            "goal": "Your own goal: guard the base",
            "place": f"base at {self._game.x}",
            "memory": "called Rex",
        }
        self._turns = 0

    @contextmanager
    def model(self) -> Iterator[None]:
        with scripted_model() as self._model:
            self._model.replies = ["Noted.", "{}", self._reply]
            yield

    def prepare(self) -> None:
        (name,) = self._game.spawn("Warden", profile={"model": self._model.spec})
        self._game.message(name, "my dog is called Rex").raise_for_status()
        done(self._game, name, '!rememberHere("base")')
        done(self._game, name, '!goal("guard the base")')

    def _reply(self, request: Row) -> str:
        self._model.replies.append(self._reply)
        told = "\n".join(message["content"] for message in request["messages"])
        if len(request["messages"]) == 1:  # a summary, which can keep only what it is given
            return "The dog is called Rex." if self._known["memory"] in told else "Nothing."
        self._rig.record.prompts.append(
            (time.time(), [what for what, words in self._known.items() if words not in told])
        )
        self._turns += 1
        return survival.walk_to(self._game, 8 * (self._turns % 2), 0)
