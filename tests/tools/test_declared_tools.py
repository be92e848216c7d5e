import json
from pathlib import Path

import pytest

from minehive._errors import BadInput
from minehive._inputs.settings_file import interpret, load_settings
from minehive._launcher.swarm import service_launches
from minehive._preflight.checks import swarm_options
from minehive_proto.basics import Address
from minehive_tools.settings import Settings

DAY = {"name": "daytime", "description": "Makes it day.", "command": "time set day"}


def test_the_settings_tools_and_the_console_reach_the_registry_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("settings.json").write_text(
        json.dumps({"tools": [DAY | {"asCaller": True, "seconds": None}]}), encoding="utf-8-sig"
    )
    monkeypatch.setenv("MINEHIVE_RCON", "localhost")
    monkeypatch.setenv("MINEHIVE_RCON_PASSWORD", "the-console-password")
    options = swarm_options("localhost", None, [], [], [], load_settings(None), {})
    here = Address(host="127.0.0.1", port=1)
    given = {launch.name: launch.environment for launch in service_launches(options, "token", {}, "url", here, here)}
    assert [name for name in given if "the-console-password" in given[name].values()] == ["tool-registry"]

    for name, value in (given["tool-registry"] | {"MINEHIVE_NATS_URL": "url"}).items():
        monkeypatch.setenv(name, value)
    settings = Settings.model_validate({})
    assert str(settings.console.address) == "localhost:25575"
    assert [(tool.name, tool.as_caller) for tool in settings.tools] == [("daytime", True)]


@pytest.mark.parametrize(
    ("tools", "why"),
    [
        (DAY, "must be a list"),
        ([DAY, DAY | {"name": "day_time"}], "tool 2: an earlier tool"),
        ([DAY | {"name": "Day"}], "lowercase"),
        ([DAY | {"name": "follow_player"}], "built-in"),
        ([DAY | {"command": "time set {when}"}], "no description"),
        ([DAY | {"role": "guest"}], "Only admins"),
        ([DAY | {"colour": "red"}], "colour"),
        ([DAY | {"name": f"day{n}"} for n in range(1000)], "minehive tools add"),
    ],
)
def test_a_slip_in_the_settings_is_named_before_the_start(tools, why):
    with pytest.raises(BadInput, match=why):
        interpret({"tools": tools}, Path("settings.json"))
