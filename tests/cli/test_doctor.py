"""`minehive doctor` with no swarm, against stand-ins on loopback."""

import json

import pytest

from minehive._doctor.bots import check_body
from minehive._doctor.machine import check_programs
from minehive._home.home import Home
from minehive._inputs.team import Bot
from minehive._launcher.swarm import Options
from minehive._processes import programs
from minehive_proto.basics import Address
from tests.cli.test_bad_input import server_of_version
from tests.cli.user import free_ports, listener
from tests.support.login_scenes import login_scenes
from tests.support.scripted_model import scripted_model

KEY = "sk-not-for-any-screen"


@pytest.fixture(scope="module")
def scenes():
    with login_scenes() as scenes:
        yield scenes


def examined(user, *arguments, **settings):
    done = user.run("doctor", "--json", *arguments, **settings)
    assert KEY not in done.stdout + done.stderr
    findings = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == any(each["status"] == "broken" for each in findings)
    return lambda check, status: " ".join(
        each["text"] for each in findings if (each["check"], each["status"]) == (check, status)
    )


def profile(user, name, **keys):
    (user.folder / f"{name}.json").write_text(json.dumps({"name": name} | keys))
    return f"--profile={name}.json"


def test_a_sound_set_up_costs_one_small_call_and_leaves_nothing_behind(user, scenes):
    with scripted_model() as model:
        model.replies.append("OK")
        first = profile(user, "Ada", model=model.spec | {"params": {"max_tokens": 9000}})
        second = profile(user, "Bob", model=model.spec | {"model": "other"})
        told = examined(user, first, second, "--server", scenes.address("open"), GROQ_API_KEY=KEY)
    [request] = model.requests
    assert request["max_tokens"] == 16
    assert "one call" in told("model", "ok") and "other" in told("model", "skipped")
    assert "1.21.4" in told("server", "ok")
    assert told("body", "ok") and "minehive_check logged in" in told("login", "ok")
    assert scenes.told("name", scene="open") == ["minehive_check"]
    assert "GROQ_API_KEY" in told("keys", "ok")
    assert all(name in told("programs", "ok") for name in ("Node.js", "PostgreSQL", "nats-server", "libraries"))
    assert not user.home.exists()


def test_every_fault_is_found_in_one_go_and_has_its_fix(user):
    with scripted_model() as model, server_of_version("1.8.9", 47) as server, listener() as busy:
        model.replies.append((401, f"Incorrect API key provided: {KEY}"))
        told = examined(
            user,
            profile(user, "Ada", model=model.spec | {"params": {"api_key": KEY}}, code_model="anthropic/claude-x"),
            *("--server", server, "--port", busy.getsockname()[1]),
            MINEHIVE_RCON=f"127.0.0.1:{free_ports(1)[0]}",
            MINEHIVE_RCON_PASSWORD=KEY,
        )
    assert "--port or MINEHIVE_PORT" in told("ports", "broken")
    assert "supports Minecraft 1.20" in told("server", "broken")
    assert "enable-rcon" in told("rcon", "broken")
    assert "refused the key" in told("model", "broken") and "Set ANTHROPIC_API_KEY" in told("model", "broken")


def test_a_bad_profile_is_a_finding(user):
    assert "3 to 16 letters" in examined(user, profile(user, "A"))("settings", "broken")


def test_missing_programs_are_named_and_not_installed(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(programs, "cache_folder", lambda: tmp_path / "cache")
    node, libraries, *_ = check_programs(Home(str(tmp_path / "home")))
    assert (node.status, libraries.status) == ("warning", "warning")
    assert "minehive up" in node.text
    assert not list(tmp_path.iterdir())


def body_findings(monkeypatch, tmp_path, server=None, bots=()):
    monkeypatch.setenv("MINEHIVE_HOME", str(tmp_path))
    options = Options(server=server and Address.parse(server), model="", owners=[])
    return [(each.check, each.status, each.text) for each in check_body(options, bots, may_log_in=True)]


@pytest.mark.parametrize(
    ("scene", "status", "words"),
    [("proxy", "ok", "Minecraft 1.21.4"), ("whitelist", "warning", "whitelist"), ("forge", "broken", "mods create")],
)
def test_the_login_shows_what_a_ping_cannot(monkeypatch, tmp_path, scenes, scene, status, words):
    _, login = body_findings(monkeypatch, tmp_path, scenes.address(scene), [Bot("MineHive_Check")])
    assert login[:2] == ("login", status) and words in login[2]
    assert set(scenes.told("name", scene=scene)) == {"minehive_check1"}


def test_a_missing_secret_is_found_and_no_join_command_is_sent(monkeypatch, tmp_path, scenes):
    ada = Bot("Ada", {"join_commands": ["/login ${MINEHIVE_JOIN_SECRET_ADA}"]})
    _, secret, login = body_findings(monkeypatch, tmp_path, scenes.address("authme"), [ada])
    assert secret[1] == "broken" and "MINEHIVE_JOIN_SECRET_ADA" in secret[2]
    assert login[1] == "ok" and "password" in login[2]
    assert scenes.told("command") == []


def test_packages_that_the_body_loads_late_are_missed_at_once(monkeypatch, tmp_path):
    missing = ("mineflayer-collectblock", "quickjs-emscripten")
    (modules := tmp_path / "node_modules").mkdir()
    for package in programs.find_node_modules().iterdir():
        if package.name not in missing:
            (modules / package.name).symlink_to(package)
    monkeypatch.setattr(programs, "find_node_modules", lambda: modules)
    [(check, status, text)] = body_findings(monkeypatch, tmp_path)
    assert (check, status) == ("body", "broken")
    assert all(name in text for name in (*missing, f"Delete {tmp_path}"))
