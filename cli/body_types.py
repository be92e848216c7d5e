"""The schemas of what Python and the body tell each other, for generated_types.py."""

import re
from typing import Any, Never, get_args

from pydantic import BaseModel, RootModel, create_model

from bootstrap import ROOT
from minehive_proto.skills.catalogue import declarations, skills
from minehive_proto.skills.skill import CommonCode, Query
from minehive_runtime.body_link.orders import Order

BODY = ROOT / "services" / "bot-runtime" / "minehive_runtime" / "body"
_EXPORTS = re.compile(r"^module.exports = \{[^}]*\b(skills|queries): ", re.MULTILINE)
_NULL = {"type": "null"}


def _table(name: str, /, **rows: Any) -> type[BaseModel]:
    return create_model(name, **rows)


def args() -> dict[str, Any]:
    """As `Declaration.arguments` writes them: a field that may be None is left out then, and all others are there."""
    schema = _table("Of", **{each.kind: each for each in declarations()}).model_json_schema()
    for model in schema["$defs"].values():
        fields = model.get("properties", {})
        model["required"] = [name for name, field in fields.items() if _NULL not in field.get("anyOf", ())]
        for name in fields.keys() - model["required"]:
            fields[name]["anyOf"].remove(_NULL)
    return schema


def reports() -> dict[str, Any]:
    endings = {}
    for kind, skill in skills().items():
        result, own_codes = skill.parameters()
        endings[kind] = _table(f"{kind}Ending", result=result, code=CommonCode if own_codes is Never else own_codes)
    answers = {each.kind: each.parameters()[0] for each in declarations() if issubclass(each, Query)}
    schema = _table("All", skills=_table("Skills", **endings), queries=_table("Queries", **answers)).model_json_schema()
    schema["$defs"]["CommonCode"] = {"enum": get_args(CommonCode)}
    return schema


def orders() -> dict[str, Any]:
    schema = RootModel[Order].model_json_schema()
    for model in schema["$defs"].values():
        model["required"] = list(model.get("properties", ()))
    return schema | {"title": "Order"}


def catalog_check() -> str:
    """TypeScript that compiles only if the body exports a fitting function for each declaration."""
    files = (path for path in sorted(BODY.rglob("*.js")) if _EXPORTS.search(path.read_text(encoding="utf-8")))
    modules = " & ".join(f"typeof import('../../{path.relative_to(ROOT).as_posix()}')" for path in files)
    return f"declare const exported: {modules}\nexport const catalog: Catalog = exported\n"
