"""Where the npm package minecraft-data keeps its JSON files."""

import json
import os
from functools import cache
from pathlib import Path
from typing import Any


class MissingGameData(RuntimeError):
    pass


def read(path: str) -> Any:
    modules = Path(os.environ.get("MINEHIVE_NODE_MODULES") or "node_modules")
    try:
        return json.loads((modules / "minecraft-data/minecraft-data/data" / path).read_bytes())
    except FileNotFoundError:
        raise MissingGameData(
            f"minecraft-data is missing or incomplete in {modules}. "
            "Start this through `minehive`, or set MINEHIVE_NODE_MODULES to the node_modules folder that has it."
        ) from None


def read_table(version: str, table: str) -> Any:
    return read(f"{_folders()[version][table]}/{table}.json")


@cache
def _folders() -> Any:
    return read("dataPaths.json")["pc"]
