"""minehive as a user has it: the wheel and its locked dependencies, in a Python that knows nothing of the checkout."""

import re
import sys
import sysconfig
import venv
import zipfile
from importlib import metadata
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]


def install_wheel(folder):
    """Returns the new environment's folder of programs."""
    venv.create(folder, symlinks=True)
    paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    packages, programs = Path(paths["purelib"]), Path(paths["scripts"])
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(packages)
    for entry in _locked_dependencies():
        (packages / entry.name).symlink_to(entry)
    [minehive] = metadata.distributions(name="minehive", path=[str(packages)])
    for script in minehive.entry_points.select(group="console_scripts"):
        (programs / script.name).write_text(f"from {script.module} import {script.attr}\n{script.attr}()\n")
    return programs


def _locked_dependencies():
    """Their files and folders here, which leaves out the development tools and the editable install."""
    locked = set(re.findall(r"^([\w.-]+)==", (ROOT / "requirements.lock").read_text(), re.MULTILINE))
    entries = set()
    for package in metadata.distributions(path=[path for path in sys.path if path.endswith("site-packages")]):
        if re.sub(r"[-_.]+", "-", package.name).lower() in locked:
            tops = {line.split(",")[0].split("/")[0] for line in package.read_text("RECORD").splitlines()}
            entries |= {Path(package.locate_file(top)) for top in tops - {"..", "__pycache__"}}
    return entries
