"""The skill library: code that worked, which the whole swarm learns from."""

import hashlib
from collections.abc import Sequence

from sqlalchemy import delete, insert, select

from minehive_brain.coding.functions import bare_name, words_in
from minehive_brain.parts import BrainParts
from minehive_brain.tables import programs
from minehive_proto.agents.messages import Empty
from minehive_proto.brain.coding import WorkingCode, WriteCode
from minehive_proto.profiles.personas import Line, Persona
from minehive_store.database import Database

MAX_PROGRAMS = 1000
# A longer one would crowd the prompts that it is shown in.
MAX_CODE_CHARACTERS = 4000


def task_line(task: str) -> Line:
    return Line(role="user", content=f"Task: {task}")


def code_line(code: str) -> Line:
    # Not validated: the fence may take the longest code past a line's limit.
    return Line.model_construct(role="assistant", content=f"```js\n{code}\n```")


async def keep(database: Database, working: WorkingCode) -> Empty:
    """It replaces an entry with the same task or the same code. The oldest entries make room."""
    code, task = working.code.strip(), " ".join(working.task.split())
    if not task or not 0 < len(code) <= MAX_CODE_CHARACTERS:
        return Empty()
    digests = {"task_digest": _digest(task.casefold().rstrip(".!")), "code_digest": _digest(code)}
    is_same = (programs.c.task_digest == digests["task_digest"]) | (programs.c.code_digest == digests["code_digest"])
    surplus = select(programs.c.number).order_by(programs.c.number.desc()).offset(MAX_PROGRAMS)
    async with database.transaction(locking="skill library") as connection:
        await connection.execute(delete(programs).where(is_same))
        await connection.execute(
            insert(programs).values(agent=working.agent, task=task, code=code, words=list(words_in(code)), **digests)
        )
        await connection.execute(delete(programs).where(programs.c.number.in_(surplus)))
    return Empty()


async def related_programs(parts: BrainParts, persona: Persona, request: WriteCode) -> list[Sequence[Line]]:
    """As dialogues, the nearest first."""
    withheld = [bare_name(name) for name in request.withheld]
    usable = select(programs.c.number, programs.c.task).where(~programs.c.words.overlap(withheld))
    rows = (await parts.database.execute(usable.order_by(programs.c.number.desc()))).all()
    tasks = [row.task for row in rows]
    found = await parts.embedder.related(persona, request.agent, request.task, tasks, persona.num_examples)
    numbers = [rows[index].number for index in found]
    chosen = (await parts.database.execute(select(programs).where(programs.c.number.in_(numbers)))).all()
    return [
        [task_line(row.task), code_line(row.code)] for row in sorted(chosen, key=lambda row: numbers.index(row.number))
    ]


def _digest(text: str) -> bytes:
    return hashlib.sha256("".join(text.split()).encode()).digest()
