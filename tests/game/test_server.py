import json
import socket

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minehive_game.servers import finding
from minehive_game.servers.finding import ServerProblem, find_server, probe
from minehive_game.servers.status import read_status
from minehive_proto.basics import Address
from tests.game.name_server import name_server
from tests.game.status_server import listening, status_server

NEWER_WAYS = ("ViaBackwards", "ViaProxy", "launcher")


async def problem_at(address, wanted="auto"):
    with pytest.raises(ServerProblem) as caught:
        await probe(address, wanted)
    assert "\n" not in str(caught.value)
    return caught.value


@pytest.mark.parametrize(
    ("protocol", "name", "version"),
    [(769, "Paper 1.21.4", "1.21.4"), (763, "1.20", "1.20.1"), (767, "Velocity 1.7.2-26.2", "1.21.1")],
)
async def test_the_protocol_number_decides(protocol, name, version):
    async with status_server(protocol, name) as address:
        assert await probe(address) == version


async def test_localhost_finds_a_server_on_ipv4_only():
    async with status_server() as address:
        assert await probe(Address(host="localhost", port=address.port)) == "1.21.4"


async def test_a_wanted_version_with_the_same_protocol_is_accepted():
    async with status_server(772, "1.21.8") as address:
        assert await probe(address, " 1.21.7 ") == "1.21.8"


async def test_a_proxy_gives_the_wanted_version():
    async with status_server(None, "Velocity") as address:
        assert await probe(address, "1.20.4") == "1.20.4"


async def test_a_mismatch_names_both_versions_and_the_setting():
    async with status_server(767, "1.21.1") as address:
        problem = await problem_at(address, "1.20.4")
    assert problem.permanent
    assert all(word in str(problem) for word in ("1.21.1", "1.20.4", "MINEHIVE_MINECRAFT_VERSION"))


async def test_a_wanted_version_that_is_unsupported_names_the_setting():
    async with status_server() as address:
        problem = await problem_at(address, "1.8.9")
    assert problem.permanent
    assert "MINEHIVE_MINECRAFT_VERSION" in str(problem)


@pytest.mark.parametrize(
    ("protocol", "name", "ways"),
    [(762, "1.19.4", ["Update"]), (776, "26.2", NEWER_WAYS), (777, "Paper 26.3", NEWER_WAYS)],
)
async def test_an_unsupported_server_is_named_with_the_ways_in(protocol, name, ways):
    async with status_server(protocol, name) as address:
        problem = await problem_at(address)
    assert problem.permanent
    assert all(words in str(problem) for words in (f"runs {name.split()[-1]}", "1.20 to 26.1", *ways))


async def test_a_version_that_nobody_knows_yet_gets_the_ways_in_too():
    async with status_server(9999, "Future\nserver") as address:
        problem = await problem_at(address)
    assert all(words in str(problem) for words in ("Future server", "1.20 to 26.1", *NEWER_WAYS))


@pytest.mark.parametrize("protocol", [-1, 0, 1, 47, 9999])
async def test_a_hosts_placeholder_is_quoted_and_is_worth_another_try(protocol):
    description = {"text": "This server is ", "extra": [{"text": "§casleep"}]}
    body = json.dumps({"version": {"name": "§4● Offline", "protocol": protocol}, "description": description})
    async with status_server(body=body.encode()) as address:
        problem = await problem_at(address)
    assert not problem.permanent
    assert "'● Offline'" in str(problem) and "This server is asleep" in str(problem)


@pytest.mark.parametrize(
    "rest", [{}, {"players": None}, {"players": {"sample": [{}]}}, {"description": 7}, {"forgeData": {"d": "x"}}]
)
async def test_a_status_needs_nothing_but_the_protocol_number(rest):
    async with status_server(body=json.dumps({"version": {"protocol": 772}} | rest).encode()) as address:
        assert await probe(address) == "1.21.8"


