"""Checks of the bots' body, keys and models. The runtime and the brain do theirs, each in a process of its own."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from typing import Any

from minehive._errors import Problem
from minehive._inputs.keys import provider_keys
from minehive._inputs.team import Bot
from minehive._launcher.swarm import Options
from minehive._preflight.names_in_use import names_of_running_swarm
from minehive._processes import programs
from minehive._processes.environment import join_secrets, with_model_keys, without_secrets
from minehive._processes.process import python_service
from minehive_proto.agents.checkups import CALL_SECONDS, BodyCheckup, Checkup, Finding
from minehive_proto.basics import Message
from minehive_proto.profiles.personas import Persona

BODY_SECONDS = 180
LOADING_SECONDS = 120


def check_body(options: Options, bots: Sequence[Bot], *, may_log_in: bool) -> Iterator[Finding]:
    node, node_modules = programs.find_node(), programs.find_node_modules()
    if not (node and node_modules):
        text = "Loading the bots' code needs Node.js and the Minecraft libraries. `minehive up` installs them."
        yield Finding(check="body", status="skipped", text=text)
        return
    checkup = BodyCheckup(
        server=options.server if may_log_in else None,
        version=options.version,
        taken_names=[*(bot.name for bot in bots), *options.owners, *names_of_running_swarm()],
        join_commands=[command for profile in _profiles(options, bots) for command in profile.get("join_commands", [])],
    )
    environment = without_secrets(os.environ) | join_secrets(os.environ) | programs.node_settings(node, node_modules)
    try:
        yield from _examine("minehive_runtime", checkup, environment, BODY_SECONDS)
    except subprocess.TimeoutExpired:
        raise Problem(f"The check did not end within {BODY_SECONDS} s. Is the machine overloaded?") from None
    except subprocess.CalledProcessError as error:
        code, cause = error.returncode, error.stderr.decode(errors="replace").strip().rpartition("\n")[2][:200]
        raise Problem(f"The runtime's code ended with code {code} ({cause}). Install minehive again.") from None


def check_keys(options: Options) -> Iterator[Finding]:
    """By name only. Whether a key works shows in the model's call."""
    if names := provider_keys(options.keys):
        yield Finding(check="keys", status="ok", text=f"Found {', '.join(names)}.")
    else:
        text = "None is set. For a cloud model, put one such as OPENAI_API_KEY in .env, keys.json or the environment."
        yield Finding(check="keys", status="skipped", text=text)


def check_models(options: Options, bots: Sequence[Bot], *, may_call: bool) -> Iterator[Finding]:
    checkup = Checkup(personas=[Persona.model_validate(each) for each in _profiles(options, bots)], may_call=may_call)
    named = {"MINEHIVE_MODEL": options.model} if options.model else {}
    environment = with_model_keys({**os.environ, **options.keys}) | named
    try:
        yield from _examine("minehive_brain", checkup, environment, LOADING_SECONDS + CALL_SECONDS)
    except subprocess.TimeoutExpired:
        raise Problem("The model gave no answer in time. Check its url, or use a faster model.") from None
    except subprocess.CalledProcessError as error:  # its output stays out, as a library's complaint may quote a key
        raise Problem(f"The check of the models ended with code {error.returncode}. Install minehive again.") from None


def _profiles(options: Options, bots: Sequence[Bot]) -> list[dict[str, Any]]:
    return [{**options.swarm_profile, **(bot.profile or {})} for bot in bots] or [{**options.swarm_profile}]


def _examine(service: str, checkup: Message, environment: dict[str, str], seconds: float) -> Iterator[Finding]:
    command, asked = python_service(f"{service}.checkup"), checkup.model_dump_json().encode()
    done = subprocess.run(command, input=asked, env=environment, capture_output=True, timeout=seconds, check=False)
    yield from (Finding.model_validate_json(line) for line in done.stdout.splitlines() if line.startswith(b'{"check"'))
    done.check_returncode()
