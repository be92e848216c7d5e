"""`minehive doctor` with no swarm, against stand-ins on loopback."""

import json

from minehive._doctor.machine import check_programs
from minehive._home import Home
from minehive._launcher import programs
from tests.cli.test_bad_input import server_of_version
from tests.cli.user import free_ports, listener
from tests.support.scripted_model import scripted_model

KEY = "sk-not-for-any-screen"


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


def test_a_sound_set_up_costs_one_small_call_and_leaves_nothing_behind(user):
    with scripted_model() as model, server_of_version("Paper", 767) as server:
        model.replies.append("OK")
        first = profile(user, "Ada", model=model.spec | {"params": {"max_tokens": 9000}})
        second = profile(user, "Bob", model=model.spec | {"model": "other"})
        told = examined(user, first, second, "--server", server, GROQ_API_KEY=KEY)
    [request] = model.requests
    assert request["max_tokens"] == 16
    assert "one call" in told("model", "ok") and "other" in told("model", "skipped")
    assert "1.21.1" in told("server", "ok")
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
