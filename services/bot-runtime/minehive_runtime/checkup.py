"""For `minehive doctor`: loads the body, and logs in once, with the code and the environment of a runtime.

It reads a BodyCheckup on stdin, and prints one Finding a line.
"""

import asyncio
import json
import os
import subprocess
import sys
from collections.abc import AsyncIterator, Iterable
from contextlib import closing
from itertools import count
from pathlib import Path

from minehive_game import data
from minehive_game.servers.finding import ServerProblem, find_server
from minehive_proto.agents.checkups import BodyCheckup, Finding, print_findings
from minehive_proto.basics import Address
from minehive_runtime.body_link.bridge import Bridge
from minehive_runtime.body_link.frames import EndCause, Ended, Frame, Spawned
from minehive_runtime.body_link.join_secrets import BadSecret, JoinSecrets
from minehive_runtime.body_link.remote_body import RemoteBody
from minehive_runtime.login.attempts import LoginAttempts

# Always the same, so that a server keeps one player file for it.
NAME = "minehive_check"
THROTTLE_SECONDS = 5

# These refuse a stranger, and may well let the bots in.
_UNTRIED: dict[EndCause, str] = {
    "whitelist": "has a whitelist. Put the bots' names on it",
    "needs_account": "wants Microsoft accounts. Run `minehive login BOT` for each bot, or set online-mode=false",
    "throttled": "limits how fast players log in, and others are doing so. Try again later",
    "name_in_use": "has a player of that name. Try again later",
}


async def examine(checkup: BodyCheckup) -> AsyncIterator[Finding]:
    if faults := _faults_of_loading():
        fix = f"Delete {Path(os.environ['MINEHIVE_NODE_MODULES']).parent}, and `minehive up` installs them again."
        text = f"The Minecraft libraries do not load: {'; '.join(faults[:3])}. {fix}"
        yield Finding(check="body", status="broken", text=text)
        return
    yield Finding(check="body", status="ok", text=f"The bots' code and its libraries load in {os.environ['NODE_BIN']}.")
    try:
        JoinSecrets(os.environ).filled_in(checkup.join_commands)
    except BadSecret as problem:
        yield Finding(check="login", status="broken", text=str(problem))
    if checkup.server:
        try:
            yield await _try_login(checkup.server, checkup)
        except ServerProblem as problem:
            yield Finding(check="login", status="broken", text=str(problem))


def _faults_of_loading() -> list[str]:
    script = Path(__file__).with_name("body") / "load-all.js"
    done = subprocess.run([os.environ["NODE_BIN"], script], capture_output=True, check=False)
    for line in done.stdout.splitlines():
        if line.startswith(b'{"faults"'):
            return list(json.loads(line)["faults"])
    return [f"Node.js ended with code {done.returncode}"]


def free_name(taken: Iterable[str]) -> str:
    lowered = {name.lower() for name in taken}
    return next(name for number in count() if (name := f"{NAME}{number or ''}") not in lowered)


async def _try_login(address: Address, checkup: BodyCheckup) -> Finding:
    """It sends no join commands, which would register its name."""
    attempts = LoginAttempts(address, checkup.version)
    server = await find_server(address, checkup.version)
    name = free_name([*checkup.taken_names, *server.status.players])
    has_waited = False

    def hear(frame: Frame) -> None:
        if isinstance(frame, Spawned | Ended):
            body.receive(frame)

    with closing(Bridge(hear)) as bridge:
        body = RemoteBody(name, bridge.send)
        body.on_spawn = body.leave
        while True:
            ended = await body.play(server, data.load(server.version), None, [], attempts.transfer)
            if ended.cause == "left":  # it got in
                break
            verdict = attempts.after_end(ended, server, 0, has_commands=False)
            if ended.cause == "throttled" and not has_waited:
                has_waited = True
                await asyncio.sleep(THROTTLE_SECONDS)
            elif ended.cause == "throttled" or verdict.wait_seconds != 0:
                return _refusal(name, ended.cause, verdict.reason, has_commands=bool(checkup.join_commands))
            server = await find_server(attempts.address, checkup.version, attempts.preferred_version)
    text = (
        f"{name} logged in to {server.address} with Minecraft {server.version}, got its inventory and land, and left."
    )
    return Finding(check="login", status="ok", text=text)


def _refusal(name: str, cause: EndCause, reason: str, *, has_commands: bool) -> Finding:
    if cause == "needs_password" and has_commands:
        text = f"{name} got as far as the call for a password. The join_commands are left for the bots to try."
        return Finding(check="login", status="ok", text=text)
    if cause in _UNTRIED:
        text = f"{name} could not try a whole login, since the server {_UNTRIED[cause]}."
        return Finding(check="login", status="warning", text=text)
    return Finding(check="login", status="broken", text=f"{name} could not log in. A bot would report: {reason}")


if __name__ == "__main__":
    asyncio.run(print_findings(examine(BodyCheckup.model_validate_json(sys.stdin.buffer.read()))))
