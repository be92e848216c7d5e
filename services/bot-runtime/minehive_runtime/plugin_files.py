"""Runs the user's Python files, which declare their commands and modes."""

import os
import runpy
import traceback

from minehive_proto.faults import Fault


def load_plugins(paths: str) -> None:
    for path in filter(None, map(str.strip, paths.split(os.pathsep))):
        try:
            runpy.run_path(path, run_name="minehive_plugin")
        except Exception as error:
            lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
            where = f"{path}, line {lines[-1]}" if lines else path
            raise Fault("invalid", f"The plugin {where} failed: {type(error).__name__}: {error}") from None
