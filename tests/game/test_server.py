import socket

import pytest

from minehive_game import server
from minehive_game.server import ServerProblem, probe
from minehive_proto.basics import Address
from tests.game.status_server import listening, status_server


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


@pytest.mark.parametrize(("protocol", "name"), [(762, "1.19.4"), (776, "26.2"), (9999, "Future\nserver")])
async def test_an_unsupported_server_is_named_beside_what_we_support(protocol, name):
    async with status_server(protocol, name) as address:
        problem = await problem_at(address)
    assert problem.permanent
    assert name.split()[0] in str(problem)
    assert "1.20 to 26.1" in str(problem)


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
    monkeypatch.setattr(server, "TIMEOUT_SECONDS", 0.2)
    async with listening(lambda reader, _: reader.read()) as address:
        assert "within 0.2 s" in str(await problem_at(address))
