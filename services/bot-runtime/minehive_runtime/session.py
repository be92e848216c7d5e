"""Keeps one bot logged in: the server's version, the swarm's login queue, and when to try again."""

import asyncio
import random
import time
from collections.abc import Callable

from minehive_game import data
from minehive_game.server import ServerProblem, probe
from minehive_proto import subjects
from minehive_proto.agents import AgentRef, AgentState, Lease, LoginRequest, LoginTurn
from minehive_proto.basics import Outcome, storable
from minehive_proto.bus import Bus
from minehive_proto.faults import Fault
from minehive_proto.roster import RosterCopy
from minehive_runtime.frames import EndCause, Ended
from minehive_runtime.notebook import Notebook
from minehive_runtime.puppet import Puppet
from minehive_runtime.settings import Settings

MAX_BACKOFF_SECONDS = 30
STEADY_SECONDS = 30
REJOIN_SECONDS = 60
# A runtime that froze for longer after it had asked for a turn may have lost the lease since.
TURN_SECONDS = 3

_FINAL: dict[EndCause, str] = {
    # Coming back would kick the other out, and the two would take turns for ever.
    "duplicate_login": "Someone else logged in under this name. Give the bot another name.",
    "banned": "The bot is banned. Pardon it, then stop it and spawn it again.",
    "whitelist": "The bot is not on the whitelist. Add it, then stop it and spawn it again.",
    "needs_account": "The bot needs a Microsoft account. Run `minehive login BOT`, or set online-mode=false.",
    "wrong_version": "The server refused the bot's game version. Set MINEHIVE_MINECRAFT_VERSION to the server's.",
}
_PASSING: dict[EndCause, str] = {
    "throttled": "The server limits logins, so the bots take turns.",
    "server_full": "The server is full. Raise its max-players.",
    "unreachable": "The server cannot be reached. Check that it is running.",
    "left": "The bot is logging in again.",
    "kicked": "The bot was kicked, and will try again.",
}


def explain_end(ended: Ended) -> str:
    advice = (_FINAL | _PASSING).get(ended.cause, "The connection was lost, and the bot will try again.")
    return f"{advice} ({storable(ended.detail)[:200]})" if ended.detail else advice


class Session:
    def __init__(
        self,
        lease: Lease,
        roster: RosterCopy,
        puppet: Puppet,
        bus: Bus,
        settings: Settings,
        changed: Callable[[], None],
    ) -> None:
        self.lease = lease
        self.roster = roster
        self.state: AgentState = "joining"
        self.reason = ""
        self.game: data.GameData | None = None
        self.notebook = Notebook(lease.notes, bus, lambda: self.ref)
        self.muted = False
        self.waiting = ""
        self.partners: set[str] = set()  # the bots that it is in conversation with
        self.last_goal: Outcome | None = None
        self.on_arrival: Callable[[], None] = lambda: None
        self._puppet = puppet
        self.arrived = asyncio.Event()
        self._bus = bus
        self._settings = settings
        self._changed = changed

    @property
    def ref(self) -> AgentRef:
        return AgentRef(name=self.lease.name, epoch=self.lease.epoch)

    async def run(self) -> None:
        """Returns only when trying again cannot help."""
        failures = 0
        throttled_at: float | None = None
        while True:
            try:
                self.game = data.load(await probe(self._settings.server, self._settings.minecraft_version))
                turn = await self._wait_for_turn(throttled_at)
            except ServerProblem as problem:
                if problem.permanent:
                    return self._become("failed", str(problem))
                self._become("joining", str(problem))
            except Fault as fault:
                self._become("joining", fault.detail)
            else:
                began, epoch = time.monotonic(), self.lease.epoch
                ended = await self._puppet.play(self._settings.server, self.game, turn.account, self._on_spawn)
                if ended.cause == "duplicate_login" and epoch != self.lease.epoch:
                    ended = ended.model_copy(update={"cause": "left"})  # for another runtime, which had it meanwhile
                if ended.cause in _FINAL:
                    return self._become("failed", explain_end(ended))
                self._become("joining", explain_end(ended))
                throttled_at = turn.spacing_seconds if ended.cause == "throttled" else None
                if ended.cause in ("throttled", "left"):
                    continue  # the login queue does the waiting
                if time.monotonic() - began > STEADY_SECONDS:
                    failures = 0
            await asyncio.sleep(min(2**failures, MAX_BACKOFF_SECONDS) * random.uniform(0.5, 1))
            failures += 1

    async def rejoin(self) -> None:
        self.arrived.clear()
        self._puppet.leave()
        try:
            await asyncio.wait_for(self.arrived.wait(), REJOIN_SECONDS)
        except TimeoutError:
            raise Fault("timeout", f"{self.lease.name} is not back yet. {self.reason}") from None

    def wait_for_model(self, reason: str) -> None:
        self.waiting = reason

    def _on_spawn(self) -> None:
        self._become("online", "")
        self.arrived.set()
        self.on_arrival()

    async def _wait_for_turn(self, throttled_at: float | None) -> LoginTurn:
        while True:
            request = LoginRequest(agent=self.ref, server=str(self._settings.server), throttled_at_spacing=throttled_at)
            asked_at = time.monotonic()
            turn = await self._bus.call(subjects.LOGIN, request)
            if turn.wait_seconds == 0 and time.monotonic() - asked_at < TURN_SECONDS:
                return turn
            throttled_at = None
            await asyncio.sleep(turn.wait_seconds + random.uniform(0, 0.1))

    def _become(self, state: AgentState, reason: str) -> None:
        self.state, self.reason = state, reason
        self._changed()
