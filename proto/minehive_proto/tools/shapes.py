"""The gist of a tool's JSON Schema: enough to describe and read its arguments. The registry validates them in full."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

# References can make a small schema endless. Past these limits a value may be anything.
MAX_DEPTH = 10
MAX_NODES = 400

_KINDS = {type(None): "null", bool: "boolean", int: "integer", float: "number", str: "string", list: "array"}


@dataclass(frozen=True)
class SchemaShape:
    kinds: frozenset[str] = frozenset()
    """JSON's types. None at all means any."""
    description: str = ""
    choices: tuple[Any, ...] = ()
    default: Any = None
    items: "SchemaShape | None" = None
    properties: dict[str, "SchemaShape"] = field(default_factory=dict)
    required: frozenset[str] = frozenset()
    is_open: bool = False
    """It takes properties that it does not name."""

    @property
    def kind(self) -> str | None:
        """Its one type besides null, if it has only one."""
        kinds = self.kinds - {"null"} - ({"integer"} if "number" in self.kinds else set())
        return next(iter(kinds)) if len(kinds) == 1 else None

    @cached_property
    def names(self) -> dict[str, str]:
        """The properties' names, the required first, by a label that every model provider accepts."""
        names: dict[str, str] = {}
        for name in sorted(self.properties, key=lambda name: name not in self.required):
            label = re.sub(r"[^A-Za-z0-9_]|^(?=\d)|^$", "_", name)[:48]
            if label in names or (label != name and label in self.properties):
                label = f"{label}_{len(names)}"
            names[label] = name
        return names

    def name_of(self, word: str) -> str | None:
        if word in self.properties:
            return word
        return next((name for label, name in self.names.items() if label.lower() == word.lower()), None)

    def admits(self, value: Any) -> bool:
        kind = kind_of(value)
        return not self.kinds or kind in self.kinds or (kind == "integer" and "number" in self.kinds)


def kind_of(value: Any) -> str:
    return _KINDS.get(type(value), "object")


def shape_of(schema: dict[str, Any]) -> SchemaShape:
    return _read(schema, schema, 0, iter(range(MAX_NODES)))


def _read(node: Any, root: dict[str, Any], depth: int, budget: Iterator[int]) -> SchemaShape:
    if not isinstance(node, dict) or depth > MAX_DEPTH or next(budget, None) is None:
        return SchemaShape()

    def read_all(nodes: Any) -> list[SchemaShape]:
        return [_read(each, root, depth + 1, budget) for each in (nodes if isinstance(nodes, list) else [nodes])]

    choices = (node["const"],) if "const" in node else tuple(_part(node, "enum", list))
    properties = _part(node, "properties", dict)
    items = [shape for key in ("prefixItems", "items") if node.get(key) for shape in read_all(node[key])]
    stated = [node["type"]] if isinstance(node.get("type"), str) else _part(node, "type", list)
    implied = map(kind_of, choices or ([{}] if properties else [[]] if items else []))
    shape = SchemaShape(
        kinds=frozenset(map(str, stated) if stated else implied),
        description=_part(node, "description", str),
        choices=choices,
        default=node.get("default"),
        items=_either(items) if items else None,
        properties=dict(zip(properties, read_all(list(properties.values())), strict=True)),
        required=frozenset(map(str, _part(node, "required", list))),
        is_open=node.get("additionalProperties", False) is not False or "patternProperties" in node,
    )
    others = read_all([*_referred(node, root), *_part(node, "allOf", list)])
    others += [_either(read_all(node[key])) for key in ("anyOf", "oneOf") if node.get(key)]
    for other in others:
        shape = _both(shape, other)
    return shape


def _part(node: dict[str, Any], key: str, kind: type) -> Any:
    return node[key] if isinstance(node.get(key), kind) else kind()


def _referred(node: dict[str, Any], root: dict[str, Any]) -> list[Any]:
    start, *steps = _part(node, "$ref", str).split("/")
    target: Any = root
    for step in steps:
        target = target.get(step.replace("~1", "/").replace("~0", "~")) if isinstance(target, dict) else None
    return [target] if start == "#" else []


def _both(first: SchemaShape, second: SchemaShape) -> SchemaShape:
    return SchemaShape(
        kinds=first.kinds or second.kinds,
        description=first.description or second.description,
        choices=first.choices or second.choices,
        default=second.default if first.default is None else first.default,
        items=first.items or second.items,
        properties=first.properties | {n: each for n, each in second.properties.items() if n not in first.properties},
        required=first.required | second.required,
        is_open=first.is_open or second.is_open,
    )


def _either(shapes: Sequence[SchemaShape]) -> SchemaShape:
    if len(shapes) == 1:
        return shapes[0]
    real = [shape for shape in shapes if shape.kinds != {"null"}] or shapes
    names = dict.fromkeys(name for shape in real for name in shape.properties)
    items = [shape.items for shape in real if shape.items]
    return replace(
        real[0],
        kinds=frozenset(kind for shape in shapes for kind in shape.kinds if all(each.kinds for each in shapes)),
        choices=tuple(choice for shape in real for choice in shape.choices if all(each.choices for each in real)),
        items=_either(items) if items else None,
        properties={name: _either([s.properties[name] for s in real if name in s.properties]) for name in names},
        required=frozenset.intersection(*(shape.required for shape in real)),
        is_open=any(shape.is_open for shape in real),
    )
