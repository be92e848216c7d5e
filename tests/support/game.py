"""Drives bots through the REST API, and judges them through the server's console."""

import itertools
import json
import re

from tests.cli.user import eventually

GROUND = -60
_sites = itertools.count(1)


class Game:
    """Each test plays at a site of its own, out of sight of the others. Coordinates are relative to it."""

    def __init__(self, stack):
        self.stack = stack
        self.api = stack.api
        self.rcon = stack.rcon
        self.site = next(_sites)
        self.x, self.z = 300 * self.site, 0

    def at(self, x, y, z):
        return f"{self.x + x} {GROUND + y} {self.z + z}"

    def spawn(self, *names, profile=None):
        """Returns the bots' names, which are made unique so that no saved inventory comes back."""
        names = [f"{name}{self.site}" for name in names]
        for name in names:
            self.api.post("/v1/agents", json={"name": name, "profile": profile}).raise_for_status()
        for number, name in enumerate(names):
            eventually(lambda name=name: self.agent(name)["state"] == "online")
            self.put(name, 4 * number, 0, 0)
        return names

    def put(self, name, x, y, z):
        self.rcon(f"tp {name} {self.x + x + 0.5} {GROUND + y} {self.z + z + 0.5}")
        eventually(lambda: abs(self.agent(name)["position"]["x"] - self.x - x) < 3)
        eventually(lambda: self.command(name, "!nearbyBlocks")["data"].get("blocks"))

    def stop_all(self):
        for agent in self.api.get("/v1/agents").json():
            self.api.delete(f"/v1/agents/{agent['name']}")

    def agent(self, name):
        return self.api.get(f"/v1/agents/{name}").raise_for_status().json()

    def command(self, name, text):
        return self.api.post(f"/v1/agents/{name}/commands", json={"text": text}).raise_for_status().json()

    def message(self, name, text):
        return self.api.post(f"/v1/agents/{name}/messages", json={"text": text})

    def give(self, name, **items):
        for item, count in items.items():
            self.rcon(f"give {name} minecraft:{item} {count}")
        eventually(lambda: all(self.agent(name)["inventory"].get(item, 0) >= n for item, n in items.items()))

    def fill(self, start, end, block):
        assert "Successfully" in self.rcon(f"fill {self.at(*start)} {self.at(*end)} minecraft:{block}")

    def plant_tree(self, x, z, wood="oak"):
        self.fill((x - 1, 3, z - 1), (x + 1, 4, z + 1), f"{wood}_leaves")
        self.fill((x, 0, z), (x, 3, z), f"{wood}_log")

    def has_block(self, x, y, z, block):
        return "passed" in self.rcon(f"execute if block {self.at(x, y, z)} minecraft:{block}")

    def count(self, name, item):
        found = re.match(r"Found (\d+)", self.rcon(f"clear {name} minecraft:{item} 0"))
        return int(found[1]) if found else 0

    def position(self, name):
        x, y, z = map(float, re.findall(r"(-?[\d.]+(?:E-?\d+)?)d", self.rcon(f"data get entity {name} Pos")))
        return x - self.x, y - GROUND, z - self.z

    def players(self):
        return self.rcon("list").partition(":")[2].replace(",", " ").split()

    def add_goal(self, **body):
        answer = self.api.post("/v1/goals", json=body)
        assert answer.status_code == 202, answer.text
        return answer.json()

    def goal(self, goal):
        return self.api.get(f"/v1/goals/{goal['id']}").json()

    def ending(self, goal):
        def ended():
            now = self.goal(goal)
            return "id" in now and now["status"] not in ("queued", "running") and now

        return eventually(ended)

    def events(self, until):
        """All that were kept, up to the first for which `until` holds."""
        seen = []
        with self.api.stream("GET", "/v1/events", headers={"Last-Event-ID": "0"}, timeout=60) as stream:
            for line in stream.iter_lines():
                if line.startswith("data:"):
                    seen.append(json.loads(line.removeprefix("data:")))
                    if until(seen[-1]):
                        return seen
        raise AssertionError("The event stream ended.")
