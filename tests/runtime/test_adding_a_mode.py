"""A built-in mode is one module."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import minehive_runtime
from minehive_proto.profiles.whole_profile import WholeProfile
from minehive_runtime.modes.catalogue import warn_if_unknown
from tests.support.manual import code_blocks

LIST_MODES = """
import json
from minehive_runtime.modes.catalogue import MODES
print(json.dumps({mode.name: mode.default for mode in MODES}))
"""


def test_the_manuals_module_alone_adds_a_mode_in_its_place(tmp_path):
    copy = tmp_path / "minehive_runtime"
    shutil.copytree(Path(minehive_runtime.__file__).parent, copy, ignore=shutil.ignore_patterns("body"))
    [source] = code_blocks("contributing.md", "python")
    (copy / "modes" / "storm_walking.py").write_text(source)

    defaults = json.loads(subprocess.check_output([sys.executable, "-c", LIST_MODES], cwd=tmp_path))
    names = list(defaults)
    assert names.index("elbow_room") < names.index("storm_walking") < names.index("idle_staring")
    assert defaults["storm_walking"] is False
    assert WholeProfile.model_validate({"modes": {"storm_walking": True}}).warnings == []


def test_a_runtime_logs_a_switch_for_no_mode_once(caplog):
    for name in ("hunting", "levitating", "levitating"):
        warn_if_unknown(name)
    assert caplog.messages == ['A profile switches "levitating", which is not a mode.']
