"""Which Python and which packages an install picks on other machines."""

import re
import runpy
import sys
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
PINS = [Requirement(line) for line in re.findall(r"^(\w.*) \\$", (ROOT / "requirements.lock").read_text(), re.M)]


@pytest.mark.parametrize(
    ("system", "machine", "release", "embeds"),
    [
        ("linux", "x86_64", "6.1.0-25-amd64", True),
        ("win32", "AMD64", "11", True),
        ("darwin", "arm64", "23.6.0", True),
        ("darwin", "arm64", "25.1.0", True),
        ("darwin", "arm64", "22.6.0", False),
        ("darwin", "x86_64", "24.6.0", False),
    ],
)
def test_no_system_is_asked_for_a_package_that_has_no_wheel_there(system, machine, release, embeds):
    there = {"sys_platform": system, "platform_machine": machine, "platform_release": release}
    pins = {pin.name: pin.specifier for pin in PINS if not pin.marker or pin.marker.evaluate(there)}
    assert ("onnxruntime" in pins) == embeds
    assert str(pins["cryptography"]).startswith("==48.") == ((system, machine) == ("darwin", "x86_64"))


@pytest.mark.parametrize(("minor", "is_supported"), [(10, False), (11, True), (14, True), (15, False)])
def test_an_environment_is_made_only_with_a_python_that_has_the_packages(tmp_path, minor, is_supported):
    python = tmp_path / "python"
    python.write_text(
        f"#!{sys.executable}\nimport sys, types\n"
        f"sys.version_info = types.SimpleNamespace(minor={minor})\nexec(sys.argv[2])\n"
    )
    python.chmod(0o755)
    assert runpy.run_path(ROOT / "cli/bootstrap.py")["_is_supported"](python) == is_supported
