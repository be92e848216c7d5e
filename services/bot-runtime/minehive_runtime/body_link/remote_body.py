"""One bot's body as Python sees it: its senses, and orders that each get one outcome."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from minehive_game.data import GameData
from minehive_game.servers.finding import Server
from minehive_proto.agents.messages import Account
from minehive_proto.basics import Outcome
from minehive_proto.faults import Fault
from minehive_proto.skills.skill import Answer, AnySkill, Query
from minehive_proto.world.belongings import Permit
from minehive_proto.world.marks import LandMarks
from minehive_runtime.body_link import frames, orders
from minehive_runtime.body_link.absence import Absence
from minehive_runtime.body_link.frames import Ended, Senses, Transfer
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

    def __init__(self, name: str, send: Callable[[orders.Order], None]) -> None:
        self.name = name
        self.senses = Senses()
        self.holdings = Holdings()
        self.marks = LandMarks()
        self.online = False
        self.absence = Absence()
        self.is_cheating: Callable[[], bool] = lambda: False
        self.on_spawn: Callable[[], None] = lambda: None
        self.on_switch: Callable[[], None] = lambda: None
        self.on_urgent_sense: Callable[[], None] = lambda: None
        self.on_server_command: Callable[[str], None] = lambda _: None
        self.on_marks: Callable[[LandMarks], None] = lambda _: None
        self._send = send
        self._policy = orders.Policy()
        self._ending: asyncio.Future[Ended] | None = None
        self._awaited: dict[str, asyncio.Future[Outcome]] = {}

    def set_policy(self, policy: orders.Policy) -> None:
        if policy != self._policy:
            self._policy = policy
            self._send(orders.SetPolicy(bot=self.name, policy=policy))

    async def play(
        self, server: Server, game: GameData, account: Account | None, commands: list[str], transfer: Transfer | None
    ) -> Ended:
        """Log in, and return when the connection ends. Cancelling this logs out."""
        self.game = game
        ending = self._ending = asyncio.Future[Ended]()
        order = orders.Join(
            bot=self.name,
            **dict(server.address),
            route=server.route,
            version=game.version,
            materials=game.materials,
            fuels=game.fuels,
            smelts_into={item: smelting.result for item, smelting in game.smelting.items()},
            policy=self._policy,
            kept=self.senses.kept,
            marks=self.marks,
            account=account,
            commands=commands,
            transfer=transfer,
        )
        self._send(order)
        try:
            return await asyncio.shield(ending)
        finally:
            if not ending.done():
                self.leave()
                await asyncio.wait([ending], timeout=LEAVE_SECONDS)
            self.online = False

    def leave(self) -> None:
        self._send(orders.Leave(bot=self.name))

    def chat(self, line: str) -> None:
        self._send(orders.Say(bot=self.name, line=line))

    async def act(
        self,
        skill: AnySkill,
        arguments: dict[str, Any],
        permit: Permit | None,
        needed: list[str] | None,
        seconds: float,
        stop: asyncio.Future[Any],
    ) -> Outcome:
        """Run a skill until it ends or `stop` is set; even then the outcome tells how far it got."""
        order = orders.Act(
            bot=self.name,
            skill=skill.kind,
            args=arguments,
            traits=orders.Traits.model_validate(skill, from_attributes=True),
            permit=permit,
            needed=needed,
            timeout_ms=round(seconds * 1000),
            cheat=self.is_cheating(),
        )
        result = self._expect(order)
        try:
            await asyncio.wait([result, stop], timeout=seconds + GRACE_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        finally:
            if not result.done():
                self._send(orders.Cancel(bot=self.name, id=order.id))
        return await self._outcome(order.id, result, GRACE_SECONDS)

    async def ask(self, query: Query[Answer], patience: float = QUERY_SECONDS) -> Answer:
        order = orders.Ask(bot=self.name, query=query.kind, args=query.arguments())
        outcome = await self._outcome(order.id, self._expect(order), patience)
        if outcome.status != "done":
            raise Fault("unavailable", outcome.text)
        answer_type: type[Answer] = query.parameters()[0]
        return answer_type.model_validate(outcome.data)

    async def advance_code(self, run: str, program: orders.Program | None, value: object) -> Outcome:
        """Returns at the program's next call, or at its end."""
        order = orders.AdvanceCode(bot=self.name, run=run, program=program, value=value)
        return await self._outcome(order.id, self._expect(order), CODE_STEP_SECONDS)

    def end_code(self, run: str) -> None:
        self._send(orders.EndCode(bot=self.name, run=run))

    def receive(self, frame: frames.Frame) -> None:
        match frame:
            case frames.Sensed(changed=changed):
                update = {sense: getattr(changed, sense) for sense in changed.model_fields_set}
                self.senses = self.senses.model_copy(update=update)
                if not URGENT_SENSES.isdisjoint(update):
                    self.on_urgent_sense()
            case frames.CommandToSend():
                self.on_server_command(frame.line)
            case frames.Marked():
                self.marks = frame.marks
                self.on_marks(frame.marks)
            case frames.Claimed():
                self.holdings.go_for(frame.target)
            case frames.SkillResult():
                self._settle(frame.id, Outcome(status=frame.status, text=frame.text, data=frame.data))
            case frames.Spawned():
                self.online = True
                self.on_spawn()
                self.absence.end()
            case frames.Switching():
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

    def _expect(self, order: orders.Act | orders.Ask | orders.AdvanceCode) -> asyncio.Future[Outcome]:
        result = self._awaited[order.id] = asyncio.get_running_loop().create_future()
        if self.online:
            self._send(order)
        else:
            self._settle(order.id, self.absent())
        return result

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