KEYS = st.sampled_from(
    ["max", "online", "sample", "name", "text", "extra", "d", "mods", "modList", "modId", "modmarker"]
)
JSON = st.recursive(
    st.none() | st.integers() | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.dictionaries(st.sampled_from(["players", "description", "forgeData", "modinfo", "isModded"]), JSON), JSON)
def test_whatever_else_a_status_holds_becomes_short_lines(rest, name):
    status = read_status({"version": {"protocol": 769, "name": name}} | rest)
    assert status.protocol == 769
    for text in (status.name, status.description, *status.players, *status.mods):
        assert len(text.encode()) <= 320 and "§" not in text and len(text.splitlines()) <= 1


def test_a_status_shows_mods_and_a_lan_world():
    def status(**rest):
        return read_status({"version": {"protocol": 763}} | rest)

    mods = [{"modId": name, "modmarker": "1"} for name in ("forge", "create")]
    assert status(forgeData={"mods": mods}).mods == ("create",)
    assert status(isModded=True).is_modded
    assert not status(modinfo={"type": "FML", "modList": []}).is_modded
    assert status(players={"max": 8}, description="Steve - New World").is_lan
    assert not status(players={"max": 8}, description="A Minecraft Server").is_lan


async def test_an_srv_record_leads_to_the_server(monkeypatch):
    async with status_server() as real, name_server(monkeypatch) as (records, _):
        records["_minecraft._tcp.play.example.test."] = f"0 0 {real.port} localhost."
        found = await find_server(Address.parse("play.example.test"))
    assert (str(found.address), str(found.route)) == ("play.example.test:25565", f"localhost:{real.port}")
    assert found.version == "1.21.4"


async def test_a_dead_end_behind_an_srv_record_is_named(monkeypatch):
    async with name_server(monkeypatch) as (records, _):
        with socket.socket() as reserved:
            reserved.bind(("127.0.0.1", 0))
            port = reserved.getsockname()[1]
            records["_minecraft._tcp.play.example.test."] = f"0 0 {port} localhost."
            problem = await problem_at(Address.parse("play.example.test"))
    assert f"play.example.test:25565 (which leads to localhost:{port})" in str(problem)


@pytest.mark.parametrize(
    ("typed", "record", "is_asked"),
    [
        ("play.example.test", None, True),
        ("play.example.test", "0 0 0 .", True),
        ("play.example.test:25570", "0 0 1 localhost.", False),
        ("127.0.0.1", None, False),
        ("world", None, False),
    ],
)
async def test_without_a_record_that_applies_the_address_stands(monkeypatch, typed, record, is_asked):
    async with name_server(monkeypatch) as (records, questions):
        records["_minecraft._tcp.play.example.test."] = record
        assert await finding._route_to(Address.parse(typed)) == Address.parse(typed)
    assert bool(questions) == is_asked


async def test_a_closed_port_names_the_address_and_lan_ports():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = Address(host="127.0.0.1", port=reserved.getsockname()[1])
        problem = await problem_at(address)
    assert not problem.permanent
    assert str(address) in str(problem)
    assert "LAN" in str(problem)


@pytest.mark.parametrize("reply", [b"", b"HTTP/1.1 400 Bad Request\r\n\r\n", b"\xff" * 64])
async def test_another_program_is_not_taken_for_a_server(reply):
    async def talk(reader, writer):
        await reader.read(1)
        writer.write(reply)

    async with listening(talk) as address:
        assert "does not answer like a Minecraft" in str(await problem_at(address))


@pytest.mark.parametrize(
    "body",
    [b"", b"[]", b"{}", b"\xff", b'{"players": {"max": 1, "online": 0}, "version": {"name": 1, "protocol": "x"}}'],
)
async def test_a_broken_status_is_reported(body):
    async with status_server(body=body) as address:
        assert "does not answer like a Minecraft" in str(await problem_at(address))


async def test_a_silent_listener_times_out(monkeypatch):
    monkeypatch.setattr(finding, "TIMEOUT_SECONDS", 0.2)
    async with listening(lambda reader, _: reader.read()) as address:
        assert "within 0.2 s" in str(await problem_at(address))
