"""How a server that sends chat as system messages writes a player's line, such as "[{any}] {name}: {message}".

These are not regular expressions. Each placeholder ends where the text after it first occurs, and no other split is
tried. So one pass reads any line, and nothing that a player types can move the place of the name.
"""

import re

from minehive_proto.spelling import quoted

MAX_PATTERN_CHARACTERS = 200
_PLACEHOLDER = re.compile(r"\{(name|message|any)\}")


def checked_pattern(pattern: str) -> str:
    parts = _PLACEHOLDER.split(pattern)
    if len(pattern) > MAX_PATTERN_CHARACTERS:
        raise ValueError(f"a pattern has at most {MAX_PATTERN_CHARACTERS} characters")
    if [part for part in parts[1::2] if part != "any"] != ["name", "message"] or parts[-2] != "message":
        raise ValueError(
            f'{quoted(pattern)} needs one {{name}}, and {{message}} as its last placeholder, as in "<{{name}}> '
            '{message}". It is not a regular expression: write {any} for a part that varies'
        )
    if not all(parts[2:-1:2]):
        raise ValueError(f"{quoted(pattern)} needs some text between its placeholders, to show where each ends")
    return pattern


def read_line(pattern: str, line: str) -> tuple[str, str] | None:
    """The name and the message, if the line has the form of this checked pattern."""
    opening, *middle, _, closing = _PLACEHOLDER.split(pattern)
    if not line.startswith(opening):
        return None
    rest = line.removeprefix(opening)
    found = {}
    for placeholder, text_after in zip(middle[::2], middle[1::2], strict=True):
        found[placeholder], is_there, rest = rest.partition(text_after)
        if not is_there:
            return None
    return (found["name"], rest.removesuffix(closing)) if rest.endswith(closing) else None
