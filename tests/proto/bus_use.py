"""What each service's code does on the bus, read from its source, to hold the declared rights against."""

import ast
import re
from importlib.util import find_spec
from pathlib import Path
from typing import get_args

from minehive._servers.bus_rights import Rights
from minehive_proto.asyncapi import declarations
from minehive_proto.calls import Call, Signal
from minehive_proto.events import EventType
from minehive_proto.subjects import ABANDONED, MEASURE

IMPORT = re.compile(r"^ *from \S+ import .*", re.MULTILINE)
SHARED_IMPORT = re.compile(r"from minehive_service\.(\w+) import")
RECEIVING = re.compile(r"\.(?:serve|listen)\(\s*[\w.]+|\.consume\([^)]*")
NAMES_A_SUBJECT = re.compile(r"bus\.\w+\(\s*[a-z_.]*[A-Z_]{3}|^SERVICES = ", re.MULTILINE)


def code_of(source):
    """Without comments and docstrings."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value = ast.Constant(None)
    return ast.unparse(tree)


def needed_by(code):
    code, declared = IMPORT.sub("", code), declarations()
    sending = RECEIVING.sub("", code)
    named, sent = (
        [declared[name] for name in declared.keys() & set(re.findall(r"\b[A-Z][A-Z0-9_]+\b", text))]
        for text in (code, sending)
    )
    sends = {re.sub(r"\{\w+\}", "*", each.subject) for each in sent}
    sends |= {f"events.{kind}" for kind in get_args(EventType) if f"'{kind}'" in sending}
    sends |= {ABANDONED.subject for each in sent if isinstance(each, Call) and each.is_abandonable}
    sends |= {MEASURE.subject} if "bus.measure(" in code else set()
    keeps_events = "EventStream(" in code
    return Rights(
        sends=frozenset(sends),
        hears=frozenset(each.subject for each in named if isinstance(each, Signal)),
        keeps_events=keeps_events,
        reads_events=keeps_events and bool(re.search(r"\.(follow|consume)\(", code)),
    )


def code_of_service(user):
    """Its package, and the shared modules that make calls for it."""
    own = "\n".join(code_of(file.read_text(encoding="utf-8")) for file in folder(f"minehive_{user}").rglob("*.py"))
    shared = {file.stem: file for file in folder("minehive_service").glob("*.py")}
    texts = [own]
    for text in texts:
        imported = (shared.pop(name, None) for name in SHARED_IMPORT.findall(text))
        texts += [code_of(file.read_text(encoding="utf-8")) for file in imported if file]
    return "\n".join([own, *filter(NAMES_A_SUBJECT.search, texts[1:])])


def folder(package):
    return Path(find_spec(package).origin).parent
