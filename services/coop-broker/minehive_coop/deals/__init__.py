"""Level 3: offers, counters and deals over items and work."""

from minehive_coop.deals.desk import Desk
from minehive_coop.deals.overseer import Overseer
from minehive_coop.hall import Hall


async def serve(hall: Hall) -> None:
    overseer = Overseer(hall)
    overseer.open()
    await Desk(hall, overseer.alarm).open()
