"""One swarm's life under `minehive up`. A start takes many seconds, so this is one story."""

import json
import re
import stat

import httpx
import psutil
import pytest

from tests.cli.user import eventually, free_ports, is_alive

PORT_SETTINGS = [f"MINEHIVE_{part}PORT" for part in ("", "NATS_", "POSTGRES_", "WORLD_", "RCON_")]
KEY = "key-of-a-provider"


@pytest.mark.timeout(600)
def test_a_swarm_takes_orders_heals_and_comes_back(user):
    ports = dict(zip(PORT_SETTINGS, free_ports(5), strict=True))
    up = user.start("up", "--bots", 2, ODDLY_NAMED_CREDENTIAL=KEY, **ports)
    up.wait_for("Online: Andy, Jill")
    assert listening_ports(up) == set(ports.values())
    secrets_stay_where_they_are_needed(user, up)

    second = user.run("up")
    assert second.returncode == 1
    assert "already running" in second.stderr

    takes_orders(user)
    tells_how_it_was_started(user)
    scales(user, up)

    runtime = up.service("minehive_runtime")
    family = runtime.children(recursive=True)
    runtime.kill()
    up.wait_for("runtime-1 stopped and restarts")
    eventually(lambda: user.run("say", "Zed", "!inventory").returncode == 0)
    assert not any(map(is_alive, family))

    family = up.descendants()
    up.process.kill()
    again = user.start("up", **ports)
    assert sorted(again.wait_for("Online: (.*)\n")[1].split(", ")) == ["Andy", "Zed"]
    assert not any(map(is_alive, family))
    assert user.run("roles").stdout == "Steve admin\n"

    family = again.descendants()
    again.process.terminate()
    assert again.process.wait() == 0
    eventually(lambda: not any(map(is_alive, family)), seconds=5)
    assert "minehive up" in user.run("ps").stderr


def tells_how_it_was_started(user):
    assert user.run("export", "record").returncode == 0
    run = json.loads((user.folder / "record" / "run.json").read_text())
    assert isinstance(run["seed"], int) and run["arguments"][0] == "up" and run["versions"]["minehive"]


def listening_ports(up):
    connections = [found for process in up.descendants() if is_alive(process) for found in process.net_connections()]
    listening = [found.laddr for found in connections if found.status == psutil.CONN_LISTEN]
    assert {address.ip for address in listening} == {"127.0.0.1"}
    return {address.port for address in listening}


def secrets_stay_where_they_are_needed(user, up):
    token_file = user.home / "token"
    assert stat.S_IMODE(token_file.stat().st_mode) == 0o600
    assert str(token_file) in up.output
    for printed in (up.output, user.run("dashboard").stdout):
        url, code = re.search(r"(http\S+)/#code=(\S+)", printed).groups()
        signed_in = httpx.post(f"{url}/dashboard/sign-in", headers={"Sign-In-Code": code}, trust_env=False)
        assert signed_in.is_success and token_file.read_text().strip() not in signed_in.text
    secrets = {"key": KEY, "token": token_file.read_text(), "database": (user.home / "postgres/password").read_text()}
    secrets["secrets key"] = (user.home / "secrets.key").read_text().strip()
    assert stat.S_IMODE((user.home / "secrets.key").stat().st_mode) == 0o600
    allowed = {
        "gateway": {"token", "database", "secrets key"},
        "coop": {"database"},
        "brain": {"key", "database"},
        "runtime": set(),
    }
    allowed["reputation"] = {"database"}
    for service, names in allowed.items():
        environment = str(up.service(f"minehive_{service}").environ())
        assert {name for name, secret in secrets.items() if secret in environment} == names
    written = up.output + "".join(log.read_text() for log in user.home.rglob("*.log"))
    assert not [name for name, secret in secrets.items() if secret in written]


def takes_orders(user):
    assert user.run("spawn", "Zed").stdout == "Online: Zed\n"
    assert user.run("spawn", "Zed").returncode == 2
    assert user.run("stop", "Jill").returncode == 0
    assert sorted(re.findall(r"(\w+) +online", user.run("ps").stdout)) == ["Andy", "Zed"]
    assert user.run("say", "Andy", "!noSuchCommand").returncode != 0
    unanswered = user.run("say", "Andy", "hello")
    assert unanswered.returncode != 0
    assert "No model is set" in unanswered.stdout + unanswered.stderr
    assert "holds 1 dirt" in user.run("goal", "1 dirt").stdout
    assert user.run("roles", "Steve", "admin").stdout == "Steve admin\n"
    assert "MINEHIVE_TOKEN" in user.run("ps", MINEHIVE_TOKEN="not-the-token-of-this-swarm").stderr


def scales(user, up):
    before = set(up.descendants())
    assert user.run("scale", 2).stdout == "2 runtimes are running.\n"
    added = [process for process in set(up.descendants()) - before if is_alive(process)]
    assert any("minehive_runtime" in process.cmdline() for process in added)
    assert user.run("scale", 1).stdout == "1 runtime is running.\n"
    eventually(lambda: not any(map(is_alive, added)), seconds=5)
    assert "restarts" not in up.output
