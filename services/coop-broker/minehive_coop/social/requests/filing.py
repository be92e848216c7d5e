"""Files a new request, from chat, a command or REST, in one transaction with its job and its first words."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import timedelta
from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.broker import Broker
from minehive_coop.hive.intake.terms import spelt
from minehive_coop.social import trust
from minehive_coop.social.actions.action import Action
from minehive_coop.social.actions.questions import QuestionAction
from minehive_coop.social.actions.reading import read_action
from minehive_coop.social.jobs.free_ground import place_to_read_beside
from minehive_coop.social.jobs.stocktaking import game_of, take_stock
from minehive_coop.social.requests import request_rows, taking_on, transitions, willingness
from minehive_coop.social.requests.screening import RequestDraft, is_turned_away, route_of
from minehive_coop.social.requests.taking_on import RequestRefused
from minehive_coop.social.requests.transitions import Route, StoredRequest, Transition
from minehive_coop.social.talk.traffic import post
from minehive_proto.agents.messages import Member, Roster
from minehive_proto.basics import Ending, Outcome, Position
from minehive_proto.cooperation.requests import ANYONE, REQUEST_SECONDS, Request
from minehive_proto.faults import Fault
from minehive_store.database import lock

ANYONE_LEVEL = 4
MAX_CANDIDATES = 20
# The sweep takes a moment to find a request that is overdue.
_TIME = timedelta(seconds=REQUEST_SECONDS - 0.3)
_ANYWHERE = Position(x=0, y=0, z=0)

Admission = Callable[[AsyncConnection, StoredRequest], Awaitable[StoredRequest]]


class RequestFiler:
    def __init__(self, broker: Broker) -> None:
        self._broker = broker

    async def file(self, draft: RequestDraft) -> Request | None:
        """Returns None for a repeat. Raises a Fault for bad input, which in chat is a refusal."""
        if draft.ref:
            async with self._broker.database.transaction() as connection:
                if await is_turned_away(connection, draft):
                    return None
        roster = await self._broker.crew.recent_roster()
        if any((bot := roster.named(name)) is None or bot.state != "online" for name in (draft.sender, draft.target)):
            roster = await self._broker.crew.roster()  # it may have arrived just now
        route = route_of(draft, roster)
        action = None
        try:
            action = read_action(draft.action, draft.params, game_of(roster), _ANYWHERE)
            if route in ("inner", "outbound") and (reason := willingness.unable(_ours(roster, draft.sender))):
                raise RequestRefused(reason)
            if route == "outbound":
                return await self._send_out(draft, roster)
            return await self._offer(draft, route, roster, action)
        except RequestRefused as refusal:
            return await self._store(draft, route, roster, action, ending=Outcome(status="refused", text=str(refusal)))
        except Fault as fault:
            if fault.code == "invalid" and draft.ref is None:
                raise
            status: Ending = "refused" if fault.code == "invalid" else "interrupted"
            return await self._store(draft, route, roster, action, ending=Outcome(status=status, text=fault.detail))

    async def _send_out(self, draft: RequestDraft, roster: Roster) -> Request | None:
        if draft.is_guest:
            raise RequestRefused("Only an operator may have a bot ask a player for something.")
        sender = _ours(roster, draft.sender)
        stock = await take_stock(self._broker, sender, game_of(roster))
        if not (target := spelt(draft.target, stock.situation.players)):
            raise RequestRefused(f"{draft.target} is not on the server.")
        read = partial(read_action, draft.action, draft.params, stock.game)
        action = read(await place_to_read_beside(self._broker, sender, stock.situation.position, read))
        draft = replace(draft, target=target)
        return await self._store(draft, "outbound", roster, action, admit=partial(taking_on.send_out, action=action))

    async def _offer(self, draft: RequestDraft, route: Route, roster: Roster, action: Action) -> Request | None:
        """To the target, or to one bot after another."""
        named = roster.named(draft.target)
        reasons = []
        for bot in [named] if named else await self._most_trusted(draft, roster):
            try:
                if isinstance(action, QuestionAction):
                    return await self._ask(draft, route, roster, action, bot)
                candidate = await taking_on.size_up(
                    self._broker, roster, bot, draft.sender, action, draft.params, is_guest=draft.is_guest
                )
                admit = partial(taking_on.take_on, candidate=candidate, guest_credit=self._broker.settings.guest_credit)
                return await self._store(draft, route, roster, candidate.action, admit=admit)
            except RequestRefused as refusal:
                reasons.append(str(refusal))
            except Fault as fault:
                if named or fault.code == "invalid":
                    raise
                reasons.append(fault.detail)  # one bot that has just left must not spoil it for the others
        raise RequestRefused(reasons[0] if named else " ".join(["No bot can do that now.", *reasons[:3]]))

    async def _ask(
        self, draft: RequestDraft, route: Route, roster: Roster, query: QuestionAction, bot: Member
    ) -> Request | None:
        if reason := willingness.unwilling(bot, query, for_guest=draft.is_guest):
            raise RequestRefused(reason)
        answer = query.answer(await self._broker.crew.vitals(bot))
        return await self._store(replace(draft, target=bot.name), route, roster, query, ending=answer)

    async def _most_trusted(self, draft: RequestDraft, roster: Roster) -> list[Member]:
        sender = roster.named(draft.sender)
        others = [bot for bot in roster.members if bot is not sender and not willingness.unable(bot)]
        if all(bot.profile.coop_level < ANYONE_LEVEL for bot in ([sender] if sender else others)):
            raise RequestRefused(f"Sorry, asking {ANYONE} needs cooperation level {ANYONE_LEVEL}. Name a bot.")
        return (await trust.most_trusted(self._broker.bus, others, draft.sender))[:MAX_CANDIDATES]

    async def _store(
        self,
        draft: RequestDraft,
        route: Route,
        roster: Roster,
        action: Action | None,
        *,
        admit: Admission | None = None,
        ending: Outcome | None = None,
    ) -> Request | None:
        # A request that is refused before it has reached anybody is not said.
        is_heard = admit is not None or route == "inbound" or (route == "inner" and _both_speak(draft, roster))
        async with self._broker.database.transaction() as connection:
            if draft.ref or not ending:  # one that has ended already is no repeat, and adds nothing to the open ones
                await lock(connection, "file requests")
                if await is_turned_away(connection, draft):
                    return None
            id, now = await request_rows.free_id(connection)
            request = StoredRequest(
                id=id,
                ref=draft.ref or id,
                sender=_spelt(roster, draft.sender),
                target=_spelt(roster, draft.target),
                action=action.name if action else draft.action,
                params=action.params if action else {},
                route=route,
                deadline=now + _TIME,
                is_guest=draft.is_guest,
                whisper=draft.whisper,
            )
            request = await admit(connection, request) if admit else request
            turn = Transition(request)
            if ending:
                turn = transitions.end(request, ending.status, ending.text, ending.data.get("result"))
            elif action and request.is_long and route != "outbound":
                turn = transitions.end(
                    request, "done", f"{request.target} will {action.describe()}, as job {id}.", {"job": id}
                )
            if action and is_heard and route in ("inner", "outbound"):
                await post(connection, request.sender, request.target, f"REQ:{id} {action.form}")
            return await request_rows.add(connection, turn if is_heard else Transition(turn.request), now)


def _ours(roster: Roster, name: str) -> Member:
    bot = roster.named(name)
    assert bot
    return bot


def _spelt(roster: Roster, name: str) -> str:
    return bot.name if (bot := roster.named(name)) else name


def _both_speak(draft: RequestDraft, roster: Roster) -> bool:
    target = roster.named(draft.target)
    return target is not None and target.state == "online" and not willingness.unable(_ours(roster, draft.sender))
