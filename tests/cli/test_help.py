"""What `--help` shows."""

import re

import typer
from typer.testing import CliRunner

from minehive._commands.app import app


def paths(command, path=()):
    yield path
    for name, each in getattr(command, "commands", {}).items():
        yield from paths(each, (*path, name))


def test_every_command_names_its_arguments_without_python_types():
    helps = {
        " ".join(path): CliRunner().invoke(app, [*path, "--help"], prog_name="minehive").output
        for path in paths(typer.main.get_command(app))
    }
    assert helps["say"].startswith("Usage: minehive say [OPTIONS] NAME TEXT...\n")
    assert helps["tools revoke"].startswith("Usage: minehive tools revoke [OPTIONS] PROVIDER [TOKEN_ID]\n")
    assert "TOKEN_ID  If none, all." in helps["tools revoke"]
    assert not [name for name, text in helps.items() if re.search(r"<[a-z][^<>]*>", text)]
