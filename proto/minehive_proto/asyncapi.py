"""The AsyncAPI document of the bus. `python -m minehive_proto.asyncapi` prints it."""

import json
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from pydantic.json_schema import models_json_schema

from minehive_proto import bus, cooperation, subjects, tool_providers, tools
from minehive_proto.basics import Message
from minehive_proto.events import EVENT_STREAM, Event
from minehive_proto.faults import FaultReply

_HEADERS = {
    bus.SCHEMA_HEADER: {"const": bus.SCHEMA_VERSION},
    bus.TRACE_HEADER: {"type": "string", "description": "Follows one piece of work through every service's log."},
    bus.SECONDS_HEADER: {"type": "string", "description": "How long the caller waits; the handler stops then."},
    bus.CALL_HEADER: {"type": "string", "description": "The id by which a caller can abandon a model call."},
    bus.FAULT_HEADER: {"type": "string", "description": "Present on an answer that is a FaultReply."},
}


def declarations() -> dict[str, subjects.Call[Any, Any] | subjects.Signal]:
    levels = (import_module(f"{cooperation.__name__}.{each.name}") for each in iter_modules(cooperation.__path__))
    named = {
        name: value for module in (subjects, tools, tool_providers, *levels) for name, value in vars(module).items()
    }
    return {name: value for name, value in named.items() if isinstance(value, subjects.Call | subjects.Signal)}


def document() -> dict[str, Any]:
    channels: dict[str, Any] = {}
    operations: dict[str, Any] = {}
    models: set[type[Message]] = set()

    def channel(name: str, address: str | None, *carried: type[Message]) -> dict[str, str]:
        models.update(carried)
        messages = {model.__name__: {"$ref": f"#/components/messages/{model.__name__}"} for model in carried}
        channels[name] = {"address": address, "messages": messages}
        for parameter in ("runtime", "type"):
            if f"{{{parameter}}}" in (address or ""):
                channels[name]["parameters"] = {parameter: {}}
        return {"$ref": f"#/channels/{name}"}

    for constant, declared in declarations().items():
        name = constant.lower()
        if isinstance(declared, subjects.Call):
            operations[name] = {
                "action": "receive",
                "summary": declared.summary,
                "channel": channel(name, declared.subject, declared.request),
                "reply": {"channel": channel(f"{name}_reply", None, declared.reply, FaultReply)},
            }
        else:
            operations[name] = {
                "action": "send",
                "summary": declared.summary,
                "channel": channel(name, declared.subject),
            }
    operations["events"] = {
        "action": "send",
        "summary": f"Kept in the JetStream stream {EVENT_STREAM}.",
        "channel": channel("events", "events.{type}", Event),
    }

    ordered = sorted(models, key=lambda model: model.__name__)
    payloads, schemas = models_json_schema(
        [(model, "validation") for model in ordered], ref_template="#/components/schemas/{model}"
    )
    headers = {"$ref": "#/components/schemas/Headers"}
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "minehive's internal bus", "version": bus.SCHEMA_VERSION},
        "defaultContentType": "application/json",
        "channels": channels,
        "operations": operations,
        "components": {
            "messages": {m.__name__: {"headers": headers, "payload": payloads[m, "validation"]} for m in ordered},
            "schemas": schemas["$defs"] | {"Headers": {"type": "object", "properties": _HEADERS}},
        },
    }


if __name__ == "__main__":
    print(json.dumps(document(), indent=1))
