"""Collects our bots' ballots, and closes each vote at its deadline. Any copy of the broker may do either."""

import asyncio
from contextlib import suppress
from datetime import datetime

from minehive_coop.broker import Broker
from minehive_coop.social.trust import standings
from minehive_coop.social.votes import tally, transitions, vote_rows
from minehive_coop.social.votes.bot_ballots import BotBallots
from minehive_coop.social.votes.carrying_out import builders, carry_out, ending_of_work
from minehive_proto import subjects
from minehive_proto.agents.messages import Roster
from minehive_proto.cooperation.trust import TrustScore
from minehive_proto.cooperation.votes import Vote
from minehive_proto.faults import Fault
from minehive_proto.policies import Poll
from minehive_service.policy_calls import ask_policy
from minehive_store.database import database_time


class VoteRunner:
    def __init__(self, broker: Broker) -> None:
        self._broker = broker
        self._ballots = BotBallots(broker)
        self._asking: dict[tuple[str, str], asyncio.Task[None]] = {}

    async def sweep(self) -> None:
        async with self._broker.database.transaction() as connection:
            now, votes = await database_time(connection), await vote_rows.still_open(connection)
        self._asking = {key: task for key, task in self._asking.items() if not task.done()}
        if not votes:
            return
        self._broker.pace.quicken()
        roster = await self._broker.crew.roster()
        for vote in votes:
            if now < vote.deadline:
                self._ask(vote, roster, now)
            else:
                await self._close(vote, roster)

    async def follow_work(self) -> None:
        """Ends each vote whose goal or job has ended."""
        async with self._broker.database.transaction() as connection:
            if not any([await ending_of_work(connection, vote) for vote in await vote_rows.running(connection)]):
                return
        roster = await self._broker.crew.roster()
        async with self._broker.database.transaction() as connection:
            for vote in await vote_rows.running(connection):
                if ending := await ending_of_work(connection, vote):
                    await vote_rows.conclude(connection, vote, *ending, roster)
        self._broker.pace.quicken()

    def _ask(self, vote: Vote, roster: Roster, now: datetime) -> None:
        missing = set(vote.electorate) - {ballot.voter for ballot in vote.ballots}
        for bot in roster.members:
            if bot.name in missing and bot.state == "online" and (vote.id, bot.name) not in self._asking:
                voting = self._ballots.vote(vote, bot, roster, (vote.deadline - now).total_seconds())
                self._asking[vote.id, bot.name] = self._broker.tasks.start(voting)

    async def _close(self, due: Vote, roster: Roster) -> None:
        """The ending and the order that it gives are one transaction, so each happens once or neither does."""
        broker = self._broker
        trust: dict[str, TrustScore] = {}
        with suppress(Fault):  # without trust the vote waits, but not for ever
            trust = await standings(broker.bus, [ballot.voter for ballot in due.ballots])
        able = await builders(broker, due, roster)
        async with broker.database.transaction() as connection:
            before = await vote_rows.get(connection, due.id)
            vote = transitions.close(before, await database_time(connection), trust, self._decide)
            if vote is before or not (result := await carry_out(broker, connection, vote, roster, able)):
                return
            vote, steps = result
            await vote_rows.end(connection, vote, roster)
        await broker.bus.signal(subjects.GOALS_CHANGED)
        await broker.crew.stop(steps)

    def _decide(self, poll: Poll) -> str | None:
        chosen: str | None = ask_policy(self._broker.policies, "tally", poll, lambda answer: answer in poll.options)
        return chosen or tally.heaviest(poll)
