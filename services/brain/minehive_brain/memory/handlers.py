"""What other services can do with an agent's memory."""

from minehive_brain.memory.memories import Memories
from minehive_brain.parts import BrainParts
from minehive_proto import subjects
from minehive_proto.agents.messages import AgentRef, Empty
from minehive_proto.brain.memories import Fact, Memory, MemoryOf, NewMemory
from minehive_proto.brain.thoughts import Aside


async def serve(parts: BrainParts) -> None:
    async def note(aside: Aside) -> Empty:
        async with parts.database.transaction() as connection:
            await Memories(connection, aside.agent).add(aside.caller, [aside.news])
        persona = await parts.persona(aside.agent)
        await parts.models.transcripts.note_result(aside.agent, aside.caller, aside.news, persona)
        return Empty()

    async def learn(fact: Fact) -> Empty:
        async with parts.database.transaction() as connection:
            await Memories(connection, fact.agent).learn(fact.text, overheard=False)
        return Empty()

    async def show(whose: MemoryOf) -> Memory:
        async with parts.database.transaction() as connection:
            return await Memories(connection, whose.agent).whole()

    async def replace(new: NewMemory) -> Memory:
        async with parts.database.transaction() as connection:
            await Memories(connection, new.agent).replace(new.memory)
        return await show(new)

    async def forget(agent: AgentRef) -> Empty:
        await replace(NewMemory(agent=agent.name, memory=Memory()))
        return Empty()

    await parts.bus.serve(subjects.NOTE, note)
    await parts.bus.serve(subjects.LEARN, learn)
    await parts.bus.serve(subjects.GET_MEMORY, show)
    await parts.bus.serve(subjects.SET_MEMORY, replace)
    await parts.bus.serve(subjects.FORGET, forget)
