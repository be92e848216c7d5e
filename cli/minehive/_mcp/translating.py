"""An MCP server's tools and results, in the registry's terms."""

import base64
import hashlib
import json
from collections import Counter
from collections.abc import Iterable

from mcp import types

from minehive._client.handlers import ToolOptions
from minehive._client.replies import ToolReply
from minehive._mcp.servers import McpServer, snake_case
from minehive_proto.spelling import bare
from minehive_proto.tools.calls import MAX_DESCRIPTION_CHARACTERS, MAX_IMAGE_BYTES, MAX_IMAGES, MAX_REPLY_CHARACTERS

MAX_NAME_CHARACTERS = 64
# Up to here, the start of a long text, such as a web page, is still of use. Past it, the call fails.
MAX_CUT_CHARACTERS = 1_000_000
_CUT = " [The rest is left out.]"


def tool_names(server: str, originals: Iterable[str]) -> dict[str, str]:
    """`SERVER_TOOL` for each. One that is too long, or like another, ends in a hash of the original."""
    prefix = server if server[0].isalpha() else f"mcp_{server}"
    plain = {name: f"{prefix}_{snake_case(name).removeprefix(f'{server}_')}" for name in originals}
    uses = Counter(map(bare, plain.values()))
    return {
        original: name
        if uses[bare(name)] == 1 and len(name) <= MAX_NAME_CHARACTERS and not name.endswith("_")
        else f"{name[: MAX_NAME_CHARACTERS - 9].rstrip('_')}_{hashlib.sha256(ascii(original).encode()).hexdigest()[:8]}"
        for original, name in plain.items()
    }


def options_for(server: McpServer, tool: types.Tool, name: str) -> ToolOptions:
    """Such a tool acts outside the game, and even reading can tell secrets, so by default none is for guests."""
    only_reads = bool(tool.annotations and tool.annotations.read_only_hint)
    description = (tool.description or "").strip() or tool.title or f"The tool {tool.name} of {server.name}."
    return {
        "name": name,
        "description": description[:MAX_DESCRIPTION_CHARACTERS],
        "parameters": tool.input_schema,
        "modifies": not only_reads,
        "role": server.role or ("operator" if only_reads else "admin"),
        "seconds": server.seconds,
    }


def reply_for(result: types.CallToolResult) -> ToolReply:
    texts: list[str] = []
    images: list[bytes] = []
    for block in result.content:
        match block:
            case types.TextContent(text=text) | types.EmbeddedResource(resource=types.TextResourceContents(text=text)):
                texts.append(text)
            case types.ResourceLink():
                texts.append(f"{block.name}: {block.uri}")
            case types.ImageContent(mime_type="image/png") if _has_room(images, block.data):
                images.append(base64.b64decode(block.data))
            case _:
                texts.append(f"[Left out: {block.type}. Only text and small PNG images get through.]")
    if not texts and result.structured_content is not None:
        texts.append(json.dumps(result.structured_content, ensure_ascii=False))
    text = "\n".join(texts)
    if MAX_REPLY_CHARACTERS < len(text) <= MAX_CUT_CHARACTERS:
        text = text[: MAX_REPLY_CHARACTERS - len(_CUT)] + _CUT
    return ToolReply(text, result.is_error, images)


def _has_room(images: list[bytes], encoded: str) -> bool:
    return len(images) < MAX_IMAGES and sum(map(len, images)) + len(encoded) * 3 // 4 <= MAX_IMAGE_BYTES
