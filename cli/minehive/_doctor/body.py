"""Checks of the bots' body: that it loads, and that it can log in. The runtime's own code does both."""

import os
import subprocess
from collections.abc import Iterator, Sequence

from minehive._errors import Problem
from minehive._inputs.team import Bot
from minehive._launcher.swarm import Options
from minehive._preflight.names_in_use import names_of_running_swarm
from minehive._processes import programs
from minehive._processes.environment import join_secrets, without_secrets
from minehive._processes.process import python_service
from minehive_proto.agents.checkups import BodyCheckup, Finding

CHECKUP_SECONDS = 180


def check_body(options: Options, bots: Sequence[Bot], *, may_log_in: bool) -> Iterator[Finding]:
    node, node_modules = programs.find_node(), programs.find_node_modules()
    if not (node and node_modules):
        text = "Loading the bots' code needs Node.js and the Minecraft libraries. `minehive up` installs them."
        yield Finding(check="body", status="skipped", text=text)
        return
    profiles = [{**options.swarm_profile, **(bot.profile or {})} for bot in bots] or [{**options.swarm_profile}]
    checkup = BodyCheckup(
        server=options.server if may_log_in else None,
        version=options.version,
        taken_names=[*(bot.name for bot in bots), *options.owners, *names_of_running_swarm()],
        join_commands=[command for profile in profiles for command in profile.get("join_commands", [])],
    )
    try:
        done = subprocess.run(
            python_service("minehive_runtime.checkup"),
            input=checkup.model_dump_json().encode(),
            env=without_secrets(os.environ) | join_secrets(os.environ) | programs.node_settings(node, node_modules),
            capture_output=True,
            timeout=CHECKUP_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise Problem(f"The check did not end within {CHECKUP_SECONDS} s. Is the machine overloaded?") from None
    yield from (Finding.model_validate_json(line) for line in done.stdout.splitlines() if line.startswith(b'{"check"'))
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2][:200]
        raise Problem(f"The runtime's code ended with code {done.returncode} ({cause}). Install minehive again.")
