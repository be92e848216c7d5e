"""Has a model write the code for a task."""

from collections.abc import Sequence

from minehive_brain import templates
from minehive_brain.coding import library
from minehive_brain.coding.fences import read_code
from minehive_brain.coding.functions import FUNCTIONS, docs_text, search_texts, used_in
from minehive_brain.models.asks import ChatMessage, ModelAsk, Prompt
from minehive_brain.parts import BrainParts
from minehive_proto.brain.coding import Code, WriteCode
from minehive_proto.faults import Fault
from minehive_proto.profiles.personas import MAX_TEMPLATE_CHARACTERS, Line, Persona

_AGAIN = "What it did before that stays done. Reply with the whole corrected code, in one ```js block."


async def write_code(parts: BrainParts, request: WriteCode) -> Code:
    persona = await parts.persona(request.agent)
    docs = await _docs(parts, persona, request)
    examples = [*await _examples(parts, persona, request), *await library.related_programs(parts, persona, request)]
    values = {"CODE_DOCS": docs, "EXAMPLES": templates.examples_text(examples)}
    system = templates.fill(persona.coding, templates.common_values(request, persona) | values)
    prompt = Prompt([{"role": "system", "content": system}, *_conversation(request)])
    ask = ModelAsk("code", persona, lambda _: prompt, request.agent, request.caller, request.goal)
    code = read_code((await parts.models.complete(ask)).text)
    if len(code) > MAX_TEMPLATE_CHARACTERS:
        detail = f"The model wrote over {MAX_TEMPLATE_CHARACTERS:,} characters of code. Ask for a smaller task."
        raise Fault("model_failed", detail)
    return Code(code=code)


async def _docs(parts: BrainParts, persona: Persona, request: WriteCode) -> str:
    allowed = [name for name in FUNCTIONS if name not in request.withheld]
    count = len(allowed) if persona.relevant_docs_count == -1 else persona.relevant_docs_count
    topics = [search_texts(name) for name in allowed]
    found = await parts.embedder.nearest_topics(persona, request.agent, request.task, topics, count)
    # A fault that names a function is often about how it is called.
    faulted = used_in(" ".join(attempt.fault for attempt in request.attempts), allowed)
    return docs_text([*(allowed[index] for index in found), *faulted], allowed)


async def _examples(parts: BrainParts, persona: Persona, request: WriteCode) -> list[Sequence[Line]]:
    def said(dialogue: Sequence[Line], role: str) -> str:
        return " ".join(line.content for line in dialogue if line.role == role)

    usable = [each for each in persona.coding_examples if not used_in(said(each, "assistant"), request.withheld)]
    tasks = [said(each, "user").split(": ", 1)[-1] for each in usable]
    found = await parts.embedder.nearest(persona, request.agent, request.task, tasks, persona.num_examples)
    return [usable[index] for index in found]


def _conversation(request: WriteCode) -> list[ChatMessage]:
    lines = [library.task_line(request.task)]
    for attempt in request.attempts:
        lines.append(library.code_line(attempt.code))
        lines.append(Line(role="user", content=f"That failed: {attempt.fault}\n{_AGAIN}"))
    return [line.model_dump() for line in lines]
