"""Checks of keys and models. The brain's own code does the latter, in a process of its own."""

import os
import subprocess
from collections.abc import Iterator, Sequence

from minehive._errors import Problem
from minehive._inputs.keys import KEY_NAMES
from minehive._inputs.team import Bot
from minehive._launcher.swarm import Options
from minehive._processes.environment import with_model_keys
from minehive._processes.process import python_service
from minehive_proto.agents.checkups import CALL_SECONDS, Checkup, Finding
from minehive_proto.profiles.personas import Persona

LOADING_SECONDS = 120


def check_keys(options: Options) -> Iterator[Finding]:
    """By name only. Whether a key works shows in the model's call."""
    if names := [name for name in KEY_NAMES if options.keys.get(name) or os.environ.get(name, "").strip()]:
        yield Finding(check="keys", status="ok", text=f"Found {', '.join(names)}.")
    else:
        text = "None is set. For a cloud model, put one such as OPENAI_API_KEY in .env, keys.json or the environment."
        yield Finding(check="keys", status="skipped", text=text)


def check_models(options: Options, bots: Sequence[Bot], *, may_call: bool) -> Iterator[Finding]:
    profiles = [{**options.swarm_profile, **(bot.profile or {})} for bot in bots] or [{**options.swarm_profile}]
    checkup = Checkup(personas=[Persona.model_validate(profile) for profile in profiles], may_call=may_call)
    named = {"MINEHIVE_MODEL": options.model} if options.model else {}
    try:
        done = subprocess.run(
            python_service("minehive_brain.checkup"),
            input=checkup.model_dump_json().encode(),
            env=with_model_keys({**os.environ, **options.keys}) | named,
            capture_output=True,  # a library's own complaint may quote a key
            timeout=LOADING_SECONDS + CALL_SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise Problem("The model gave no answer in time. Check its url, or use a faster model.") from None
    except subprocess.CalledProcessError as error:
        raise Problem(f"The check of the models ended with code {error.returncode}. Install minehive again.") from None
    yield from (Finding.model_validate_json(line) for line in done.stdout.splitlines() if line.startswith(b'{"check"'))
