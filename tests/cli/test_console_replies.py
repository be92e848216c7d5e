"""Task set-up against each supported version's own words, from its language file."""

import pytest

from minehive._tasks import kitchen
from minehive._tasks.arena import Arena
from minehive._tasks.console import Console, SetUpFailed
from minehive_game import npm_files, versions

# What vanilla may answer to each command when all is well. Of `time`, a version uses the last one that it has.
REPLIES = {
    "clear": ["commands.clear.success.single", "clear.failed.single"],
    "effect": ["commands.effect.give.success.single"],
    "execute": ["commands.execute.conditional.pass", "commands.execute.conditional.fail"],
    "fill": ["commands.fill.success", "commands.fill.failed"],
    "forceload": ["commands.forceload.added.single", "commands.forceload.added.failure"],
    "gamemode": ["commands.gamemode.success.other"],
    "give": ["commands.give.success.single"],
    "item": ["commands.item.block.set.success"],
    "kill": ["commands.kill.success.single", "commands.kill.success.multiple", "argument.entity.notfound.entity"],
    "summon": ["commands.summon.success"],
    "time": ["commands.time.set", "commands.time.set.time_marker"],
    "tp": ["commands.teleport.success.entity.single", "commands.teleport.success.location.single"],
}
ORIGIN = (0, 64, 0)


class Server:
    """Answers each command with one of its replies in turn."""

    def __init__(self, version):
        self.language = npm_files.read_table(version, "language")
        self.replies = REPLIES | {"time": [key for key in REPLIES["time"] if key in self.language][-1:]}
        self.heard = []

    def run(self, command):
        verb = command.split()[0]
        keys = self.replies[verb]
        key = keys[self.heard.count(verb) % len(keys)]
        self.heard.append(verb)
        return self.language[key].replace("%s", "7")


@pytest.fixture(params=versions.supported())
def server(request):
    return Server(request.param)


def test_set_up_understands_every_good_reply(server):
    console = Console(server)
    arena = Arena(console)
    with arena.loaded(kitchen.corners(ORIGIN)):
        kitchen.build(console, ORIGIN, "seed")
        arena.scatter(["Ada", "Ben", "Cleo"], ORIGIN, "seed")
    arena.start_day()
    for name in ("Ada", "Ben"):
        arena.hand_out(name, {"bread": 3})
    assert set(server.heard) == set(REPLIES)


def test_what_is_read_back_is_understood(server):
    console = Console(server)
    server.replies["clear"] = ["commands.clear.test.single", "clear.failed.single", "argument.entity.notfound.player"]
    assert [console.count("Ada", "bread") for _ in range(3)] == [7, 0, 0]
    assert [console.is_block(ORIGIN, "air") for _ in range(2)] == [True, False]
    server.replies |= {"execute": ["argument.pos.unloaded"], "list": ["commands.list.players"]}
    assert not console.is_loaded(ORIGIN)
    assert console.players() == {"7"}


def test_a_refusal_fails_the_set_up(server):
    server.replies["time"] = ["command.unknown.command"]
    with pytest.raises(SetUpFailed, match="time set day"):
        Arena(Console(server)).start_day()
