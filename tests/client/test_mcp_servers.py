"""The setting mcpServers, and an MCP server's tools in the registry's terms."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mcp import types

from minehive._client.replies import to_wire
from minehive._errors import BadInput
from minehive._mcp.servers import read_servers
from minehive._mcp.translating import reply_for, tool_names
from minehive_proto.profiles.profile import command_key
from minehive_proto.tools.calls import check_tool_name
from tests.support.manual import code_blocks

FILE = Path("/files/settings.json")
VARIABLES = {"NOTES_KEY": "key-1", "WIKI_KEY": "key-2", "MINEHIVE_TOKEN": "ours", "MINEHIVE_RCON_PASSWORD": "ours"}


def test_the_manuals_example():
    notes, wiki = read_servers(json.loads(code_blocks("mcp.md", "json")[1])["mcpServers"], FILE, VARIABLES)
    assert (notes.env, Path(notes.cwd), notes.role) == ({"NOTES_KEY": "key-1"}, FILE.absolute().parent, None)
    assert (wiki.headers, wiki.role) == ({"Authorization": "Bearer key-2"}, "guest")
    assert "key-" not in repr([notes, wiki])


def test_entries_as_other_clients_write_them(capsys):
    written = {
        "My Files": {"Type": "STDIO", "command": " npx ", "args": [80, "${A:-b}"], "env": {"ON": True}, "timeot": 1},
        "web": {"type": "streamable-http", "url": "https://wiki.invalid/mcp", "env": None, "disabled": False},
        "off": {"disabled": True, "url": "${UNSET}"},
    }
    files, web = read_servers(written, FILE, {})
    assert (files.name, files.command, files.args, files.env) == ("my_files", "npx", ["80", "b"], {"ON": "true"})
    assert web.type == "http"
    assert '"timeot" has no effect' in capsys.readouterr().err


@pytest.mark.parametrize(
    ("written", "advice"),
    [
        ([], "must be like"),
        ({"a": "npx"}, "must be like"),
        ({"a": {}}, 'either "command"'),
        ({"a": {"command": "x", "url": "http://a"}}, 'either "command"'),
        ({"a": {"command": "x", "args": "-y"}}, "args: .* list"),
        ({"a": {"command": "x", "role": "boss"}}, "role: .*guest"),
        ({"a": {"url": "wiki.invalid"}}, "web address"),
        ({"a": {"url": "http://a", "type": "sse"}}, "SSE"),
        ({"a": {"url": "http://a", "headers": {"A": "b\r\nC: d"}}}, "header"),
        ({"a": {"command": "x", "env": {"A": "${UNSET}"}}}, "UNSET is unset"),
        ({"a": {"command": "x", "env": {"A": "${MINEHIVE_TOKEN}"}}}, "own secrets"),
        ({"a": {"url": "http://a/${MINEHIVE_RCON_PASSWORD}"}}, "own secrets"),
        ({"a-b": {"command": "x"}, "AB": {"command": "x"}}, "name of its own"),
        ({"?": {"command": "x"}}, "name of its own"),
        ({f"s{n}": {"command": "x"} for n in range(21)}, "at most 20"),
    ],
)
def test_a_wrong_entry_is_explained(written, advice):
    with pytest.raises(BadInput, match=advice):
        read_servers(written, FILE, VARIABLES)


def test_tools_are_named_after_their_server():
    assert list(tool_names("wiki", ["searchPages", "wiki.read-page"]).values()) == [
        "wiki_search_pages",
        "wiki_read_page",
    ]


@given(st.sampled_from(["wiki", "7zip", "w" * 24]), st.sets(st.text("aA1_.é", max_size=3) | st.text("ab", min_size=60)))
def test_any_names_become_valid_and_distinct(server, originals):
    names = [check_tool_name(name) for name in tool_names(server, originals).values()]
    assert len(set(map(command_key, names))) == len(originals)


def test_a_result_keeps_what_a_bot_can_use():
    def reply(*content, **fields):
        return to_wire(reply_for(types.CallToolResult(content=list(content), **fields)))

    jpeg = types.ImageContent(data="AAAA", mime_type="image/jpeg")
    assert reply(types.TextContent(text="No."), jpeg, is_error=True) == {
        "text": "No.\n[Left out: image. Only text and small PNG images get through.]",
        "error": True,
        "images": [],
    }
    assert reply(structured_content={"a": 1})["text"] == '{"a": 1}'
    long = reply(types.TextContent(text="x" * 20_000))
    assert (long["error"], len(long["text"]), long["text"][-10:]) == (False, 16_000, "left out.]")
    assert reply(types.TextContent(text="x" * 2_000_000))["error"]
