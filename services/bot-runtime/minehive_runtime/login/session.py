"""Keeps one bot logged in: the server's version, the swarm's login queue, and when to try again."""

import asyncio
import os
import random
import time
from collections.abc import Callable
from dataclasses import dataclass

from minehive_game import data
from minehive_game.servers.finding import ServerProblem, find_server
from minehive_proto import subjects
from minehive_proto.agents.messages import AgentRef, AgentState, Lease, LoginRequest, LoginTurn
from minehive_proto.basics import Address, Outcome
from minehive_proto.faults import Fault
from minehive_runtime.body_link.join_secrets import BadSecret, JoinSecrets
from minehive_runtime.body_link.remote_body import RemoteBody
from minehive_runtime.login.attempts import LoginAttempts, NextTry
from minehive_runtime.notebook import Notebook
from minehive_runtime.settings import Settings
from minehive_service.bus import Bus
from minehive_service.roster_copy import RosterCopy

REJOIN_SECONDS = 60
# A runtime that froze for longer after it had asked for a turn may have lost the lease since.
TURN_SECONDS = 3


@dataclass(eq=False)
class Session:
    lease: Lease
    roster: RosterCopy
    _body: RemoteBody
    _bus: Bus
    _settings: Settings
    _changed: Callable[[], None]

    def __post_init__(self) -> None:
        self.state: AgentState = "joining"
        self.reason = ""
        self.game: data.GameData | None = None
        self.notebook = Notebook(self.lease.notes, self._bus, lambda: self.ref)
        self.muted = False
        self.waiting = ""
        self.partners: set[str] = set()  # the bots that it is in conversation with
        self.awaited_jobs: set[str] = set()  # the requests of its own that others are still at work on
        self.last_goal: Outcome | None = None
        self.on_arrival: Callable[[], None] = lambda: None
        self.arrived = asyncio.Event()
        self._attempts = LoginAttempts(self._settings.server, self._settings.minecraft_version)
        self._throttled_at: float | None = None
        self._body.on_spawn = self._on_spawn
        self._body.on_switch = lambda: self._become("joining", "The proxy is moving the bot to another server.")

    @property
    def ref(self) -> AgentRef:
        return AgentRef(name=self.lease.name, epoch=self.lease.epoch)

    async def run(self) -> None:
        """Returns only when trying again cannot help."""
        while True:
            try:
                verdict = await self._play()
            except ServerProblem as problem:
                verdict = self._attempts.after_problem(problem)
            except BadSecret as problem:
                verdict = NextTry(str(problem), None)
            except Fault as fault:
                verdict = self._attempts.later(fault.detail)
            if verdict.wait_seconds != 0:
                self._body.absence.end()
            if verdict.wait_seconds is None:
                return self._become("failed", verdict.reason)
            self._become("joining", verdict.reason)
            await asyncio.sleep(verdict.wait_seconds * random.uniform(0.5, 1))

    async def _play(self) -> NextTry:
        attempts = self._attempts
        commands = JoinSecrets(os.environ).filled_in(self.lease.profile.join_commands if attempts.is_at_home else [])
        server = await find_server(attempts.address, self._settings.minecraft_version, attempts.preferred_version)
        self.game = data.load(server.version)
        turn = await self._wait_for_turn(server.address)
        began, epoch = time.monotonic(), self.lease.epoch
        ended = await self._body.play(server, self.game, turn.account, commands, attempts.transfer)
        if (absence := self._body.absence).is_on and ended.cause == "left":
            self._become("joining", absence.reason)
            await asyncio.sleep(absence.seconds_left)
            return NextTry(absence.reason, 0)
        if ended.cause == "duplicate_login" and epoch != self.lease.epoch:
            ended = ended.model_copy(update={"cause": "left"})  # for another runtime, which had it meanwhile
        self._throttled_at = turn.spacing_seconds if ended.cause == "throttled" else None
        return attempts.after_end(ended, server, time.monotonic() - began, has_commands=bool(commands))

    async def rejoin(self) -> None:
        self.arrived.clear()
        self._body.leave()
        try:
            await asyncio.wait_for(self.arrived.wait(), REJOIN_SECONDS)
        except TimeoutError:
            raise Fault("timeout", f"{self.lease.name} is not back yet. {self.reason}") from None

    def _on_spawn(self) -> None:
        self._attempts.arrived()
        self._become("online", "")
        self.arrived.set()
        self.on_arrival()

    async def _wait_for_turn(self, server: Address) -> LoginTurn:
        while True:
            request = LoginRequest(agent=self.ref, server=str(server), throttled_at_spacing=self._throttled_at)
            asked_at = time.monotonic()
            turn = await self._bus.call(subjects.LOGIN, request)
            if turn.wait_seconds == 0 and time.monotonic() - asked_at < TURN_SECONDS:
                return turn
            self._throttled_at = None
            await asyncio.sleep(turn.wait_seconds + random.uniform(0, 0.1))

    def _become(self, state: AgentState, reason: str) -> None:
        self.state, self.reason = state, reason
        self._changed()
