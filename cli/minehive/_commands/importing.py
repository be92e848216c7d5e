"""`minehive import`: copy what a Mindcraft folder holds into the home."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from minehive._console import show
from minehive._errors import BadInput
from minehive._home.home import Home
from minehive._inputs.keys import read_keys
from minehive._inputs.mindcraft import Findings, read_folder
from minehive._inputs.settings_file import FILE_NAME
from minehive._processes.private_files import write_private
from minehive._remote.memories import memory_file


def import_folder(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder with Mindcraft's settings.js.")],
    force: Annotated[bool, typer.Option("--force", help="Replace the home's settings, profiles and keys.")] = False,
) -> None:
    """Take over Mindcraft's settings, bots, keys and memories."""
    home = Home()
    found = read_folder(folder)
    if home.folder.resolve().is_relative_to(folder.resolve()):
        raise BadInput(f"The home {home.folder} lies in {folder}, which must stay as it is. Set another MINEHIVE_HOME.")
    texts = {path: _as_text(content) for path, content in _files(found, home.folder).items()}
    clashes = [
        path for path, text in texts.items() if path.exists() and path.read_bytes().replace(b"\r", b"") != text.encode()
    ]
    keys_file = home.folder / "keys.json"
    if found.keys:
        old_keys = read_keys(keys_file) if keys_file.is_file() else {}
        clashes += [keys_file] if any(old_keys.get(name, key) != key for name, key in found.keys.items()) else []
        texts[keys_file] = _as_text(old_keys | found.keys)
    if clashes and not force:
        raise BadInput(
            f"Nothing was imported, since that would change {', '.join(map(str, clashes))}. "
            "Add --force to allow it, or set MINEHIVE_HOME to another folder."
        )
    home.create()
    for path, text in texts.items():
        path.parent.mkdir(exist_ok=True)
        write_private(path, text)
    _report(found, home.folder)


def _files(found: Findings, home: Path) -> dict[Path, Any]:
    profiles = {f"profiles/{bot.name}.json": bot.profile for bot in found.bots}
    return {
        **{home / path: profile for path, profile in profiles.items()},
        **{memory_file(home, name): memory.model_dump() for name, memory in found.memories.items()},
        home / FILE_NAME: found.settings | {"profiles": list(profiles)},
    }


def _as_text(content: Any) -> str:
    return json.dumps(content, indent=2, ensure_ascii=False) + "\n"


def _report(found: Findings, home: Path) -> None:
    show(f"Imported into {home}", "green")
    bots = [bot.name + (" (with its memory)" if bot.name in found.memories else "") for bot in found.bots]
    show(f"  Bots: {', '.join(bots) or 'none'}")
    show(f"  Keys: {', '.join(found.keys) or 'none'}")
    show(f"  Server: {found.server or 'the practice world'}")
    if found.left_out:
        show("Left out", "yellow")
    for line in found.left_out:
        show(f"  {line}")
    show("Next: open your world, then run `minehive up --owner YOUR_NAME`. Other players may only talk and ask.")
