from minehive_coop.hall import Hall


async def serve(hall: Hall) -> None:
    pass
