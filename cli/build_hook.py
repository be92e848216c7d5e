"""Writes into the wheel which commit it is built from, so that an export can name it."""

import json
import runpy
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CommitHook(BuildHookInterface[Any]):
    _folder: tempfile.TemporaryDirectory[str] | None = None

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # By its path, since the package's dependencies are not installed during a build.
        source = runpy.run_path(str(Path(self.root, "cli/minehive/_export/source.py")))
        if version != "editable" and (commit := source["of_checkout"](Path(self.root))):
            self._folder = tempfile.TemporaryDirectory()
            (file := Path(self._folder.name, source["BUILT_FROM"])).write_text(json.dumps(commit))
            build_data["force_include"][str(file)] = f"minehive/_export/{file.name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self._folder:
            self._folder.cleanup()
