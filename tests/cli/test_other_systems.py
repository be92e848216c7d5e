"""What other systems and the container image ask of the launcher, as far as Linux can play their part."""

import asyncio
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import asyncpg
import psutil
import pytest

from minehive._errors import Problem
from minehive._processes import installers, windows
from minehive._processes import programs as provider
from minehive._processes.environment import with_model_keys, without_secrets
from minehive._processes.supervisor import Supervisor
from minehive._servers.initdb_files import share_folder
from minehive._servers.postgres import Postgres
from tests.cli.user import eventually, free_ports, is_alive

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux plays the other systems")

SERVICE = """
import asyncio, signal
signal.SIGBREAK = signal.SIGUSR1
from minehive_service.runner import ServiceSettings, run_service

async def serve(_):
    try:
        print("ready", flush=True)
        await asyncio.Event().wait()
    finally:
        print("cleared up")

run_service(serve, ServiceSettings)
"""
BRIDGE = """
import javascript
javascript.globalThis.console.error("\\N{PICK}")
assert javascript.globalThis.Math.max(1, 2) == 2
"""


def ask(postgres, query):
    async def fetch():
        connection = await asyncpg.connect(postgres.url)
        try:
            return await connection.fetchval(query)
        finally:
            await connection.close()

    return asyncio.run(fetch())


def test_a_service_clears_up_on_ctrl_break():
    environment = os.environ | {"MINEHIVE_NATS_URL": "unused"}
    with subprocess.Popen(
        [sys.executable, "-c", SERVICE], env=environment, stdout=subprocess.PIPE, text=True
    ) as service:
        assert service.stdout.readline() == "ready\n"
        service.send_signal(signal.SIGUSR1)
        assert (service.stdout.read(), service.wait()) == ("cleared up\n", 0)


@pytest.mark.parametrize("allowed", [with_model_keys, without_secrets])
def test_the_bridge_outlives_a_character_that_the_code_page_lacks(programs, allowed):
    narrow = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "cp1252"}
    environment = allowed(narrow) | programs.node_settings()
    done = subprocess.run([sys.executable, "-c", BRIDGE], env=environment, capture_output=True, timeout=120)
    assert done.returncode == 0 and "\N{PICK}" in done.stdout.decode()


def test_postgres_starts_from_a_folder_whose_name_is_in_a_legacy_code_page(programs, tmp_path):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)

        def moved(path):
            target = Path(folder, os.fsdecode("Jörg".encode("cp1252")), *path.parts[1:])
            target.parent.mkdir(parents=True, exist_ok=True)
            return target

        for tool in ("initdb", "postgres", "pg_isready"):
            shutil.copy(programs.postgres / tool, moved(programs.postgres / tool))
        for needed in (share_folder(programs.postgres), programs.postgres.parent / "lib"):
            moved(needed).symlink_to(needed)
        assert share_folder(moved(programs.postgres)) == moved(share_folder(programs.postgres))
        with Supervisor(tmp_path, tmp_path / "logs") as supervisor:
            postgres = Postgres(tmp_path, *free_ports(1))
            postgres.start(supervisor, moved(programs.postgres), durable=False)
            assert ask(postgres, "show server_encoding") == "UTF8"


def test_an_administrators_postgres_runs_through_pg_ctl_and_is_watched_and_stopped(programs, tmp_path, monkeypatch):
    monkeypatch.setattr(windows, "is_administrator", lambda: True)

    def started(supervisor):
        postgres = Postgres(tmp_path, *free_ports(1))
        postgres.start(supervisor, programs.postgres, durable=False)
        eventually(lambda: "server started" in (tmp_path / "logs/postgres.log").read_text())
        return psutil.Process(int(ask(postgres, "select pg_read_file('postmaster.pid')").split()[0]))

    with Supervisor(tmp_path, tmp_path / "logs") as supervisor:
        server = started(supervisor)
    eventually(lambda: not is_alive(server))
    with Supervisor(tmp_path, tmp_path / "logs") as supervisor:
        started(supervisor).send_signal(signal.SIGINT)
        eventually(lambda: not supervisor.named("postgres")[0].process.is_running())


def test_the_images_own_node_and_packages_are_used_without_a_download(programs, tmp_path, monkeypatch):
    node = tmp_path / "node"  # with no npm beside it
    node.symlink_to(programs.node)
    monkeypatch.setattr(provider, "installed", lambda name, *_: pytest.fail(f"{name} was downloaded"))
    monkeypatch.setattr(provider, "cache_folder", lambda: tmp_path / "cache")
    for name, value in {"PATH": str(tmp_path), **provider.node_settings(node, programs.node_modules)}.items():
        monkeypatch.setenv(name, value)
    assert (provider.provide_node(), provider.provide_node_modules(node)) == (node, programs.node_modules)


def test_a_mac_that_gets_no_nats_server_is_told_where_else_it_is(tmp_path, monkeypatch):
    def unavailable(spec, _):
        raise Problem(f"conda-forge did not provide {spec}")

    monkeypatch.setattr(installers, "from_conda_forge", unavailable)
    monkeypatch.setattr(provider, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(provider, "find_nats_server", lambda: None)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(Problem, match="brew install nats-server"):
        provider.provide_nats_server()
