"""The tutorial as its page has it: each command is run, each chat line is typed, and each answer must come.

A flat practice world stands in for the reader's. The base is followed only until its first level is being laid.
"""

import math
import re
import shlex

import pytest

from tests.cli.user import eventually, free_ports
from tests.support.game import GROUND
from tests.support.manual import ROOT
from tests.support.player import Player

PAGE = (ROOT / "docs" / "guide" / "tutorial.md").read_text(encoding="utf-8")
READER = "YourName"
BOTS = ("Andy", "Jill", "Bob")
HOME, MEADOW = (0, GROUND, 14), (0, GROUND, 42)


class Reader:
    """Does what the page's blocks say, and what its prose says between them."""

    def __init__(self, user, world, home=HOME, meadow=MEADOW):
        self.user, self.world, self.home, self.meadow = user, world, home, meadow
        self.player = Player(world, READER)
        world.callback(self.player.leave)
        self._move_to(home)
        self.up = None
        self.printed = ""

    def follow(self, page):
        for block in re.findall(r"^```\w+\n(.*?)^```", page, re.DOTALL | re.MULTILINE):
            for line in block.splitlines():
                speaker, _, words = line.partition("> ")
                if not words:
                    self._run(line)
                elif speaker == f"<{READER}":
                    self._type(words)
                else:
                    self.player.hears(speaker.removeprefix("<"), words.removesuffix(" …"))

    def _run(self, line):
        program, *arguments = shlex.split(line.replace("localhost:25565", str(self.world.server)))
        assert program == "./minehive"
        if arguments[0] == "up":
            self.up = self.user.start(*arguments, MINEHIVE_PORT=free_ports(1)[0])
            online = self.up.wait_for("(Online: .*)\n")[1]
            assert f"`{online}`" in PAGE
            for bot in BOTS:  # as a world that is opened to LAN in creative does
                self.world.rcon(f"gamemode creative {bot}")
        else:
            done = self.user.run(*arguments)
            assert done.returncode == 0, done.stderr
            self.printed = done.stdout

    def _type(self, words):
        if words == "!protect":
            self._await_bots(self.home)
        self.player.say(words.replace("10 64 -3", " ".join(map(str, self.home))))
        if "follow me" in words:
            self._move_to(self.meadow)
            self._await_bots(self.meadow)

    def _move_to(self, place):
        self.world.rcon("tp {} {} {} {}".format(READER, *place))

    def _await_bots(self, place):
        def position(bot):
            return [float(each) for each in re.findall(r"(-?[\d.E-]+)d", self.world.rcon(f"data get entity {bot} Pos"))]

        eventually(lambda: all(math.dist(position(bot), place) < 8 for bot in BOTS))


@pytest.mark.long
@pytest.mark.timeout(600)
def test_the_tutorial_leads_to_a_base(own_stack, user):
    own_stack.start_world()
    reader = Reader(user, own_stack)
    reader.follow(PAGE)
    assert "a building of" in reader.printed

    site = reader.player.hears("Andy", "We will build at")["text"]
    x, y, z = map(int, re.findall(r"-?\d+", site)[:3])
    # The corners of the house's plinth lie one block within the eaves.
    for corner in (f"{x + 1} {y} {z + 1}", f"{x + 9} {y} {z + 9}"):
        eventually(lambda at=corner: "passed" in own_stack.rcon(f"execute if block {at} minecraft:cobblestone"))

    reader.up.process.terminate()
    assert reader.up.process.wait() == 0
    eventually(lambda: "Andy" not in own_stack.rcon("list"))
