"""A lane whose goals end outside the swarm, with a player or in a chest, where no inventory of a bot shows them."""

import re
import time
from contextlib import suppress
from itertools import cycle
from threading import Event

from benchmarks.faults.lanes import ROUND_SECONDS, Lane
from benchmarks.faults.record import Round, Row, Transfer
from benchmarks.faults.rig import Rig
from tests.cli.user import eventually
from tests.support.game import GROUND
from tests.support.player import Player

ITEM, COUNT = "lapis_lazuli", 3
CHEST = (0, 0, -3)


class Deliveries(Lane):
    path, goods = "/v1/goals", (ITEM,)

    def __init__(self, rig: Rig) -> None:
        super().__init__(rig)
        self._customer = f"Customer{self._game.site}"
        self._player: Player | None = None
        x, y, z = CHEST
        self._chest = {"x": self._game.x + x, "y": GROUND + y, "z": self._game.z + z}

    def prepare(self) -> None:
        self._pair = self._game.spawn(self.name.title())
        self._game.fill(CHEST, CHEST, "chest")
        self._keep_customer()
        self._rig.callback(lambda: self._player and self._player.leave())

    def keep_working(self, may_begin: Event, is_over: Event) -> None:
        places = cycle([{"player": self._customer}, {"chest": self._chest}])
        while may_begin.wait() and not is_over.is_set():
            self._deliver(next(places))

    def is_ours(self, shown: Row) -> bool:
        return shown["agents"] == self._pair

    def _deliver(self, place: Row) -> None:
        began, (bot,) = time.time(), self._pair
        self._rig.rcon(f"give {bot} minecraft:{ITEM} {max(COUNT, 4 * COUNT - self._count(bot, ITEM))}")  # to spare
        held, there = self._stock()
        for name, x in ((bot, 0), (self._customer, 3)):
            self._rig.rcon(f"tp {name} {self._game.at(x, 0, 0)}")
        if self._rig.post(self.path, items={ITEM: COUNT}, agents=self._pair, **place) is None:
            self._rig.is_whole.wait()  # it may have been taken on all the same
            time.sleep(1)
        endings = eventually(lambda: self._keep_customer() or self._endings(), ROUND_SECONDS)[0]
        self._known.update(endings)
        held_after, there_after = self._stock()
        shown = [eventually(lambda id=id: self._rig.get(f"{self.path}/{id}")) for id in endings]
        counted, unknown = (sum(goal[field].get(ITEM, 0) for goal in shown) for field in ("achieved", "unknown"))
        moved = Transfer(ITEM, COUNT * len(endings), held - held_after, there_after - there, counted, unknown)
        is_met = moved.reached_receiver >= moved.agreed
        self._rig.record.rounds.append(Round(self.name, began, time.time(), endings, [moved], is_met))

    def _stock(self) -> tuple[int, int]:
        """What the bot holds, and what the customer and the chest do."""
        held = self._take_stock()[self._pair[0]][ITEM]
        ask = f"clear {self._customer} minecraft:{ITEM} 0"
        found = eventually(lambda: self._keep_customer() or re.match(r"Found (\d+)|No items", self._rig.rcon(ask)))
        stacks = re.findall(r"[Cc]ount: (\d+)", self._rig.rcon(f"data get block {self._game.at(*CHEST)} Items"))
        return held, int(found[1] or 0) + sum(map(int, stacks))

    def _keep_customer(self) -> None:
        """Like a person, it comes back after a long freeze has thrown it out."""
        if self._customer not in self._game.players():
            if self._player:
                self._player.leave()
            with suppress(AssertionError):  # the next fault has struck its login
                self._player = Player(self._rig, self._customer)
