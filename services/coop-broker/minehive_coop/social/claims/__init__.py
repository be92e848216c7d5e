"""Level 1: intents, and expiring claims on blocks, animals, furnaces and sites."""

from minehive_coop.broker import Broker
from minehive_coop.social.claims.handlers import ClaimHandlers


async def serve(broker: Broker) -> None:
    await ClaimHandlers(broker).open()
