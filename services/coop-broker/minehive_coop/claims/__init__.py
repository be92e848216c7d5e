"""Level 1: intents, and expiring claims on blocks, animals, furnaces and sites."""

from minehive_coop.claims.desk import Desk
from minehive_coop.hall import Hall


async def serve(hall: Hall) -> None:
    await Desk(hall).open()
