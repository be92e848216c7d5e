"""A person in the game, played by player.js."""

import json
import os
import subprocess
from pathlib import Path
from threading import Thread

from tests.cli.user import eventually


class Player:
    def __init__(self, stack, name):
        self.name = name
        self._records = []
        script = Path(__file__).with_suffix(".js")
        self._node = subprocess.Popen(
            [stack.programs.node, script, stack.server.host, str(stack.server.port), name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | stack.programs.node_settings(),
            encoding="utf-8",
        )
        Thread(target=self._listen, daemon=True).start()
        eventually(lambda: self._records)

    def _listen(self):
        for line in self._node.stdout:
            if line.startswith("{"):
                self._records.append(json.loads(line))

    def say(self, text):
        print(json.dumps(text), file=self._node.stdin, flush=True)

    def toss(self, item, count, to):
        self.say({"item": item, "count": count, "to": to})

    def look_at(self, x, y, z):
        self.say({"x": x, "y": y, "z": z})

    def use(self, x, y, z):
        self.say({"use": {"x": x, "y": y, "z": z}})

    def heard(self, name=None):
        return [record for record in self._records if "text" in record and name in (None, record["name"])]

    def hears(self, name, words):
        return eventually(lambda: next((record for record in self.heard(name) if words in record["text"]), None), 60)

    def leave(self):
        self._node.stdin.close()
        self._node.wait()
