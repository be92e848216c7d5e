"""Each mistake gives a short message with cause and fix, a non-zero exit, and starts nothing."""

import json
import socketserver
import threading
from contextlib import contextmanager

import pytest

from tests.cli.user import free_ports, listener

FILES = {
    "comma.json": '\ufeff{\r\n  "name": "Bot1",\r\n}\r\n',
    "name.json": '{"name": "Sir Andy"}',
    "andy.json": '{"name": "Andy"}',
    "tasks.json": '{"make_sticks": {"type": "techtree", "target": "stick"}}',
    "broken.json": '{"make_sticks": {"type": "techtree", "target": "stick", "agent_count": "two"}}',
}


def assert_refused(user, done, code, *words):
    assert done.returncode == code, done.stderr
    assert done.stdout == ""
    assert len(done.stderr.splitlines()) <= 3
    for word in words:
        assert str(word) in done.stderr
    assert not list(user.home.rglob("*.log"))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["run", "3 stone_pikaxe", "--json"], ["stone_pikaxe", "stone_pickaxe", "--model"]),
        (["run", "[/bold] a castle"], ["[/bold] a castle", "MINEHIVE_MODEL"]),
        (["run", "0 stick", "--model", "any"], ["1 or more"]),
        (["run", "stick", "--profile", "comma.json"], ["comma.json, line 2, column 17", "trailing comma"]),
        (["up", "--profile", "name.json"], ["name.json", "'Sir Andy'", "3 to 16 letters"]),
        (["up", "--profile", "andy.json", "--profile", "andy.json"], ["Two bots are called Andy"]),
        (["run", "a", "2", "by", "2", "hut", "at", "0", "-60", "0"], ["at least 3 by 3"]),
        (["goal", "--keep", "256 bread", "--chest", "1,-60"], ["--chest", "three numbers"]),
        (["spawn", "../x"], ["not a Minecraft name"]),
        (["run", "--task", "broken.json"], ["broken.json", "make_sticks", "agent_count", "whole number"]),
        (["run", "--task", "absent.json"], ["absent.json"]),
        (["run", "--task", "tasks.json", "--id", "make_stick"], ["nearest ids are: make_sticks"]),
        (["run", "--task", "tasks.json", "--mode", "individual"], ["needs a model", "Andy", "--model"]),
        (["run", "1 stick", "--repeat", "3"], ["--task"]),
        (["run", "--task", "tasks.json", "--server", "127.0.0.1:1", "--overwrite-world"], ["MINEHIVE_RCON_PASSWORD"]),
        (["run", "stick", "--server", "host:port"], ["--server", "HOST:PORT"]),
    ],
)
def test_bad_input_exits_with_2(user, arguments, words):
    for name, text in FILES.items():
        (user.folder / name).write_bytes(text.encode())
    assert_refused(user, user.run(*arguments), 2, *words)


@pytest.mark.parametrize(
    "setting",
    ["MINEHIVE_PORT", "MINEHIVE_NATS_PORT", "MINEHIVE_POSTGRES_PORT", "MINEHIVE_WORLD_PORT", "MINEHIVE_RCON_PORT"],
)
def test_a_busy_port_is_named_with_its_setting(user, setting):
    with listener() as busy:
        port = busy.getsockname()[1]
        assert_refused(user, user.run("up", **{setting: port}), 2, port, setting, "in use")


@pytest.mark.parametrize(
    ("named_in", "flags"), [(".env", []), (".env", ["--overwrite-world"]), ("settings.json", []), ("--server", [])]
)
def test_a_task_touches_no_server_unless_both_flags_are_typed(user, named_in, flags):
    with listener() as server:
        port = server.getsockname()[1]
        lines = [f"MINEHIVE_RCON=127.0.0.1:{port}", "MINEHIVE_RCON_PASSWORD=secret"]
        if named_in == ".env":
            lines.append(f"MINEHIVE_SERVER=127.0.0.1:{port}")
        elif named_in == "settings.json":
            (user.folder / named_in).write_text(json.dumps({"port": port, "minecraft_version": "auto"}))
        else:
            flags = ["--server", f"127.0.0.1:{port}"]
        (user.folder / ".env").write_text("\n".join(lines))
        (user.folder / "tasks.json").write_text(FILES["tasks.json"])
        assert_refused(user, user.run("run", "--task", "tasks.json", *flags), 2, "--overwrite-world")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_client_command_without_a_swarm_says_how_to_start_one(user):
    assert_refused(user, user.run("ps"), 1, "minehive up")


def test_a_refused_connection_names_host_and_port(user):
    address = f"127.0.0.1:{free_ports(1)[0]}"
    assert_refused(user, user.run("run", "stick", "--server", address), 1, address, "LAN")


@contextmanager
def server_of_version(name, protocol):
    status = json.dumps({"version": {"name": name, "protocol": protocol}, "players": {"max": 1, "online": 0}}).encode()

    class AnswerStatus(socketserver.StreamRequestHandler):
        def handle(self):
            if length := self.rfile.read(1):
                self.rfile.read(length[0] + 2)  # the handshake and the request
                self.wfile.write(bytes([len(status) + 2, 0, len(status)]) + status)

    with socketserver.TCPServer(("127.0.0.1", 0), AnswerStatus) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"127.0.0.1:{server.server_address[1]}"
        server.shutdown()


def test_an_unsupported_server_is_named_with_the_supported_versions(user):
    with server_of_version("1.8.9", 47) as address:
        assert_refused(user, user.run("up", "--server", address), 1, "1.8.9", "supports Minecraft 1.20")


def test_a_version_mismatch_names_both_versions(user):
    with server_of_version("1.21.1", 767) as address:
        done = user.run("run", "stick", "--server", address, MINEHIVE_MINECRAFT_VERSION="1.20.4")
    assert_refused(user, done, 1, "1.21.1", "1.20.4", "MINEHIVE_MINECRAFT_VERSION")
