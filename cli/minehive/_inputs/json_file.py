"""Reads a JSON file that a person wrote, and explains a slip in it."""

import json
from collections import Counter
from pathlib import Path
from typing import Any, NoReturn

from pydantic_core import from_json

from minehive._errors import BadInput


def read_bytes(path: Path, max_megabytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(max_megabytes * 1_000_000 + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    check_length(content, path, max_megabytes)
    return content


def check_length(content: bytes, path: Path, max_megabytes: int) -> None:
    if len(content) > max_megabytes * 1_000_000:
        raise BadInput(f"{path} is larger than {max_megabytes} MB. Check that it is the right file, or split it.")


def read_json(path: Path, max_megabytes: int) -> Any:
    return parse_json(read_bytes(path, max_megabytes), path)


def parse_json(content: bytes, path: Path) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        for key, count in Counter(key for key, _ in pairs).most_common(1):
            if count > 1:
                raise BadInput(f"{path}: the key {key[:80]!r} appears twice in one object. Remove or rename one.")
        return dict(pairs)

    def no_constant(name: str) -> NoReturn:
        raise BadInput(f"{path}: {name} is not a JSON number. Write a plain number, or null.")

    try:
        return json.loads(content, object_pairs_hook=without_repeats, parse_constant=no_constant)
    except json.JSONDecodeError as error:
        raise BadInput(f"{path}, {explain(error)}") from None
    except UnicodeDecodeError:
        raise BadInput(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except (RecursionError, ValueError):
        raise BadInput(f"{path} is nested too deeply or holds a huge number. Is it the right file?") from None


def check_sendable(content: object, source: object) -> None:
    """Python reads some JSON that the API's parser refuses."""
    try:
        from_json(json.dumps(content), allow_inf_nan=False)
    except (ValueError, RecursionError):
        raise BadInput(
            f"{source} is nested too deeply, or holds a huge number or half of a \\u pair. Remove that entry."
        ) from None


def explain(error: json.JSONDecodeError) -> str:
    """Line, column and likely fix."""
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if before.endswith(",") and rest.startswith(("}", "]")):
        # Point at the comma, as Python does by itself from 3.13 on.
        error = json.JSONDecodeError("Illegal trailing comma", error.doc, len(before) - 1)
    return f"line {error.lineno}, column {error.colno}: not valid JSON. {_likely_fix(error.msg, before, rest)}"


def _likely_fix(complaint: str, before: str, rest: str) -> str:
    fixes = (
        (not before and not rest, "The file is empty."),
        ("trailing comma" in complaint, "Remove this trailing comma."),
        (not rest, "The file ends too early: add the missing } or ]."),
        (complaint.startswith("Unterminated"), "Close this text with a double quote."),
        ("control character" in complaint, "Close the text with a double quote, or write a line break as \\n."),
        ("escape" in complaint, "Write a backslash as \\\\, or use / in paths."),
        (rest.startswith(("//", "/*", "#")), "Remove the comment; JSON has none."),
        (rest.startswith("```"), "Remove the lines with backticks."),
        (rest.startswith(tuple("'\u2018\u2019\u201c\u201d")), 'Use straight double quotes (").'),
        (rest[:1].isspace(), "Replace this special space with a plain one."),
        (rest.startswith(("True", "False", "None")), "Write true, false or null in lower case."),
        ("',' delimiter" in complaint, "Add a comma before this, or check the brackets and quotes."),
        ("':' delimiter" in complaint, "Add a colon after the key."),
        ("property name" in complaint, "Put the key in double quotes."),
        ("Extra data" in complaint, "Remove what follows the closing bracket; a file holds one object."),
    )
    return next((fix for applies, fix in fixes if applies), "Put a value here; text needs double quotes.")
