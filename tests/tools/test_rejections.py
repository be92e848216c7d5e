"""Console replies in each supported version's own words, from its language file."""

import re

import pytest

from minehive_game import npm_files, versions
from minehive_tools.server_commands.command_tools import reply_for

FAILURES = [
    "argument.entity.notfound.player",
    "argument.entity.notfound.entity",
    "argument.pos.unloaded",
    "argument.pos.outofworld",
    "clear.failed.single",
    "command.failed",
    "commands.enchant.failed.itemless",
    "commands.fill.toobig",
    "commands.locate.structure.not_found",
    "commands.op.failed",
    "commands.setblock.failed",
    "commands.spectate.not_spectator",
    "commands.whitelist.alreadyOn",
    "permissions.requires.player",
    "team.notFound",
]
SUCCESS = re.compile(
    r"commands\.(?!.*fail)(.*\.(success|query|pass|list|enabled|display\.outgoing)|(time|weather)\.set).*"
)


def printed(text, value="Ada"):
    return re.sub(r"%([0-9]\$)?s", value, text)


@pytest.mark.parametrize("version", versions.supported())
def test_failures_are_errors_and_successes_are_not(version):
    language = npm_files.read_table(version, "language")
    assert [key for key in FAILURES if not reply_for(printed(language[key])).error] == []
    successes = [key for key in language if SUCCESS.fullmatch(key)]
    assert len(successes) > 100
    assert [key for key in successes if reply_for(printed(language[key])).error] == []


def test_a_failure_counts_in_colour_but_not_inside_another_reply():
    assert reply_for("\u00a7cNo player was found\u00a7r\n").status == "failed"
    assert reply_for("You whisper to Bob: No player was found").status == "done"
    assert reply_for("You whisper to Bob: Ada is not in spectator mode").status == "done"
