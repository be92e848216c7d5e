"""One bot's body as Python sees it: its senses, and orders that each get one outcome."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from minehive_game.data import GameData
from minehive_game.server import Server
from minehive_proto.agents.messages import Account
from minehive_proto.basics import Outcome, new_id
from minehive_proto.faults import Fault
from minehive_runtime.body_link.frames import (
    Claimed,
    CommandToSend,
    Ended,
    Order,
    Sensed,
    Senses,
    SkillResult,
    Spawned,
    Switching,
    Transfer,
)
from minehive_runtime.body_link.holdings import Holdings

# Node ends every order by its deadline. This is how much longer Python waits in case it does not.
GRACE_SECONDS = 5
QUERY_SECONDS = 10
CODE_STEP_SECONDS = 60
LEAVE_SECONDS = 2
URGENT_SENSES = frozenset({"hurt", "health", "hazard", "burning", "death"})


class RemoteBody:
    game: GameData
    """That of the server, from the first login on."""

    def __init__(self, name: str, send: Callable[[Order], None]) -> None:
        self.name = name
        self.senses = Senses()
        self.holdings = Holdings()
        self.online = False
        self.is_cheating: Callable[[], bool] = lambda: False
        self.on_spawn: Callable[[], None] = lambda: None
        self.on_switch: Callable[[], None] = lambda: None
        self.on_urgent_sense: Callable[[], None] = lambda: None
        self.on_server_command: Callable[[str], None] = lambda _: None
        self._send = send
        self._policy: dict[str, Any] = {}
        self._ending: asyncio.Future[Ended] | None = None
        self._awaited: dict[str, asyncio.Future[Outcome]] = {}

    def set_policy(self, **policy: Any) -> None:
        if policy != self._policy:
            self._policy = policy
            self._order("policy", policy=policy)

    async def play(
        self, server: Server, game: GameData, account: Account | None, commands: list[str], transfer: Transfer | None
    ) -> Ended:
        """Log in, and return when the connection ends. Cancelling this logs out."""
        self.game = game
        ending = self._ending = asyncio.Future[Ended]()
        self._order(
            "join",
            **dict(server.address),
            route=server.route,
            version=game.version,
            materials=game.materials,
            policy=self._policy,
            kept=self.senses.kept,
            account=account,
            commands=commands,
            transfer=transfer,
        )
        try:
            return await asyncio.shield(ending)
        finally:
            if not ending.done():
                self.leave()
                await asyncio.wait([ending], timeout=LEAVE_SECONDS)
            self.online = False

    def leave(self) -> None:
        self._order("leave")

    def chat(self, line: str) -> None:
        self._order("chat", line=line)

    async def act(self, skill: str, args: dict[str, Any], seconds: float, stop: asyncio.Future[Any]) -> Outcome:
        """Run a skill until it ends or `stop` is set; even then the outcome tells how far it got."""
        timeout_ms = round(seconds * 1000)
        id, result = self._expect("act", skill=skill, args=args, timeout_ms=timeout_ms, cheat=self.is_cheating())
        try:
            await asyncio.wait([result, stop], timeout=seconds + GRACE_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        finally:
            if not result.done():
                self._order("cancel", id=id)
        return await self._outcome(id, result, GRACE_SECONDS)

    async def ask(self, query: str, patience: float = QUERY_SECONDS, /, **args: Any) -> dict[str, Any]:
        outcome = await self._outcome(*self._expect("ask", query=query, args=args), patience)
        if outcome.status != "done":
            raise Fault("unavailable", outcome.text)
        return outcome.data

    async def advance_code(self, run: str, **fields: Any) -> Outcome:
        """Start a `program` in the sandbox, or `answer` its last call. Returns at its next call or its end."""
        return await self._outcome(*self._expect("code", run=run, **fields), CODE_STEP_SECONDS)

    def end_code(self, run: str) -> None:
        self._order("end_code", run=run)

    def receive(self, frame: Spawned | Switching | Ended | Sensed | CommandToSend | Claimed | SkillResult) -> None:
        match frame:
            case Sensed(changed=changed):
                update = {sense: getattr(changed, sense) for sense in changed.model_fields_set}
                self.senses = self.senses.model_copy(update=update)
                if not URGENT_SENSES.isdisjoint(update):
                    self.on_urgent_sense()
            case CommandToSend():
                self.on_server_command(frame.line)
            case Claimed():
                self.holdings.go_for(frame.target)
            case SkillResult():
                self._settle(frame.id, Outcome(status=frame.status, text=frame.text, data=frame.data))
            case Spawned():
                self.online = True
                self.on_spawn()
            case Switching():
                self._go_offline()
                self.on_switch()
            case Ended():
                self._go_offline()
                if self._ending and not self._ending.done():
                    self._ending.set_result(frame)

    def _go_offline(self) -> None:
        self.online = False
        self.holdings.go_for(None)
        self.holdings.release_site()
        for id in list(self._awaited):
            self._settle(id, self.absent())

    def _expect(self, op: str, **fields: Any) -> tuple[str, asyncio.Future[Outcome]]:
        id = new_id()
        result = self._awaited[id] = asyncio.get_running_loop().create_future()
        if self.online:
            self._order(op, id=id, **fields)
        else:
            self._settle(id, self.absent())
        return id, result

    async def _outcome(self, id: str, result: asyncio.Future[Outcome], seconds: float) -> Outcome:
        try:
            with suppress(TimeoutError):
                return await asyncio.wait_for(result, seconds)
            text = f"{self.name}'s body did not answer, so how far it got is unknown. Is the machine overloaded?"
            return Outcome(status="timed_out", text=text, data={"code": "no_answer"})
        finally:
            self._awaited.pop(id, None)

    def _settle(self, id: str, outcome: Outcome) -> None:
        if (result := self._awaited.pop(id, None)) and not result.done():
            result.set_result(outcome)

    def absent(self) -> Outcome:
        return Outcome(status="failed", text=f"{self.name} is not in the game.", data={"code": "disconnected"})

    def _order(self, op: str, **fields: Any) -> None:
        self._send({"op": op, "bot": self.name, **fields})
