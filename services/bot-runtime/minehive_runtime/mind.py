"""Gives words their effect, with the authority of whoever said them: a command runs, anything else starts a turn."""

import asyncio
import logging
from collections.abc import Callable

from minehive_proto import subjects
from minehive_proto.agents import Answer, Caller
from minehive_proto.basics import Outcome, describe_items
from minehive_proto.bus import Bus
from minehive_proto.command_text import Invocation, find_command
from minehive_proto.events import Event
from minehive_proto.faults import Fault
from minehive_proto.thoughts import Think
from minehive_runtime.arbiter import Arbiter, Rank
from minehive_runtime.commands.catalogue import look_up, unknown_among, usable_by
from minehive_runtime.commands.order import Order, Refusal
from minehive_runtime.limbs import Limbs
from minehive_runtime.modes.reflexes import Reflexes
from minehive_runtime.puppet import Puppet
from minehive_runtime.session import Session
from minehive_runtime.turn import take_turn

log = logging.getLogger(__name__)

MAX_OPEN_TURNS = 4


class Mind:
    def __init__(self, session: Session, puppet: Puppet, arbiter: Arbiter, reflexes: Reflexes, bus: Bus) -> None:
        self._session = session
        self._puppet = puppet
        self._arbiter = arbiter
        self._reflexes = reflexes
        self._bus = bus
        if unknown := unknown_among(session.lease.profile.blocked_actions):
            log.warning("The blocked_actions of %s name no known command: %s", puppet.name, ", ".join(unknown))
        self._open_turns = asyncio.Semaphore(MAX_OPEN_TURNS)

    async def command(self, caller: Caller, text: str) -> Outcome:
        if invocation := find_command(text):
            return await self._run(caller, invocation)
        return Outcome(status="refused", text="That is no command. Commands start with !, and !help lists them.")

    async def respond(self, caller: Caller, text: str, remark: Callable[[str], None] = lambda _: None) -> Answer:
        if invocation := find_command(text):
            outcome = await self._run(caller, invocation)
            return Answer(text=outcome.text, outcomes=[outcome])
        if self._open_turns.locked():
            raise Fault("conflict", f"{self._puppet.name} is busy with {MAX_OPEN_TURNS} messages. Try again later.")
        stops = self._arbiter.stops

        async def run(invocation: Invocation) -> Outcome:
            nonlocal stops
            if self._arbiter.stops != stops:
                return Outcome(status="interrupted", text="Stopped before it began.")
            outcome = await self._run(caller, invocation)
            stops = self._arbiter.stops  # the model's own !stop does not end its turn
            return outcome

        async with self._open_turns:
            try:
                async with asyncio.timeout(subjects.ORDER_SECONDS):
                    return await take_turn(text, lambda news: self._think(caller, news), run, remark)
            except TimeoutError:
                raise Fault("timeout", f"The turn took more than {subjects.ORDER_SECONDS:g} s and was ended.") from None

    async def _think(self, caller: Caller, news: str | Outcome) -> str:
        senses = self._puppet.senses
        request = Think(
            agent=self._puppet.name,
            caller=caller,
            news=news,
            commands=[
                f"{command.form} {command.summary}" for command in usable_by(caller.role, self._session.lease.profile)
            ],
            situation=f"Position: {senses.position}. Health: {senses.health}. Food: {senses.food}. "
            f"Inventory: {describe_items(senses.inventory)}.",
        )
        return (await self._bus.call(subjects.THINK, request)).text

    async def _run(self, caller: Caller, invocation: Invocation) -> Outcome:
        session = self._session
        try:
            command = look_up(invocation.name, session.lease.profile)
            if session.state != "online" or session.game is None:
                raise Refusal(f"{self._puppet.name} is not in the game. {session.reason}".strip())
            with Limbs(self._puppet, self._arbiter, f"!{command.name}", Rank.ORDER, command.seconds) as limbs:
                order = Order(
                    caller, session, session.game, self._puppet, self._arbiter, limbs, self._bus, self._reflexes
                )
                outcome = await command.run(order, invocation)
        except Refusal as refusal:
            outcome = Outcome(status="refused", text=str(refusal))
        except Fault as fault:
            outcome = Outcome(status="refused" if fault.code == "invalid" else "failed", text=fault.detail)
        except Exception:  # a user's own command may raise anything
            log.exception("!%s failed", invocation.name)
            outcome = Outcome(status="failed", text=f"!{invocation.name} has a fault. The runtime's log has the cause.")
        facts = {"agent": self._puppet.name, "caller": caller.name, "command": invocation.name[:40]}
        await self._bus.announce(Event(type="agent.acted", data=facts | outcome.model_dump(exclude={"data"})))
        return outcome
