"""The stand-in servers of login-scenes.js."""

import json
import os
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from threading import Thread

from minehive._processes.programs import provide

PASSWORD = "open-sesame-4711"


@dataclass
class Scenes:
    ports: dict
    news: list = field(default_factory=list)

    def address(self, scene):
        return f"127.0.0.1:{self.ports[scene]}"

    def told(self, key, **facts):
        return [each[key] for each in self.news if key in each and each.items() >= facts.items()]


@contextmanager
def login_scenes():
    programs = provide()
    with subprocess.Popen(
        [programs.node, Path(__file__).with_name("login-scenes.js")],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | programs.node_settings() | {"AUTHME_PASSWORD": PASSWORD},
    ) as node:
        scenes = Scenes(json.loads(node.stdout.readline()))

        def listen():
            for line in node.stdout:
                scenes.news.append(json.loads(line))

        listener = Thread(target=listen, daemon=True)
        listener.start()
        try:
            yield scenes
        finally:
            node.stdin.close()
            listener.join()
