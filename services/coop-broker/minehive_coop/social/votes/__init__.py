"""Level 5: votes, weighted by trust, whose results are carried out."""

from minehive_coop.broker import Broker
from minehive_coop.social.votes.handlers import VoteHandlers
from minehive_coop.social.votes.runner import VoteRunner


async def serve(broker: Broker) -> None:
    await VoteHandlers(broker).open()
    runner = VoteRunner(broker)
    broker.tasks.start(broker.pace.keep(runner.sweep))
    broker.tasks.start(broker.pace.keep(runner.follow_work))
