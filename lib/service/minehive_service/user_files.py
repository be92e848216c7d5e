"""Runs the Python files that users plug in."""

import os
import runpy
import traceback
from typing import Any

from minehive_proto.faults import Fault


def run_user_files(paths: str, kind: str) -> dict[str, Any]:
    """What they define. `paths` is separated as PATH is."""
    defined: dict[str, Any] = {}
    for path in filter(None, map(str.strip, paths.split(os.pathsep))):
        try:
            defined |= runpy.run_path(path, run_name=f"minehive_{kind}")
        except Exception as error:
            lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
            where = f"{path}, line {lines[-1]}" if lines else path
            raise Fault("invalid", f"The {kind} {where} failed: {type(error).__name__}: {error}") from None
    return defined
