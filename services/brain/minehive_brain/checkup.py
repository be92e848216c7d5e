"""Checks models and keys for `minehive doctor`, with no bus or database.

It reads a Checkup from stdin, and writes one Finding a line.
"""

import asyncio
import os
import sys
import time
from collections.abc import AsyncIterator, Sequence

from pydantic import ValidationError

from minehive_brain.models.asks import Prompt, Purpose
from minehive_brain.models.providers.client import Client, load_client
from minehive_brain.models.providers.failures import ModelFailure
from minehive_brain.models.providers.model_choice import NO_MODEL, ModelChooser
from minehive_brain.models.providers.requests import brief_arguments
from minehive_brain.models.providers.routes import ModelRoute, resolve
from minehive_brain.settings import Settings
from minehive_proto.agents.checkups import CALL_SECONDS, REPLY_TOKENS, Checkup, Finding, print_findings
from minehive_proto.faults import Fault, explain
from minehive_proto.profiles.personas import Model, Persona

_PURPOSES: tuple[Purpose, ...] = ("chat", "code", "vision")
_PROMPT = Prompt([{"role": "user", "content": "Say OK."}])


async def examine(checkup: Checkup) -> AsyncIterator[Finding]:
    try:
        settings = Settings.model_validate({"nats_url": "unused", "database_url": "unused"})
    except ValidationError as error:
        yield Finding(check="model", status="broken", text=f"A MINEHIVE_ setting is wrong. {explain(error)}")
        return
    if not (models := await _models_of(checkup.personas, ModelChooser(settings, os.environ))):
        yield Finding(check="model", status="warning", text=NO_MODEL)
        return
    client, may_call = await load_client(), checkup.may_call
    seen: list[ModelRoute] = []
    for model in models:
        try:
            route = resolve(model, settings.with_ollama(os.environ), client.known)
        except Fault as fault:
            yield Finding(check="model", status="broken", text=fault.detail)
            continue
        if route in seen:
            continue
        seen.append(route)
        if may_call:
            may_call = False
            yield await _try_out(route, client)
        else:
            why = "only one is tried" if checkup.may_call else "of --no-call"
            text = f"{_described(route)} is set up. It was not called, because {why}."
            yield Finding(check="model", status="skipped", text=text)


async def _models_of(personas: Sequence[Persona], chooser: ModelChooser) -> list[Model]:
    """The first bot's chat model comes first."""
    named = [model for each in personas for use in _PURPOSES for model in await chooser.models_for(each, use)]
    return [model for place, model in enumerate(named) if model not in named[:place]]


async def _try_out(route: ModelRoute, client: Client) -> Finding:
    spent = f"That was one call, with a reply of at most {REPLY_TOKENS} tokens."
    began = time.monotonic()
    try:
        await client.send(route, brief_arguments(route, _PROMPT, REPLY_TOKENS) | {"timeout": CALL_SECONDS})
    except ModelFailure as failure:
        if failure.cause == "rate_limited" and not failure.exceeds_rate:
            return Finding(check="model", status="warning", text=f"{route.label} is rate limited just now. {spent}")
        return Finding(check="model", status="broken", text=f"{failure.sentence} ({spent})")
    text = f"{_described(route)} answered in {time.monotonic() - began:.1f} s. {spent}"
    return Finding(check="model", status="ok", text=text)


def _described(route: ModelRoute) -> str:
    where = f" at {route.host}" if route.url else ""
    return f"{route.label}{where}" + (f", with the key in {route.key_source}," if route.key else "")


if __name__ == "__main__":
    asyncio.run(print_findings(examine(Checkup.model_validate_json(sys.stdin.buffer.read()))))
