from minehive_proto.agents.messages import Empty
from minehive_proto.basics import Outcome, Text
from minehive_proto.cooperation import votes as calls
from minehive_proto.cooperation.trust import EXPLAIN_REPUTATION, LIST_REPUTATIONS, Subject
from minehive_proto.policies import Topic
from minehive_runtime.commands.catalogue import action, from_level, query
from minehive_runtime.order import Order, Refusal

MAX_NAMES_TOLD = 12
MAX_VOTES_TOLD = 3


@from_level(2)
@query
async def trust(order: Order, name: Text = "") -> Outcome:
    """Show how far a bot or player is trusted, from 0 to 1."""
    if name.strip():
        one = await order.bus.call(EXPLAIN_REPUTATION, Subject(name=name))
        return Outcome(status="done", text=one.text, data=one.model_dump(include={"name", "score", "events"}))
    everyone = (await order.bus.call(LIST_REPUTATIONS, Empty())).reputations
    told = sorted(everyone, key=lambda each: -abs(each.score - 0.5))[:MAX_NAMES_TOLD]
    text = ", ".join(f"{each.name} {each.score:.2f}{' (shut out)' if each.shut_out else ''}" for each in told)
    return Outcome(status="done", text=f"Trust: {text}.", data={"scores": {each.name: each.score for each in told}})


@from_level(calls.VOTING_LEVEL)
@action
async def call_vote(order: Order, topic: Topic, options: Text = "", build: calls.Phrase = "") -> Outcome:
    """Let the swarm decide and act: goal "4 stick | 8 torch", site "x y z | x y z" with what to build, or hive."""
    try:
        new = calls.NewVote(topic=topic, options=options.split("|"), build=build)
    except ValueError:
        raise Refusal("Give at most 8 options of 200 characters each.") from None
    vote = await order.bus.call(calls.CALL_VOTE, calls.VoteCall(caller=order.caller, bot=order.agent.name, vote=new))
    text = f"Vote {vote.id} closes in {new.seconds:g} s, and its result is carried out."
    return Outcome(status="done", text=text, data={"id": vote.id})


@from_level(calls.VOTING_LEVEL)
@action
async def cast_ballot(order: Order, vote_id: Text, option: Text) -> Outcome:
    """Vote for an option of an open vote."""
    vote = await order.bus.call(calls.CAST_BALLOT, calls.BotBallot(bot=order.agent.name, vote=vote_id, option=option))
    chosen = next(ballot.option for ballot in vote.ballots if ballot.voter == order.agent.name)
    return Outcome(status="done", text=f"Voted for {chosen}.", data={"id": vote.id, "option": chosen})


@from_level(calls.VOTING_LEVEL)
@query
async def votes(order: Order) -> Outcome:
    """Show the latest votes and their results."""
    latest = (await order.bus.call(calls.LIST_VOTES, calls.VoteQuery(limit=MAX_VOTES_TOLD))).votes
    facts = [vote.model_dump(include={"id", "topic", "status", "winner"}) for vote in latest]
    return Outcome(status="done", text=" ".join(map(_told, latest)) or "No vote yet.", data={"votes": facts})


def _told(vote: calls.Vote) -> str:
    news = f"It is open: {' | '.join(vote.options)}." if vote.status == "open" else vote.reason
    return f"Vote {vote.id} on the {vote.topic}: {news}"
