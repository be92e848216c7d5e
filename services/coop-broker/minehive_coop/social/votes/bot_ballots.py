"""How one of our bots comes to its ballot."""

import asyncio
from contextlib import suppress

from minehive_coop.broker import Broker
from minehive_coop.social.jobs.stocktaking import game_of
from minehive_coop.social.votes import vote_rows
from minehive_coop.social.votes.options import site_of
from minehive_game.data import GameData
from minehive_game.words.goals import parse_goal
from minehive_planner.catalogue import useful_blocks
from minehive_planner.patience import Patience
from minehive_planner.problem import Plan, Problem, Worker
from minehive_proto.agents.messages import Member, Observation, Roster
from minehive_proto.basics import describe_items, storable
from minehive_proto.cooperation.talk import Question
from minehive_proto.cooperation.votes import CastBallot, Vote
from minehive_proto.faults import Fault
from minehive_proto.policies import Motion
from minehive_service.policy_calls import ask_policy

_QUESTIONS = {
    "goal": "What should the swarm's next goal be?",
    "site": "Where should the swarm build {build}?",
    "hive": "Should hive mode be on (every bot pauses its own goal for the swarm's) or off?",
}


class BotBallots:
    def __init__(self, broker: Broker) -> None:
        self._broker = broker
        # The solver takes one problem at a time: in turns, some ballots are complete by the deadline.
        self._turns = asyncio.Semaphore(4)

    async def vote(self, vote: Vote, bot: Member, roster: Roster, seconds: float) -> None:
        """What the bot sees is cast first, so that a slow model costs no ballot."""
        with suppress(Fault, TimeoutError):  # a bot that is still without a ballot is asked again
            async with asyncio.timeout(seconds):
                async with self._turns:
                    motion, notes = await self._look(vote, bot, game_of(roster))
                ballot = self._own_ballot(motion, notes)
                # Of several copies of the broker, only the one whose ballot was stored asks the model.
                if await self._cast(vote, ballot) and ballot.ground == "observation":
                    await self._consult(vote, bot, motion, notes, seconds)

    async def _look(self, vote: Vote, bot: Member, game: GameData) -> tuple[Motion, str]:
        """Also in words."""
        goals = {option: parse_goal(option, game) for option in vote.options} if vote.topic == "goal" else {}
        blocks = sorted({block for goal in goals.values() for block in useful_blocks(goal, game)})
        seen = (await self._broker.crew.observe([bot], blocks))[bot.name]
        costs, notes = _judge_at_sight(vote, seen)
        worker = Worker(name=bot.name, position=seen.position, inventory=seen.inventory)
        for option, goal in goals.items():
            problem = Problem(
                goal=goal, workers=[worker], deposits=seen.deposits, tables=seen.tables, patience=Patience.NONE
            )
            plan = await self._broker.solver.plan(problem, game.version)
            if isinstance(plan, Plan) and plan.steps:
                costs[option] = plan.estimate_seconds
                notes.append(f"{option} would take me {plan.estimate_seconds:.0f} s.")
            else:
                notes.append(f"I {'already hold' if isinstance(plan, Plan) else 'see no way to'} {option}.")
        at = seen.position
        motion = Motion(vote.topic, tuple(vote.options), bot.name, (at.x, at.y, at.z), seen.inventory, costs)
        return motion, " ".join(notes)

    def _own_ballot(self, motion: Motion, notes: str) -> CastBallot:
        if chosen := ask_policy(self._broker.policies, "ballot", motion, lambda answer: answer in motion.options):
            return CastBallot(voter=motion.bot, kind="bot", option=chosen, ground="policy")
        cheapest = min(motion.costs, key=motion.costs.__getitem__, default=None)
        return CastBallot(voter=motion.bot, kind="bot", option=cheapest, ground="observation", reason=notes)

    async def _consult(self, vote: Vote, bot: Member, motion: Motion, notes: str, seconds: float) -> None:
        question = _QUESTIONS[vote.topic].format(build=vote.build)
        text = f"The swarm votes. {question} Your own view: {notes} You carry {describe_items(motion.inventory)}."
        if answer := await self._broker.ask_model(bot, vote.caller, Question(text=text, choices=vote.options), seconds):
            reason = storable(answer.reason[:200])
            await self._cast(
                vote, CastBallot(voter=bot.name, kind="bot", option=answer.choice, ground="model", reason=reason)
            )

    async def _cast(self, vote: Vote, ballot: CastBallot) -> bool:
        async with self._broker.database.transaction() as connection:
            return await vote_rows.cast(connection, vote.id, ballot)


def _judge_at_sight(vote: Vote, seen: Observation) -> tuple[dict[str, float], list[str]]:
    """The costs that need no planner."""
    if vote.topic == "hive":
        suits, note = ("off", "I am at work of my own.") if seen.busy else ("on", "I am free for the swarm's work.")
        return {option: float(option != suits) for option in vote.options}, [note]
    sites = vote.options if vote.topic == "site" else []
    costs = {option: seen.position.distance_to(site_of(option)) for option in sites}
    return costs, [f"{option} is {blocks:.0f} blocks away." for option, blocks in costs.items()]
