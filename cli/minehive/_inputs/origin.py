"""`--from DIR` and `--spawn X,Z`: the save that the practice world is a copy of."""

from pathlib import Path

from minehive._errors import BadInput
from minehive._servers.world import SourceSave
from minehive_game.words.columns import parse_column


def origin_of(folder: Path | None, spawn: str | None, rivals: dict[str, object]) -> SourceSave | None:
    """`rivals` are the flags that would choose another world, each with its value or None."""
    if folder is None:
        if spawn is not None:
            raise BadInput("--spawn names a place in a save. Add --from DIR.")
        return None
    for flag, value in rivals.items():
        if value is not None:
            raise BadInput(f"--from plays in a copy of your save, so it cannot go with {flag}. Leave one of them out.")
    folder = folder.expanduser().resolve()
    if folder.is_file():
        raise BadInput(f"{folder} is a file. Give --from the world's folder, after unpacking it if it is an archive.")
    if not folder.is_dir():
        raise BadInput(f"There is no folder {folder}. Give --from a folder in .minecraft/saves, or a server's world.")
    try:
        return SourceSave(folder, None if spawn is None else parse_column(spawn))
    except ValueError as error:
        raise BadInput(f"--spawn: {error}") from None
