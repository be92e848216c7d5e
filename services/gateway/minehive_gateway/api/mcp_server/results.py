"""The forms of a tool's result."""

import json
from collections.abc import Sequence
from typing import Any

from mcp import types


def text(words: str, pngs: Sequence[str] = (), *, error: bool = False) -> types.CallToolResult:
    content: list[types.ContentBlock] = [types.TextContent(text=words)] if words or not pngs else []
    content += [types.ImageContent(data=png, mime_type="image/png") for png in pngs]
    return types.CallToolResult(content=content, is_error=error)


def facts(data: dict[str, Any], *, error: bool = False) -> types.CallToolResult:
    """Also as text, which is all that some clients show their model."""
    content: list[types.ContentBlock] = [types.TextContent(text=json.dumps(data, ensure_ascii=False))]
    return types.CallToolResult(content=content, structured_content=data, is_error=error)
