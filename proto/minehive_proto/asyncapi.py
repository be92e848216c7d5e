"""The AsyncAPI document of the bus. `python -m minehive_proto.asyncapi` prints it."""

import json
from importlib import import_module
from pkgutil import walk_packages
from typing import Any

from pydantic.json_schema import models_json_schema

import minehive_proto
from minehive_proto import headers
from minehive_proto.basics import Message
from minehive_proto.calls import Call, Signal
from minehive_proto.events import EVENT_STREAM, Event
from minehive_proto.faults import FaultReply

_HEADERS = {
    headers.SCHEMA_HEADER: {"const": headers.SCHEMA_VERSION},
    headers.TRACE_HEADER: {"type": "string", "description": "Follows one piece of work through every service's log."},
    headers.SECONDS_HEADER: {"type": "string", "description": "How long the caller waits; the handler stops then."},
    headers.CALL_HEADER: {"type": "string", "description": "The id by which a caller can abandon a model call."},
    headers.FAULT_HEADER: {"type": "string", "description": "Present on an answer that is a FaultReply."},
}


def declarations() -> dict[str, Call[Any, Any] | Signal]:
    modules = (import_module(each.name) for each in walk_packages(minehive_proto.__path__, "minehive_proto."))
    named = {name: value for module in modules for name, value in vars(module).items()}
    return {name: value for name, value in named.items() if isinstance(value, Call | Signal)}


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
        if isinstance(declared, Call):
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
    shared = {"$ref": "#/components/schemas/Headers"}
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "minehive's internal bus", "version": headers.SCHEMA_VERSION},
        "defaultContentType": "application/json",
        "channels": channels,
        "operations": operations,
        "components": {
            "messages": {m.__name__: {"headers": shared, "payload": payloads[m, "validation"]} for m in ordered},
            "schemas": schemas["$defs"] | {"Headers": {"type": "object", "properties": _HEADERS}},
        },
    }


if __name__ == "__main__":
    print(json.dumps(document(), indent=1))
