"""keys.json and .env."""

import json
import os
import re
from pathlib import Path

import pytest

from minehive._errors import BadInput
from minehive._inputs.keys import adopt_env_files, model_keys
from minehive._inputs.setting_names import misspelt_settings


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.environ", {"MINEHIVE_HOME": str(tmp_path / "home")})
    return tmp_path


def brain_environment():
    keys = model_keys(adopt_env_files())
    return {
        name: value for name, value in (os.environ | keys).items() if not name.startswith(("MINEHIVE_HOME", "PYTEST"))
    }


def test_keys_json_beats_the_environment_which_beats_env_files(folder, capsys):
    (folder / "keys.json").write_text(json.dumps({"A": "sk-here", "B": "", "C": None}))
    (folder / "home/keys.json").write_text(json.dumps({"A": "sk-home", "B": "sk-home"}))
    os.environ |= dict.fromkeys("ABC", "sk-environment")
    (folder / ".env").write_text("C=sk-dotenv\nD=sk-dotenv\n")
    (folder / "home/.env").write_text("D=sk-home-dotenv\nE=sk-home-dotenv\n")
    assert list(brain_environment().values()) == [
        *("sk-here", "sk-home", "sk-environment", "sk-dotenv", "sk-home-dotenv")
    ]
    assert "sk-" not in capsys.readouterr().err


def test_settings_enter_the_environment_and_keys_do_not(folder):
    os.environ["MINEHIVE_PORT"] = "1"
    text = '\ufeffminehive_port=2\r\nexport COOP_LEVEL = 4 # high\r\nXAI_API_KEY="k"\r\nPYTHONPATH=/elsewhere\r\n'
    (folder / ".env").write_bytes(text.encode())
    assert adopt_env_files() == {"XAI_API_KEY": "k"}
    assert (os.environ["MINEHIVE_PORT"], os.environ["COOP_LEVEL"], "XAI_API_KEY" in os.environ) == ("1", "4", False)


def test_the_env_file_of_compose_changes_no_setting(folder):
    lines = ["MINEHIVE_TOKEN=t", "MINEHIVE_POSTGRES_PASSWORD=p", "MINEHIVE_SERVER=world:25565", "XAI_API_KEY=k"]
    (folder / ".env").write_text("\n".join(lines))
    assert brain_environment() == {"XAI_API_KEY": "k"}


@pytest.mark.parametrize(
    ("file", "content", "keys", "warning"),
    [
        ("keys.json", b'{" openai_api_key ": " sk-1 ", "n": 5}', {"OPENAI_API_KEY": "sk-1"}, '"n" is ignored'),
        ("keys.json", b'{"OPENAI_APIKEY": "sk-1"}', {"OPENAI_APIKEY": "sk-1"}, 'Did you mean "OPENAI_API_KEY"'),
        ("keys.json", b'[{"kty": "sk-1"}]', {}, "not an object"),
        ("keys.json", b'{"XAI_API_KEY": "sk-\\u0000"}', {}, "is ignored"),
        (".env", b"XAI_API_KEY: sk-1\nA=1", {"A": "1"}, "line 1 is ignored"),
        (".env", "XAI_API_KEY=sk-1".encode("utf-16"), {}, "Save it as UTF-8"),
    ],
)
def test_a_slip_draws_a_warning_that_shows_no_key(folder, capsys, file, content, keys, warning):
    (folder / file).write_bytes(content)
    assert brain_environment() == keys
    told = capsys.readouterr().err
    assert warning in told
    assert "sk-" not in told


def test_broken_json_is_refused_without_showing_a_key(folder):
    (folder / "keys.json").write_text('{"XAI_API_KEY": sk-1}')
    with pytest.raises(BadInput, match=r"keys\.json, line 1, column 17") as refusal:
        brain_environment()
    assert "sk-1" not in str(refusal.value)


@pytest.mark.parametrize(
    ("written", "value"),
    [
        (r'"C:\new\tools"', r"C:\new\tools"),
        (r'"C:\\new\\tools"', r"C:\new\tools"),
        (r"C:\new\tools", r"C:\new\tools"),
        (r'"C:\Sam' + "'s" + r"\tools\" # mine", "C:\\Sam's\\tools\\"),
        (r"'\\server\tools'", r"\\server\tools"),
        (r'"{\"language\": \"German\"}"', '{"language": "German"}'),
        (r'"-----BEGIN KEY-----\nabc"', "-----BEGIN KEY-----\nabc"),
    ],
)
def test_a_backslash_in_a_path_is_no_escape(folder, written, value):
    (folder / ".env").write_bytes(f'A={written}\r\nB="b"\r\n'.encode())
    assert adopt_env_files() == {"A": value, "B": "b"}


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("MINEHIVE_OWNER", '"MINEHIVE_OWNERS"'),
        ("MINEHIVE_BLOCKED_ACTION", '"MINEHIVE_BLOCKED_ACTIONS"'),
        ("MINEHIVE_COOP_LEVEL", "docs/cli.md"),
    ],
)
def test_a_setting_that_nothing_reads_is_named(folder, capsys, name, advice):
    (folder / ".env").write_text(f"{name}=hush\nMINEHIVE_JOIN_SECRET_ADA=hush\nMINEHIVE_MODEL=hush")
    adopt_env_files()
    (told,) = capsys.readouterr().err.splitlines()
    assert f"{name} is not a known setting" in told
    assert advice in told
    assert "hush" not in told


def test_every_setting_of_the_manual_is_known():
    manual = " ".join(page.read_text(encoding="utf-8") for page in (Path(__file__).parents[2] / "docs").rglob("*.md"))
    named = set(re.findall(r"\bMINEHIVE_[A-Z_]*[A-Z]\b", manual))
    assert "MINEHIVE_OWNERS" in named
    assert list(misspelt_settings(named)) == [], "Add it to cli/minehive/_inputs/setting_names.py."
