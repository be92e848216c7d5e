"""The launcher's parts, each against real processes or sockets."""

import json
import os
import signal
import socket
import struct
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest

from minehive._errors import Problem
from minehive._processes import programs as provider
from minehive._processes.environment import without_secrets
from minehive._processes.forks import Forks
from minehive._processes.ports import Ports
from minehive._processes.process import Launch, Process, python_service
from minehive._servers.postgres import Postgres
from minehive._servers.rcon import Rcon, RconLogin
from minehive_proto.basics import Address
from tests.cli.user import eventually, free_ports, is_alive, listener
from tests.support.infrastructure import infrastructure

STUBBORN_FAMILY = """
import signal, subprocess, sys, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"])
print("ready", flush=True)
time.sleep(300)
"""


SELF_PORTRAIT = """
import atexit, json, os, sys
atexit.register(print, json.dumps([dict(os.environ), os.getcwd(), "sqlalchemy" in sys.modules]))
sys.exit(3)
"""
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only there are services forked")


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    """Starts a module as a service, through a fork server whose launcher has a secret."""
    folder = tmp_path_factory.mktemp("modules")
    (folder / "family.py").write_text(STUBBORN_FAMILY)
    (folder / "portrait.py").write_text(SELF_PORTRAIT)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(folder))
        patch.setenv("MINEHIVE_TOKEN", "the launcher's")
        usual, server = without_secrets(os.environ), Forks()

    def start(module, logs, forks=server, **settings):
        return Process(Launch(module, python_service(module), usual | settings, logs, grace_seconds=0.1), logs, forks)

    with closing(server):
        yield start


def portrait_by(process):
    process.wait()
    assert process.status == 3
    return json.loads(process.last_lines()[0])


@on_linux
def test_a_fork_has_the_libraries_and_is_otherwise_what_a_plain_start_is(service, tmp_path):
    *plain, has_libraries = portrait_by(service("portrait", tmp_path, forks=None, MINEHIVE_X="één"))
    assert not has_libraries
    portrait_by(service("portrait", tmp_path, MINEHIVE_SECRETS_KEY="another service's"))
    environment, *rest = portrait_by(service("portrait", tmp_path, MINEHIVE_X="één"))
    plain[0].pop("LC_CTYPE", None)  # Python may add it as it starts
    environment.pop("LC_CTYPE", None)
    assert [environment, *rest] == [*plain, True]


@on_linux
def test_a_service_starts_in_the_plain_way_where_a_fork_would_not_do(service, tmp_path):
    assert not portrait_by(service("portrait", tmp_path, PYTHONHASHSEED="1"))[2]
    with closing(Forks()) as forks:
        forks.server.kill()
        process = Process(Launch("x", python_service("this"), without_secrets(os.environ)), tmp_path, forks)
        process.wait()
    assert process.status == 0


@pytest.mark.parametrize("start", ["plain", "fork"])
@pytest.mark.parametrize("ending", ["asked", "program killed", "warden killed"])
def test_nothing_outlives_a_process(service, tmp_path, ending, start):
    process = service("family", tmp_path) if start == "fork" else service("family", tmp_path, forks=None)
    eventually(process.last_lines)
    program, grandchild = psutil.Process(process.pid).children(recursive=True)
    if ending == "asked":
        process.ask_to_stop()
    else:
        os.kill(program.pid if ending == "program killed" else process.pid, signal.SIGKILL)
    process.wait()
    eventually(lambda: not is_alive(program) and not is_alive(grandchild))


def test_a_process_that_fails_at_start_is_reported_with_cause_and_log(user):
    broken = user.folder / "nats-server"
    broken.write_text('#!/bin/sh\n[ "$1" = --version ] && echo v2.10.0 && exit\necho the disk is full\nexit 3\n')
    broken.chmod(0o755)
    done = user.run("run", "stick", PATH=f"{user.folder}{os.pathsep}{os.environ['PATH']}")
    assert done.returncode == 1
    assert "the disk is full" in done.stderr
    assert str(next(user.home.rglob("nats.log"))) in done.stderr


def test_two_launchers_never_pick_the_same_port():
    [usual] = free_ports(1)
    with Ports() as first, Ports() as second:
        assert first.take(None, "X", preferred=usual) == usual
        assert second.take(None, "X", preferred=usual) != usual


def test_an_install_happens_once_and_an_interrupted_one_does_not_count(tmp_path, monkeypatch):
    monkeypatch.setattr(provider, "cache_folder", lambda: tmp_path)
    installs = []

    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        provider.installed("tool", "a tool", interrupted)
    umask = os.umask(0o022)
    with ThreadPoolExecutor(4) as pool:
        folders = set(pool.map(lambda _: provider.installed("tool", "a tool", installs.append), range(4)))
    os.umask(umask)
    assert installs == list(folders) == [tmp_path / "tool"]
    assert not (tmp_path / "tool" / "half").exists()


def test_a_database_is_reopened_by_the_version_that_made_it(tmp_path, monkeypatch):
    with infrastructure(tmp_path) as first:
        major = Postgres.major_version(tmp_path)
    newer = tmp_path / "newer"
    newer.mkdir()
    for tool in ("postgres", "initdb", "pg_isready"):
        (newer / tool).write_text(f"#!/bin/sh\necho {major + 1}.0\n")
        (newer / tool).chmod(0o755)
    monkeypatch.setenv("PATH", f"{newer}{os.pathsep}{os.environ['PATH']}")
    with infrastructure(tmp_path) as second:
        assert second.programs.postgres == first.programs.postgres
    monkeypatch.setattr(provider, "unprivileged_account", dict)
    assert provider.provide_postgres(None) == newer
    assert provider.provide_postgres(major) == first.programs.postgres


def serve_like_vanilla(server: socket.socket, reply: str):
    connection, _ = server.accept()
    with connection:
        while frame := connection.recv(1460):
            length, frame_id, kind = struct.unpack_from("<iii", frame)
            assert length == len(frame) - 4
            text = {3: "", 2: reply}.get(kind, "Unknown request 64")
            if kind == 3 and frame[12:-2] != b"right":
                frame_id = -1
            for start in range(0, len(text) or 1, 4096):
                body = struct.pack("<ii", frame_id, 0) + text[start : start + 4096].encode() + b"\0\0"
                connection.sendall(struct.pack("<i", len(body)) + body)


def log_in(server, password, reply=""):
    threading.Thread(target=serve_like_vanilla, args=(server, reply), daemon=True).start()
    return Rcon(RconLogin(Address(host="127.0.0.1", port=server.getsockname()[1]), password))


@pytest.mark.parametrize("characters", [0, 4095, 4096, 8192, 9000])
def test_the_console_joins_a_split_reply(characters):
    reply = "\u00e9" * characters
    with listener() as server, closing(log_in(server, "right", reply)) as console:
        assert [console.run("list"), console.run("list")] == [reply, reply]


def test_a_wrong_console_password_names_its_setting():
    with listener() as server, pytest.raises(Problem, match="MINEHIVE_RCON_PASSWORD"):
        log_in(server, "wrong")
