"""`minehive login`: sign a bot's Microsoft account in, and hand its tokens to the swarm."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from minehive._console import show, tell
from minehive._errors import BadInput, Problem
from minehive._inputs.team import named_bot
from minehive._parsing.arguments import BotName
from minehive._processes.environment import without_secrets
from minehive._processes.programs import node_settings, provide_node, provide_node_modules
from minehive._remote.api import connect


def login(name: BotName) -> None:
    """Sign in the Microsoft account that a bot plays with."""
    bot, api = named_bot(name), connect()
    api.agents()  # a swarm that is not there shows before anyone types a code
    with tempfile.TemporaryDirectory() as folder:
        player = _sign_in(Path(folder))
        if player.lower() != bot.name.lower():
            raise BadInput(
                f"That account plays as {player}, and a bot has its account's name. Run: minehive login {player}"
            )
        # prismarine-auth names its files HASH_NAME-cache.json.
        caches = {
            file.name.partition("_")[2].removesuffix("-cache.json"): json.loads(file.read_bytes())
            for file in Path(folder).glob("*-cache.json")
        }
    api.send("PUT", f"/v1/accounts/{player}", {"caches": caches})
    show(f"{player} is signed in. If it is not in the swarm yet, add it with: minehive spawn {player}", "green")


def _sign_in(folder: Path) -> str:
    """Returns the account's player name."""
    node = provide_node()
    failure = "Node ended without an answer"
    with subprocess.Popen(
        [node, Path(__file__).with_name("sign-in.js"), folder],
        env=without_secrets(os.environ) | node_settings(node, provide_node_modules(node)),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        encoding="utf-8",
    ) as process:
        assert process.stdout
        for line in process.stdout:
            match json.loads(line) if line.startswith("{") else None:
                case {"code": code, "page": page}:
                    tell(f"Open {page} and enter the code {code}, using the bot's Microsoft account.", "bold")
                case {"player": player}:
                    return str(player)
                case {"error": error}:
                    failure = error
    raise Problem(f"The sign-in failed: {failure}. Check your network and the account, then try again.")
