"""Drives bots through the REST API, and judges them through the server's console."""

import itertools
import json
import math
import re
import time

from tests.cli.user import eventually
from tests.support.outcomes import note_play

GROUND = -60
CATCH_UP_SECONDS = 5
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

    def spawn(self, *names, profile=None, at=(0, 0, 0)):
        """Returns the bots' names, which are made unique so that no saved inventory comes back.

        They stand in a row that begins `at`. A bot that is put in another's cell makes that one step aside.
        """
        note_play()
        names = [f"{name}{self.site}" for name in names]
        for name in names:
            self.api.post("/v1/agents", json={"name": name, "profile": profile}).raise_for_status()
        cells = {name: (at[0] + 4 * number, at[1], at[2]) for number, name in enumerate(names)}
        for name, cell in cells.items():
            eventually(lambda name=name: self.agent(name)["state"] == "online")
            self._teleport(name, *cell)
        for name, (x, _, z) in cells.items():
            self._await_arrival(name, x, z)
        return names

    def put(self, name, x, y, z):
        before, target = self._own_position(name), (self.x + x + 0.5, self.z + z + 0.5)
        self._teleport(name, x, y, z)
        # A bot that stood near by looks as if it had arrived while the teleport is still on its way.
        if before and math.dist(before[::2], target) > 0.5:
            eventually(lambda: self._own_position(name) != before)
        self._await_arrival(name, x, z)

    def _teleport(self, name, x, y, z):
        self.rcon(f"tp {name} {self.x + x + 0.5} {GROUND + y} {self.z + z + 0.5}")

    def _await_arrival(self, name, x, z):
        cell = self.x + x + 0.5, self.z + z + 0.5
        eventually(lambda: (own := self._own_position(name)) and math.dist(own[::2], cell) < 4)
        eventually(lambda: self.command(name, "!nearbyBlocks")["data"].get("blocks"))

    def stop_all(self):
        for agent in self.api.get("/v1/agents").json():
            self.api.delete(f"/v1/agents/{agent['name']}")

    def agent(self, name):
        return self.api.get(f"/v1/agents/{name}").raise_for_status().json()

    def command(self, name, text):
        note_play()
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
        """By the server's word. A busy server is some steps behind a bot that has just stopped, and gets time."""
        deadline = time.monotonic() + CATCH_UP_SECONDS
        first = own = self._own_position(name)
        while True:
            place = [*map(float, re.findall(r"(-?[\d.]+(?:E-?\d+)?)d", self.rcon(f"data get entity {name} Pos")))]
            is_settled = not own or math.dist(own, place) < 0.02
            if is_settled or math.dist(own, first) > 0.5 or time.monotonic() > deadline:
                x, y, z = place
                return x - self.x, y - GROUND, z - self.z
            time.sleep(0.05)
            own = self._own_position(name)

    def _own_position(self, name):
        """None for a player, or a bot that is away."""
        position = self.api.get(f"/v1/agents/{name}").json().get("position")
        return position and [position[axis] for axis in "xyz"]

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
