"""`minehive export`: the record of a running swarm."""

import os
from pathlib import Path
from typing import Annotated

import typer

from minehive._console import tell
from minehive._export.folder import Export
from minehive._export.redaction import secrets_in
from minehive._export.setup import running_setup
from minehive._home.home import Home
from minehive._inputs.keys import model_keys
from minehive._processes.private_files import read_secret
from minehive._remote.api import connect


def export(
    context: typer.Context, folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")]
) -> None:
    """Save the running swarm's record in a folder.

    That is its settings, versions, seed, events, goals, prompts and replies, without keys or tokens.
    """
    api, home = connect(), Home()
    api.agents()  # a swarm that is not there leaves no folder behind
    target = Export(folder)
    if not (setup := running_setup(home)):
        tell("Settings, versions and seed are left out: only the home of the swarm's `minehive up` has them.", "yellow")
    own = {"token": api.token, "password": read_secret(home.rcon_password_file)}
    target.write(api, setup, set(secrets_in([own, os.environ, context.obj, model_keys(context.obj)])))
