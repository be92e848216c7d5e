from minehive_brain.parts import Parts


async def serve(parts: Parts) -> None:
    pass
