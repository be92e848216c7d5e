"""Level 5: votes, weighted by trust, whose results are carried out."""

from minehive_coop.hall import Hall
from minehive_coop.votes.desk import Desk
from minehive_coop.votes.teller import Teller


async def serve(hall: Hall) -> None:
    await Desk(hall).open()
    teller = Teller(hall)
    hall.tasks.start(hall.pace.keep(teller.sweep))
    hall.tasks.start(hall.pace.keep(teller.follow_work))
