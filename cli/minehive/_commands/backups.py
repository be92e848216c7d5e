"""`minehive backup` and `minehive restore`. They import late, as the database's libraries are slow to load."""

from pathlib import Path
from typing import Annotated

import typer
from rich.filesize import decimal

from minehive import _settings
from minehive._console import show, tell
from minehive._home import secrets_key
from minehive._home.home import Home

VOLUMES = "MINEHIVE_VOLUMES"  # set only in the container `backup`


def backup(file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file, such as swarm.backup.")]) -> None:
    """Save all that the swarm has stored in one file.

    The swarm may be running. Secrets stay encrypted, and their key is not in the file.
    """
    from minehive._backup import archive, in_compose, in_home

    file, home, volumes = file.expanduser(), Home(), _settings.text(VOLUMES)
    archive.check_free(file)
    lost = in_compose.back_up(file, Path(volumes)) if volumes else in_home.back_up(file, home)
    show(f"Backed up to {Path('backups', file) if volumes else file} ({decimal(file.stat().st_size)}).", "green")
    if volumes:
        key = f"what `docker compose exec gateway cat /secret/{secrets_key.SETTING}` prints"
    else:
        key = secrets_key.SETTING if _settings.text(secrets_key.SETTING) else str(home.folder / secrets_key.FILE_NAME)
    tell(f"The key to its secrets is not in it. For another machine, keep a copy of {key}, apart from the backup.")
    secrets_key.tell_of_lost_secrets(lost, None if volumes else home.folder)


def restore(file: Annotated[Path, typer.Argument(metavar="FILE", help="What `minehive backup` wrote.")]) -> None:
    """Replace all that the swarm has stored with a backup.

    Stop the swarm first. The whole file is checked before anything changes, and what it replaces is backed up.
    """
    from minehive._backup import in_compose, in_home

    file, home, volumes = file.expanduser(), Home(), _settings.text(VOLUMES)
    restored = in_compose.restore(file, Path(volumes)) if volumes else in_home.restore(file, home)
    show(
        f"Restored {file}. Start the swarm with `{'docker compose up --detach' if volumes else 'minehive up'}`.",
        "green",
    )
    if restored.former:
        way_back = "Restore that to go back." if restored.former.is_file() else "Delete it when you are content."
        tell(f"What it replaced is in {restored.former}. {way_back}")
    secrets_key.tell_of_lost_secrets(restored.lost, None if volumes else home.folder)
