"""Carries out a line's wishes one after the other, until one fails or somebody wants something else."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext

from minehive_game.orders.wishes import QUESTIONS, Wish
from minehive_proto.agents.command_text import WrittenCommand
from minehive_proto.agents.messages import Answer, Caller
from minehive_proto.basics import Ending, Outcome
from minehive_runtime.commands.running import run_until_under_way
from minehive_runtime.everyday.hearing import Hearing
from minehive_runtime.everyday.translating import Shortfall, Translator
from minehive_runtime.order import against_ordering
from minehive_runtime.parts import AgentParts
from minehive_runtime.prompting.turn_lock import CalledOff, TurnLock, TurnTicket


class _NotDone(Exception):
    pass


class EverydayOrders:
    def __init__(self, parts: AgentParts) -> None:
        self._parts = parts
        self._lines = TurnLock()
        self.call_off = self._lines.call_off

    @property
    def is_idle(self) -> bool:
        return self._lines.is_empty

    async def carry_out(
        self, caller: Caller, wishes: Sequence[Wish], say: Callable[[str], None], hearing: Hearing
    ) -> Answer:
        is_order = any(wish.kind not in QUESTIONS for wish in wishes)
        if is_order and (reason := against_ordering(caller)):
            return Answer(text=reason, outcomes=[], status="refused")
        if is_order:
            self.call_off(f"Interrupted by a new order from {caller.name}.")
        outcomes: list[Outcome] = []
        is_quiet = hearing.is_chorus and (is_order or wishes[0].kind in ("help", "time"))
        with self._lines.ticket() if is_order else nullcontext() as ticket:
            status, text = await self._in_turn(
                caller, wishes, (lambda _: None) if is_quiet else say, hearing, ticket, outcomes
            )
        return Answer(
            text="" if is_quiet and status in ("done", "refused", "interrupted") else text,
            outcomes=outcomes,
            status=status,
        )

    async def _in_turn(
        self,
        caller: Caller,
        wishes: Sequence[Wish],
        say: Callable[[str], None],
        hearing: Hearing,
        ticket: TurnTicket | None,
        outcomes: list[Outcome],
    ) -> tuple[Ending, str]:
        async def run(name: str, *arguments: object) -> Outcome:
            if ticket:
                ticket.check()
            command = WrittenCommand(name, [str(each) for each in arguments])
            outcomes.append(outcome := await run_until_under_way(self._parts, caller, command, is_typed=True))
            if outcome.status != "done":
                raise _NotDone
            return outcome

        assert self._parts.session.game, "no words are read without it"
        translator = Translator(self._parts, caller, self._parts.session.game, run, say, not hearing.is_chorus)
        text = ""
        for number, wish in enumerate(wishes, start=1):
            say(text)
            rest = " I left the rest of your order undone." * (number < len(wishes))
            try:
                text = await translator.fulfil(wish)
            except _NotDone:
                return outcomes[-1].status, outcomes[-1].text + rest
            except Shortfall as shortfall:
                return "refused", f"{shortfall}{rest}"
            except CalledOff as why:
                return "interrupted", f"{why} I left the rest of your order undone."
        return "done", text
