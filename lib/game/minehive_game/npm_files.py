"""Reads files of the npm packages, above all the JSON of minecraft-data."""

import json
import os
from functools import cache
from pathlib import Path
from typing import Any


class MissingGameData(RuntimeError):
    pass


def read(path: str) -> Any:
    return json.loads(read_text(f"minecraft-data/minecraft-data/data/{path}"))


def read_text(path: str) -> str:
    """`path` starts with the package's name."""
    modules = Path(os.environ.get("MINEHIVE_NODE_MODULES") or "node_modules")
    try:
        return (modules / path).read_text(encoding="utf-8")
    except FileNotFoundError:
        raise MissingGameData(
            f"{path.partition('/')[0]} is missing or incomplete in {modules}. "
            "Start this through `minehive`, or set MINEHIVE_NODE_MODULES to the node_modules folder that has it."
        ) from None


def read_table(version: str, table: str) -> Any:
    return read(f"{_folders()[version][table]}/{table}.json")


@cache
def _folders() -> Any:
    return read("dataPaths.json")["pc"]
