"""settings.json, and Mindcraft's settings.js read as data."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minehive._errors import BadInput
from minehive._inputs.settings_file import SettingsFile, interpret, load_settings
from minehive._inputs.settings_js import parse_script
from minehive._launcher.swarm import service_launches
from minehive._preflight.checks import Seeded, has_model, swarm_options
from minehive_proto.basics import Address
from minehive_proto.profiles.profile import Profile
from tests.support.json_server import json_server


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.environ", {"MINEHIVE_HOME": str(tmp_path / "home")})
    return tmp_path


def test_a_script_gives_its_literals_and_names_what_is_computed():
    script = parse_script("""
        import os from 'os'  // const settings = {"port": 1}
        const settings = {
            host: 'example.org', /* "host": "old", */
            "port": process.env.MINECRAFT_PORT || 55916, // it's the LAN port
            "profiles": ((process.env.PROFILES) && JSON.parse(process.env.PROFILES)) || [
                "./andy.json",
                // "./jill.json",
            ],
            "init_message": "See http://example.org, {now}",
            "max_messages": os.totalmem() > 4e9 ? 15 : 12,
            "language": chosen || "de",
            "num_examples": 2,
        }
        if (process.env.MINECRAFT_PORT) { settings.port = process.env.MINECRAFT_PORT; }
        export default settings
        settings.num_examples = 3
    """)
    assert script.values == {
        "host": "example.org",
        "port": 55916,
        "profiles": ["./andy.json"],
        "init_message": "See http://example.org, {now}",
    }
    assert script.computed == ["max_messages", "language", "num_examples"]


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ('export default {"host": "a"\n"port": 1}', "comma is missing after the value of 'host'"),
        ('export default {"profiles": [}', "never end"),
        ("let other = {}", "no `const settings"),
    ],
)
def test_a_broken_script_is_refused(source, advice):
    with pytest.raises(ValueError, match=advice):
        parse_script(source)


plain = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("ab:,", max_size=2), inner, max_size=2),
    max_leaves=5,
)


@given(st.dictionaries(st.text("abc_", min_size=1, max_size=3), plain, max_size=4))
def test_any_json_object_reads_as_itself(settings):
    assert parse_script(f"export default {json.dumps(settings, ensure_ascii=False)}").values == settings


@given(st.text("{}[](),:|?\"'`/*\\\n a1", max_size=20))
def test_any_text_is_read_or_refused(text):
    with suppress(ValueError):
        script = parse_script("export default {" + text)
        assert script.values.keys().isdisjoint(script.computed)


@pytest.mark.parametrize(
    ("entries", "server"),
    [
        ({}, ""),
        ({"port": "55916"}, "127.0.0.1:55916"),
        ({"host": " mc.example "}, "mc.example:25565"),
        ({"host": "mc.example:7"}, "mc.example:7"),
        ({"host": "::1", "port": 7}, "[::1]:7"),
        ({"host": "127.0.0.1", "port": -1}, "lan"),
    ],
)
def test_host_and_port_name_the_server(entries, server):
    assert interpret(entries, Path("settings.json")).server == server


@pytest.mark.parametrize(
    "entries",
    [{"port": 55.916}, {"port": 0}, {"port": 1, "host": "a:2"}, {"minecraft_version": 1.20}, {"profiles": "a.json"}],
)
def test_a_doubtful_value_is_refused(entries):
    with pytest.raises(BadInput, match=next(iter(entries))):
        interpret(entries, Path("settings.json"))


@pytest.mark.parametrize("text", ['{"host": "db", "port": 5432}', '{"profiles": [{"name": "cmd"}]}', "// mine\n{}"])
def test_another_programs_settings_are_not_picked_up(folder, capsys, text):
    (folder / "settings.json").write_text(text)
    assert load_settings(None) == SettingsFile()
    assert "--settings settings.json" in capsys.readouterr().err


def test_a_slip_is_named_in_settings_that_may_be_another_programs(folder, capsys):
    (folder / "settings.json").write_text('{"host": "localhost", "port": 25565,}')
    assert load_settings(None) == SettingsFile()
    assert "trailing comma" in capsys.readouterr().err


def test_an_entry_may_list_several_names():
    written = {"only_chat_with": ["Steve, Alex", " Sam "], "movement": {"never_break": ["Oak Log, glass"]}}
    profile = Profile.model_validate(interpret(written, Path("settings.json")).for_all)
    assert (profile.only_chat_with, profile.movement.never_break) == (["Steve", "Alex", "Sam"], ["oak_log", "glass"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("text", ['{"base_profile": "assistant",}', '{"profiles": ["a.json"],}', '{"coopLevel": 2,}'])
def test_our_settings_with_a_slip_are_refused(folder, text, encoding):
    (folder / "settings.json").write_text(text, encoding=encoding)
    with pytest.raises(BadInput, match="trailing comma"):
        load_settings(None)


def test_flags_beat_the_environment_which_beats_the_file(folder, monkeypatch, capsys):
    written = {"Host": "file", "port": 1, "model": "file", "max_messages": 9, "minecraft_version": "1.21.1"}
    written |= {"allow_insecure_coding": True, "langauge": "de"}
    (folder / "settings.json").write_text(json.dumps(written))
    monkeypatch.setenv("MINECRAFT_PORT", "2")
    monkeypatch.setenv("LOG_ALL", "false")
    file = load_settings(None)
    assert 'Did you mean "language"' in capsys.readouterr().err

    options = swarm_options(None, None, [], [], [], file, {})
    assert (str(options.server), options.version) == ("file:2", "1.21.1")
    assert options.swarm_profile == {"model": "file", "max_messages": 9, "log_all_prompts": False}

    monkeypatch.setenv("MINEHIVE_SERVER", "variable:3")
    assert str(swarm_options(None, None, [], [], [], file, {}).server) == "variable:3"
    options = swarm_options("flag:4", "flag", [], [], [], file, {})
    assert (str(options.server), options.model, options.swarm_profile.get("model")) == ("flag:4", "flag", None)
    options = swarm_options(Seeded(0), None, [], [], [], file, {})
    assert (options.server, options.console, options.seed, options.version) == (None, None, 0, "auto")


@pytest.mark.parametrize(("name", "value"), [("COOP_LEVEL", "6"), ("MINEHIVE_SWARM_PROFILE", "[1]")])
def test_a_bad_variable_is_named(folder, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(BadInput, match=name):
        swarm_options(None, None, [], [], [], SettingsFile(), {})


def test_policies_and_the_mirror_reach_the_services_that_use_them(folder):
    (folder / "mine.py").touch()
    file = interpret({"coop": {"Chat_Mirror": True}}, Path("settings.json"))
    options = swarm_options(None, None, [], [], [Path("mine.py")], file, {})
    here = Address(host="127.0.0.1", port=1)
    given = {launch.name: launch.environment for launch in service_launches(options, "token", {}, "url", here, here)}
    assert given["coop-broker"]["MINEHIVE_CHAT_MIRROR"] == "True"
    assert {given[name]["MINEHIVE_POLICIES"] for name in ("coop-broker", "reputation")} == {str(folder / "mine.py")}
    with pytest.raises(BadInput, match="chat_mirror"):
        interpret({"coop": {"mirror": True}}, Path("settings.json"))


def test_a_running_ollama_counts_as_a_model(folder, monkeypatch):
    options = swarm_options(None, None, [], [], [], SettingsFile(), {})
    with json_server(lambda *_: (200, {"models": []})) as url:
        monkeypatch.setenv("MINEHIVE_OLLAMA_URL", url)
        assert has_model(options, [])
    monkeypatch.setenv("MINEHIVE_OLLAMA_URL", "off")
    assert not has_model(options, [])
