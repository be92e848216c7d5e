"""Reads a function's docstring in Google's, NumPy's or Sphinx's style."""

import inspect
import re

_ARGUMENTS = ("args", "arguments", "parameters", "params", "keyword args")
_OTHER_SECTIONS = ("returns", "return", "raises", "yields")
_GOOGLE = re.compile(r"\s*(\w+)\s*(?:\([^)]*\))?\s*:(.*)")
_NUMPY = re.compile(r"(\w+)\s*(?::.*)?()")
_SPHINX = re.compile(r":param\s+(?:[^:]*\s)?(\w+):(.*)")


def read_docstring(docstring: str) -> tuple[str, dict[str, str]]:
    """The description, and one for each argument that has one."""
    description: list[str] = []
    arguments: dict[str, list[str]] = {}
    section, entry, indent = "", _GOOGLE, None
    words = description
    lines = inspect.cleandoc(docstring).splitlines()
    for line, below in zip(lines, [*lines[1:], ""], strict=False):
        title, depth = line.strip().lower(), len(line) - len(line.lstrip())
        is_underlined = below.strip().startswith("---")
        if not title or title.startswith("---"):
            continue
        if (title.endswith(":") or is_underlined) and title.removesuffix(":") in (*_ARGUMENTS, *_OTHER_SECTIONS):
            section, entry, indent, words = title.removesuffix(":"), _NUMPY if is_underlined else _GOOGLE, None, []
        elif re.match(r":\w[^:]*:(?!`)", line):
            found = _SPHINX.fullmatch(line)
            words = arguments.setdefault(found[1], [found[2]]) if found else []
        elif section in _ARGUMENTS and indent in (None, depth) and (found := entry.fullmatch(line)):
            indent, words = depth, arguments.setdefault(found[1], [found[2]])
        elif section and depth == 0 and indent != 0 and entry is _GOOGLE:
            section, words = "", description
            words.append(line)
        else:
            words.append(line)
    return _joined(description), {name: _joined(told) for name, told in arguments.items()}


def _joined(lines: list[str]) -> str:
    return " ".join(" ".join(lines).split())
