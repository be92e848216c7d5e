"""The client's public names, how it finds the swarm, and how it reads and waits."""

import asyncio
import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sse_starlette import ServerSentEvent

import minehive
from minehive import InvalidRequest, Unavailable
from minehive._client.events import numbered_messages
from minehive._client.link import locate
from minehive._client.outages import poll
from minehive._home.home import Home
from tests.support.manual import ROOT, code_blocks
from tests.support.virtual_time import run_virtually


def test_every_public_name_is_in_the_manual():
    page = (ROOT / "docs" / "client.md").read_text(encoding="utf-8")
    methods = [name for kind in (minehive.Swarm, minehive.Provider) for name in vars(kind) if name[0] != "_"]
    assert [name for name in (*dir(minehive), *methods) if name not in page] == []
    assert all(getattr(minehive, name) for name in minehive.__all__)


def test_the_first_examples_are_short():
    first, _, provider, _ = code_blocks("client.md", "python")
    assert len(first.splitlines()) < 10
    assert len(provider.splitlines()) == 5


def test_the_command_and_the_gateway_start_without_the_client_or_the_sdk():
    code = "import sys, minehive._commands.app, minehive_gateway.__main__"
    code += "; print(*{'mcp', 'minehive._client'} & {*sys.modules})"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"


def test_the_swarm_is_found_as_the_command_finds_it(tmp_path, monkeypatch):
    for name in ("MINEHIVE_HOME", "MINEHIVE_URL", "MINEHIVE_TOKEN"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    home = Home(str(tmp_path / "home"))
    (tmp_path / ".env").write_text(f"MINEHIVE_HOME='{home.folder}'\n")
    with pytest.raises(Unavailable, match="minehive up"):
        locate(None, None)
    with home.claim():
        home.record_url("http://127.0.0.1:1")
        home.token_file.write_text("kept\n")
        assert locate(None, None) == ("http://127.0.0.1:1", "kept")
        (home.folder / ".env").write_text("MINEHIVE_TOKEN=written\n")
        assert locate("HTTP://127.0.0.1:2/", None) == ("HTTP://127.0.0.1:2", "written")
        monkeypatch.setenv("MINEHIVE_TOKEN", "set")
        assert (locate(None, None)[1], locate(None, "given")[1]) == ("set", "given")
    assert "MINEHIVE_HOME" not in os.environ
    for url, token in (("localhost:8765", "a"), ("http://127.0.0.1:1", "a\nb"), ("http://127.0.0.1:99999", "a")):
        with pytest.raises(InvalidRequest):
            locate(url, token)


@settings(max_examples=50)
@given(st.lists(st.text("a: \u2028\x85é").map(lambda text: f'"{text}"')), st.integers(1, 40))
def test_events_are_read_however_the_stream_is_cut(texts, size):
    ping = ServerSentEvent(comment="ping").encode()
    stream = b"".join(ServerSentEvent(text, event="e", id=str(n)).encode() + ping for n, text in enumerate(texts))

    async def chunks():
        for start in range(0, len(stream), size):
            yield stream[start : start + size]

    async def read():
        return [(number, data.decode()) async for number, data in numbered_messages(chunks())]

    assert asyncio.run(read()) == list(enumerate(texts))


@pytest.mark.parametrize(("away", "outlasts"), [(50, True), (70, False)])
def test_a_wait_outlasts_outages_of_a_minute(away, outlasts):
    async def ask():
        now = asyncio.get_running_loop().time()
        if now % 100 < away:
            raise Unavailable("away")
        return now

    async def wait():
        try:
            return await poll(ask, until=lambda now: now > 300) > 300
        except Unavailable:
            return False

    assert run_virtually(wait()) is outlasts
