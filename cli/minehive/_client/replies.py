"""What a tool answers."""

import base64
import json
from collections.abc import Sequence
from dataclasses import dataclass, field

from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from minehive_proto.basics import storable
from minehive_proto.faults import explain
from minehive_proto.tools import calls


@dataclass(frozen=True)
class ToolReply:
    """`images` are the bytes of PNG files, which the calling bot's vision model looks at."""

    text: str = ""
    error: bool = False
    images: Sequence[bytes] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        images = tuple(self.images)
        if not isinstance(self.text, str) or not all(isinstance(image, bytes | bytearray) for image in images):
            raise TypeError("A ToolReply takes a text, and a list of images that are each the bytes of a PNG file.")
        object.__setattr__(self, "images", images)


class ToolError(Exception):
    """Raise it in a handler to answer with this text as an error."""


def reply_from(returned: object) -> ToolReply:
    """What a handler may return: a reply, text, nothing, or anything that JSON can hold."""
    if isinstance(returned, ToolReply):
        return returned
    if returned is None or isinstance(returned, str):
        return ToolReply("Done." if returned is None else returned)
    if isinstance(returned, bytes):
        return ToolReply(images=[returned])
    return ToolReply(json.dumps(to_jsonable_python(returned), ensure_ascii=False))


def to_wire(reply: ToolReply) -> dict[str, object]:
    """A reply that breaks a limit becomes an error that names it, so that it never burdens the connection."""
    if len(reply.text) > calls.MAX_REPLY_CHARACTERS:
        return _unfit(f"Its text is longer than {calls.MAX_REPLY_CHARACTERS:,} characters.")
    if sum(map(len, reply.images)) > calls.MAX_IMAGE_BYTES:
        return _unfit(f"Its images are larger than {calls.MAX_IMAGE_BYTES // 1024} KiB together.")
    try:
        checked = calls.ToolResult(
            text=storable(reply.text), images=[base64.b64encode(image).decode() for image in reply.images]
        )
    except ValidationError as error:
        return _unfit(explain(error).removeprefix("value: "))
    return {"text": checked.text, "error": bool(reply.error), "images": checked.images}


def from_wire(reply: calls.ToolResult) -> ToolReply:
    return ToolReply(reply.text, reply.error, [base64.b64decode(image) for image in reply.images])


def _unfit(why: str) -> dict[str, object]:
    return {"text": f"The tool's reply cannot be delivered. {why}", "error": True}
