import json
import tomllib
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from minehive._export.source import BUILT_FROM, of_checkout

ROOT = Path(__file__).parents[2]


def test_the_wheel_holds_the_javascript_the_data_and_the_migrations(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        held = set(archive.namelist())
        if checkout := of_checkout(ROOT):
            assert json.loads(archive.read(f"minehive/_export/{BUILT_FROM}"))["commit"] == checkout["commit"]
    packages = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"]["wheel"]
    wanted = {
        file.relative_to((ROOT / package).parent).as_posix()
        for package in packages["packages"]
        for file in (ROOT / package).rglob("*")
        if file.is_file() and file.suffix != ".pyc"
    }
    assert wanted | {"minehive_npm/package.json", "minehive_npm/package-lock.json"} <= held
    shipped = {f"minehive_profiles/{file.name}" for file in (ROOT / "profiles/defaults").iterdir()}
    assert "minehive_profiles/_default.json" in shipped
    assert shipped <= held
    for kind in (".js", ".json", "/migrations/"):
        assert any(kind in name for name in wanted)
