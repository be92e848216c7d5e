"""Where votes are called and ballots cast: over the bus, and in chat."""

from datetime import timedelta

from minehive_coop.broker import Broker, Incoming
from minehive_coop.social.jobs import job_rows
from minehive_coop.social.jobs.stocktaking import game_of
from minehive_coop.social.talk.traffic import post
from minehive_coop.social.votes import announcing, forms, transitions, vote_rows
from minehive_coop.social.votes.options import check_options, option_meant
from minehive_coop.social.votes.runner import VoteRunner
from minehive_coop.tables import jobs
from minehive_proto.agents.messages import Member
from minehive_proto.basics import new_id
from minehive_proto.cooperation import votes
from minehive_proto.cooperation.votes import VOTING_LEVEL, BotBallot, CastBallot, Vote, VoteCall, VoteRef, Votes
from minehive_proto.faults import Fault
from minehive_store.database import database_time


class VoteHandlers:
    def __init__(self, broker: Broker) -> None:
        self._broker = broker
        self._transaction = broker.database.transaction

    async def open(self) -> None:
        self._broker.forms.update(VOTE=self.hear_call, BALLOT=self.hear_ballot)
        await self._broker.bus.serve(votes.CALL_VOTE, self.call)
        await self._broker.bus.serve(votes.CAST_BALLOT, self.cast)
        await self._broker.bus.serve(votes.GET_VOTE, self.get)
        await self._broker.bus.serve(votes.LIST_VOTES, self.latest)
        await self._broker.bus.serve(votes.CANCEL_VOTE, self.cancel)
        runner = VoteRunner(self._broker)
        self._broker.tasks.start(self._broker.pace.keep(runner.sweep))
        self._broker.tasks.start(self._broker.pace.keep(runner.follow_work))

    async def call(self, call: VoteCall) -> Vote:
        if call.caller.role == "guest":
            raise Fault(
                "invalid",
                f"Sorry, a vote's result is an order, and {call.caller.name} is a guest. You may cast a ballot.",
            )
        roster, new = await self._broker.crew.roster(), call.vote
        options = check_options(new, game_of(roster))
        voters = [member for member in roster.members if _can_vote(member)]
        if not voters:
            raise Fault(
                "conflict", "No online bot speaks cooperation level 5. Set COOP_LEVEL=5, or coop_level in a profile."
            )
        async with self._transaction() as connection:
            vote = Vote(
                id=new_id()[:6],
                topic=new.topic,
                options=options,
                build=" ".join(new.build.split()),
                caller=call.caller,
                chair=announcing.choose(voters, call.bot),
                electorate=[member.name for member in voters],
                deadline=await database_time(connection) + timedelta(seconds=new.seconds),
            )
            await vote_rows.add(connection, vote, new.seconds, roster)
        self._broker.pace.quicken()
        return vote

    async def cast(self, cast: BotBallot) -> Vote:
        game = game_of(await self._broker.crew.roster())
        async with self._transaction() as connection:
            vote = await vote_rows.get(connection, cast.vote)
            option = option_meant(vote, cast.option, game)
            await vote_rows.cast(
                connection, vote.id, CastBallot(voter=cast.bot, kind="bot", option=option, ground="word")
            )
            return await vote_rows.get(connection, vote.id)

    async def get(self, ref: VoteRef) -> Vote:
        async with self._transaction() as connection:
            vote = await vote_rows.get(connection, ref.id)
            building = await job_rows.matching(connection, jobs.c.id == vote.job) if vote.job else []
        progress = next((f"{job.status}: {job.reason}".strip(": ") for job in building), None)
        return vote.model_copy(update={"job_progress": progress})

    async def latest(self, query: votes.VoteQuery) -> Votes:
        async with self._transaction() as connection:
            found = await vote_rows.latest(connection, query)
        return Votes(votes=[vote.model_copy(update={"ballots": []}) for vote in found])

    async def cancel(self, ref: VoteRef) -> Vote:
        roster = await self._broker.crew.roster()
        async with self._transaction() as connection:
            vote = transitions.end(await vote_rows.get(connection, ref.id), "interrupted", "The vote was cancelled.")
            await vote_rows.end(connection, vote, roster)
        return vote

    async def hear_call(self, heard: Incoming) -> None:
        await self._require_level(heard.bot)
        if heard.bot.profile.blocks("callVote"):
            raise Fault("invalid", "VOTE counts as !callVote, which is blocked for this bot (blocked_actions).")
        await self.call(VoteCall(caller=heard.sender, bot=heard.bot.name, vote=forms.read_call(heard.rest)))

    async def hear_ballot(self, heard: Incoming) -> None:
        await self._require_level(heard.bot)
        id, words = forms.read_ballot(heard.rest)
        game, voter = game_of(await self._broker.crew.roster()), heard.sender
        async with self._transaction() as connection:
            vote = await vote_rows.get(connection, id)
            option = option_meant(vote, words, game)
            ballot = CastBallot(
                voter=voter.name, kind="guest" if voter.role == "guest" else "operator", option=option, ground="word"
            )
            if await vote_rows.cast(connection, id, ballot):
                receipt = forms.ballot("NOTED", vote, option)
                await post(connection, heard.bot.name, voter.name, receipt, whisper=heard.whisper)

    async def _require_level(self, bot: Member) -> None:
        if (level := bot.profile.coop_level) < VOTING_LEVEL:
            other = next((each.name for each in (await self._broker.crew.roster()).members if _can_vote(each)), None)
            hint = f" Please tell @{other}." if other else ""
            raise Fault("invalid", f"Sorry, I speak cooperation up to level {level}, and votes need level 5.{hint}")


def _can_vote(member: Member) -> bool:
    return member.state == "online" and member.profile.coop_level >= VOTING_LEVEL
