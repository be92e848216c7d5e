"""The lines of talk and the commands in the event log, each in one shape."""

from collections.abc import Iterator, Mapping
from typing import Any


def talk_in(kind: str, data: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    def line(channel: str, sender: str, target: str | None, text: str) -> dict[str, Any]:
        return {"channel": channel, "from": sender, "to": target, "text": text}

    match kind:
        case "agent.heard":
            yield line("whisper" if data["whisper"] else "chat", data["player"], data["agent"], data["text"])
        case "agent.said":
            yield line("whisper" if data["whisper"] else "chat", data["agent"], data["player"], data["text"])
        case "agent.answered":
            yield line("api", data["agent"], data["caller"], data["text"])
        case "agent.remarked" if data["text"]:
            yield line("conversation", data["agent"], data["to"], data["text"])
        case "coop.said":
            yield line("cooperation", data["sender"], data["target"], data["form"]) | {"sent_as": data["sent_as"]}


def commands_in(kind: str, data: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    if kind == "agent.acted":
        yield dict(data)
