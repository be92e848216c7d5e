"""An MCP server, made with the official SDK: over stdio, or over HTTP on the port that its argument names."""

import json
import os
import sys

from mcp.server import MCPServer
from mcp.server.mcpserver import Context, Image
from mcp.types import ToolAnnotations

READS = ToolAnnotations(read_only_hint=True)
server = MCPServer("notes", log_level="WARNING")


@server.tool(name="Read.Note", annotations=READS)
def read_note(size: int) -> str:
    """Reads a note of that many letters."""
    return "n" * size


@server.tool(name="eraseAll")
def erase_all() -> str:
    """Erases the notes."""
    return "Erased."


@server.tool(annotations=READS)
def sketch() -> list:
    """Draws a note."""
    return ["A sketch.", Image(data=b"\x89PNG\r\n\x1a\nsketch", format="png")]


@server.tool()
def surroundings(context: Context) -> str:
    """Tells what this server was given."""
    headers = dict(getattr(context.request_context.request, "headers", {}))
    return json.dumps({"pid": os.getpid(), "environment": dict(os.environ), "headers": headers})


@server.tool()
def crash() -> str:
    """Ends this server."""
    os._exit(1)


if __name__ == "__main__":
    if sys.argv[1:]:
        server.run("streamable-http", host="127.0.0.1", port=int(sys.argv[1]))
    else:
        server.run()
