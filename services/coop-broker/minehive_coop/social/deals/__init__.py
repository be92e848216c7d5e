"""Level 3: offers, counters and deals over items and work."""

from minehive_coop.broker import Broker
from minehive_coop.social.deals.handlers import DealHandlers
from minehive_coop.social.deals.runner import DealRunner


async def serve(broker: Broker) -> None:
    runner = DealRunner(broker)
    runner.open()
    await DealHandlers(broker, runner.alarm).open()
