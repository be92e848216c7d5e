"""Judges schemas and arguments in a process of its own: a line of JSON in, a line of JSON out.

A provider's schema can take for ever, by a pattern that backtracks or references that multiply, and Python cannot
stop a thread. This process ends itself instead.
"""

import faulthandler
import json
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from jsonschema import Draft202012Validator, SchemaError
from jsonschema.exceptions import best_match
from jsonschema.validators import validator_for
from referencing import Registry, Resource
from referencing.exceptions import Unresolvable
from referencing.jsonschema import DRAFT202012

MAX_ERRORS = 20
MAX_MESSAGE_CHARACTERS = 300
_REFERRING = ("$ref", "$dynamicRef", "$recursiveRef")


def fault_of_schema(schema: dict[str, Any]) -> str:
    try:
        validator_for(schema, Draft202012Validator).check_schema(schema)
    except SchemaError as error:
        return f"{_place(error.json_path)}{_short(error.message)}"
    resolver = Registry().resolver_with_root(Resource.from_contents(schema, DRAFT202012))
    for reference in _references(schema):
        if not reference.startswith("#"):
            return f"The reference {reference[:100]!r} leaves the schema. Copy what it names into $defs."
        try:
            resolver.lookup(reference)
        except Unresolvable:
            return f"The reference {reference[:100]!r} leads nowhere."
    fault_of_arguments(schema, {})  # shows a reference that leads to itself
    return ""


def fault_of_arguments(schema: dict[str, Any], arguments: dict[str, Any]) -> str:
    # An empty registry fetches nothing.
    validator = validator_for(schema, Draft202012Validator)(schema, registry=Registry())
    error = best_match(islice(validator.iter_errors(arguments), MAX_ERRORS))
    return f"{_place(error.json_path)}{_short(error.message)}" if error else ""


def _references(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield from (value[key] for key in _REFERRING if isinstance(value.get(key), str))
        value = list(value.values())
    for child in value if isinstance(value, list) else ():
        yield from _references(child)


def _place(path: str) -> str:
    return "" if path == "$" else f"{path.removeprefix('$.')[:100]}: "


def _short(message: str) -> str:
    """The value comes first in these messages, and the rule that it breaks last."""
    half = MAX_MESSAGE_CHARACTERS // 2
    return (message if len(message) <= 2 * half else f"{message[:half]} ... {message[-half:]}") + "."


def _judge(schema: dict[str, Any], arguments: dict[str, Any] | None) -> str:
    try:
        return fault_of_schema(schema) if arguments is None else fault_of_arguments(schema, arguments)
    except RecursionError:
        return "The schema's references go round in a circle."
    except Exception as error:  # the library trips over schemas that pass its own check
        return f"The schema cannot be used ({type(error).__name__})."


@contextmanager
def _dying_after(seconds: float) -> Iterator[None]:
    """Processor time where there is a timer for it, so that a busy machine fails no honest schema."""
    if sys.platform == "win32":
        faulthandler.dump_traceback_later(5 * seconds, exit=True)
        yield
        faulthandler.cancel_dump_traceback_later()
    else:
        signal.setitimer(signal.ITIMER_PROF, seconds)  # its signal ends the process
        yield
        signal.setitimer(signal.ITIMER_PROF, 0)


def main(seconds: float) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # it ends with its input
    for line in sys.stdin.buffer:
        with _dying_after(seconds):
            fault = _judge(*json.loads(line))
        print(json.dumps(fault), flush=True)


if __name__ == "__main__":
    main(float(sys.argv[1]))
