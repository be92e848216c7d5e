"""Writes the types that tsc checks the JavaScript against, from the Python models. ./check runs it, and so can you."""

import json
import subprocess
from pathlib import Path

from bootstrap import ROOT

FOLDER = ROOT / ".dev" / "types"
_COMPILER = ROOT / ".dev" / "node_modules" / "json-schema-to-typescript" / "dist" / "src" / "cli.js"
_OPTIONS = ["--bannerComment=", "--additionalProperties=false", "--unreachableDefinitions", "--maxItems=4"]

Schema = dict[str, object]


def object_of(properties: dict[str, Schema]) -> Schema:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _api() -> Schema:
    """The gateway's models, and `Routes`, which has the parameters, the body and the answer of each route."""
    from minehive_gateway.api.app import documented_app
    from minehive_proto.events import Event

    document = json.loads(json.dumps(documented_app().openapi()).replace("#/components/schemas/", "#/$defs/"))
    models = document["components"]["schemas"] | {"Event": Event.model_json_schema()}
    routes = {}
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            parameters = [each for each in operation.get("parameters", []) if each["in"] != "header"]
            params = object_of({each["name"]: each["schema"] for each in parameters})
            params["required"] = [each["name"] for each in parameters if each["required"]]
            success = next(answer for status, answer in operation["responses"].items() if status.startswith("2"))
            body, answer = (
                each.get("content", {}).get("application/json", {}).get("schema", {"type": "null"})
                for each in (operation.get("requestBody", {}), success)
            )
            body = models.get(body.get("$ref", "").removeprefix("#/$defs/"), body)
            routes[f"{method.upper()} {path}"] = object_of({"params": params, "body": body, "answer": answer})
    # A body may leave out the fields that have a default. An answer has them all, unless a description says otherwise.
    for name, model in models.items():
        sent = [
            key for key, each in model.get("properties", {}).items() if "Left out" not in each.get("description", "")
        ]
        models[name] = model | {"required": sent}
    return object_of(routes) | {"title": "Routes", "$defs": models}


def write_types(node: Path) -> None:
    """Each schema becomes a global namespace, which holds it under its title and each of its $defs under its key."""
    import body_types

    FOLDER.mkdir(exist_ok=True)
    schemas = {"Api": _api(), "Args": body_types.args(), "Reports": body_types.reports(), "Orders": body_types.orders()}
    for namespace, schema in schemas.items():
        source = json.dumps(json.loads(json.dumps(schema), object_hook=_for_compiler) | {"title": schema["title"]})
        types = subprocess.check_output([node, _COMPILER, *_OPTIONS], input=source, encoding="utf-8")
        (FOLDER / f"{namespace}.d.ts").write_text(f"export as namespace {namespace}\n\n{types}", encoding="utf-8")
    (FOLDER / "catalog.ts").write_text(body_types.catalog_check(), encoding="utf-8")


def _for_compiler(part: Schema) -> Schema:
    """The compiler would declare a type for each field with a title, and copy a model at each described reference."""
    if "$ref" in part:
        return {"$ref": part["$ref"]}
    if "prefixItems" in part:  # it knows tuples only in their older form
        part["items"] = part.pop("prefixItems")
    return {key: value for key, value in part.items() if not (key == "title" and isinstance(value, str))}


if __name__ == "__main__":
    from minehive._processes.programs import provide

    write_types(provide().node)
