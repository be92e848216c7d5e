"""Has a model describe what a bot sees."""

from functools import partial

from minehive_brain import templates
from minehive_brain.asks import Ask, Prompt
from minehive_brain.parts import Parts
from minehive_proto import subjects
from minehive_proto.sight import DescribeView
from minehive_proto.thoughts import Thought


async def serve(parts: Parts) -> None:
    await parts.bus.serve(subjects.DESCRIBE_VIEW, partial(_describe, parts))


async def _describe(parts: Parts, view: DescribeView) -> Thought:
    persona = await parts.persona(view.agent)
    system = templates.fill(persona.image_analysis, templates.common_values(view, persona))
    shown = [
        {"type": "text", "text": f"Describe your view. {view.facts}"},
        {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{view.png}"}},
    ]
    prompt = Prompt([{"role": "system", "content": system}, {"role": "user", "content": shown}])
    completion = await parts.models.complete(
        Ask("vision", persona, lambda _: prompt, view.agent, view.caller, view.goal)
    )
    return Thought(text=completion.text)
