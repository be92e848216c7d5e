from minehive_coop.hall import Hall
from minehive_coop.jobs.foreman import Foreman


async def serve(hall: Hall) -> None:
    await Foreman(hall, lambda: None).open()
