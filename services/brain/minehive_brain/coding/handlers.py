"""What the runtimes can ask for !newAction."""

from functools import partial

from minehive_brain.coding import library
from minehive_brain.coding.writing import write_code
from minehive_brain.parts import BrainParts
from minehive_proto import subjects
from minehive_proto.agents.messages import Empty
from minehive_proto.brain.coding import WorkingCode


async def serve(parts: BrainParts) -> None:
    async def keep_code(working: WorkingCode) -> Empty:
        await library.keep(parts.database, working)
        return Empty()

    await parts.bus.serve(subjects.WRITE_CODE, partial(write_code, parts))
    await parts.bus.serve(subjects.KEEP_CODE, keep_code)
